//! The evaluator's slow twin. It finds variables by name, stores every list, remembers nothing, and
//! calls each built-in.

use crate::fault::{Fault, Result};
use crate::lang::syntax::{Binding, Clause, Expr, Form, Lambda, Name, Operator, Pattern};
use crate::lang::{Context, IntoValue, Value};

type Variables = Vec<(Name, Value)>;

pub fn evaluate(expr: &Expr, variables: &Variables, cx: &mut Context) -> Result<Value> {
    evaluate_form(&expr.form, variables, cx).map_err(|fault| fault.at(expr.span))
}

fn evaluate_form(form: &Form, variables: &Variables, cx: &mut Context) -> Result<Value> {
    match form {
        Form::Name(name, Binding::Local(_)) => {
            Ok(variables.iter().rfind(|(known, _)| known == name).unwrap().1.clone())
        }
        Form::Name(_, Binding::Global(index)) => {
            evaluate(&cx.scope.definitions[*index].clone().body, &Vec::new(), cx)
        }
        Form::Group(inner) => evaluate(inner, variables, cx),
        Form::Negate(inner) => evaluate(inner, variables, cx)?.negate(cx),
        Form::Not(inner) => Ok(Value::Truth(!truth(inner, variables, cx)?)),
        Form::If(parts) => {
            let chosen = if truth(&parts[0], variables, cx)? { 1 } else { 2 };
            evaluate(&parts[chosen], variables, cx)
        }
        Form::Binary(operator @ (Operator::And | Operator::Or), sides) => {
            let left = truth(&sides[0], variables, cx)?;
            let is_settled = left == (*operator == Operator::Or);
            Ok(Value::Truth(if is_settled { left } else { truth(&sides[1], variables, cx)? }))
        }
        Form::Binary(operator, sides) => {
            let sides = evaluate_all(sides.iter(), variables, cx)?;
            sides[0].operate(*operator, &sides[1], cx)
        }
        Form::Index(parts) => {
            let parts = evaluate_all(parts.iter(), variables, cx)?;
            parts[0].index(&parts[1], cx)
        }
        Form::List(items) => evaluate_all(items, variables, cx)?.into_value(cx),
        Form::Comprehension(body, clauses) => {
            comprehend(body, clauses, variables, cx)?.into_value(cx)
        }
        Form::Call(callee, arguments) => {
            let values = evaluate_all(arguments.iter().map(|it| &it.value), variables, cx)?;
            match &callee.ungrouped().form {
                Form::Name(_, Binding::Builtin(function)) => {
                    cx.apply_builtin(function, &values, &[])
                }
                Form::Name(_, Binding::Global(index)) => {
                    let definition = cx.scope.definitions[*index].clone();
                    let Form::Lambda(lambda) = &definition.body.form else { unreachable!() };
                    call(lambda, values, Vec::new(), cx)
                }
                Form::Lambda(lambda) => call(lambda, values, variables.clone(), cx),
                other => unreachable!("{other:?}"),
            }
        }
        Form::Small(word) => Ok(Value::integer(*word)),
        Form::Truth(truth) => Ok(Value::Truth(*truth)),
        Form::Text(text) => (**text).into_value(cx),
        other => unreachable!("{other:?}"),
    }
}

fn truth(expr: &Expr, variables: &Variables, cx: &mut Context) -> Result<bool> {
    match evaluate(expr, variables, cx)? {
        Value::Truth(truth) => Ok(truth),
        other => {
            let message = format!("expected `true` or `false`, found {}", other.described());
            Err(Fault::wrong_type(message).at(expr.span))
        }
    }
}

fn evaluate_all<'a>(
    exprs: impl IntoIterator<Item = &'a Expr>,
    variables: &Variables,
    cx: &mut Context,
) -> Result<Vec<Value>> {
    exprs.into_iter().map(|expr| evaluate(expr, variables, cx)).collect()
}

fn call(
    lambda: &Lambda,
    values: Vec<Value>,
    mut outer: Variables,
    cx: &mut Context,
) -> Result<Value> {
    outer.extend(lambda.parameters.iter().cloned().zip(values));
    evaluate(&lambda.body, &outer, cx)
}

fn comprehend(
    body: &Expr,
    clauses: &[Clause],
    variables: &Variables,
    cx: &mut Context,
) -> Result<Vec<Value>> {
    match clauses {
        [] => Ok(vec![evaluate(body, variables, cx)?]),
        [Clause::If(test), rest @ ..] => match truth(test, variables, cx)? {
            true => comprehend(body, rest, variables, cx),
            false => Ok(Vec::new()),
        },
        [Clause::For(Pattern::One(name), source), rest @ ..] => {
            let mut items = Vec::new();
            for item in evaluate(source, variables, cx)?.as_items().unwrap() {
                let mut inner = variables.clone();
                inner.push((name.clone(), item.clone()));
                items.extend(comprehend(body, rest, &inner, cx)?);
            }
            Ok(items)
        }
        [Clause::For(Pattern::Items(_), _), ..] => unreachable!(),
    }
}
