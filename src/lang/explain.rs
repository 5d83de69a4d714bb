//! Runs an assertion, and says why it is false.
//!
//! The verdict comes from plain evaluation alone. Only then is a false one walked again for its
//! reason, so nothing here can make an assertion pass.

use std::ops::ControlFlow;

use rustc_hash::FxHashSet;

use super::context::Context;
use super::key::Key;
use super::planner::Planner;
use super::syntax::{Argument, Binding, Clause, Expr, Form, Operator};
use super::value::Value;
use crate::budget::cost;
use crate::fault::{Code, Fault, Result};
use crate::words::with_commas;

/// Why an assertion is false, a line for each note of the error.
pub struct Failure(pub Vec<String>);

impl Context {
    /// Does the work of a check. `warnings` gets each `all` or `any` under it that had no items.
    pub fn checking<T>(
        &mut self,
        warnings: &mut Vec<Fault>,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let (result, sightings) = self.watching_quantifiers(work);
        let vacuous = sightings.iter().filter(|(_, had_items)| !had_items && result.is_ok());
        warnings.extend(vacuous.map(|&(span, _)| {
            Fault::coded(Code::EmptyCheck, "this has no items to look at, so it checks nothing")
                .hint("check its range and its conditions")
                .at(span)
        }));
        result
    }

    /// Evaluates an assertion, with the warnings of [`Self::checking`].
    pub fn assert(&mut self, test: &Expr, warnings: &mut Vec<Fault>) -> Result<Option<Failure>> {
        self.budget.spend(cost::OPERATION.once())?;
        let holds = self.checking(warnings, |cx| cx.holds(test))?;
        if holds {
            return Ok(None);
        }
        let mut notes = Vec::new();
        // The reason is a courtesy: if the budget cannot pay for all of it, a part will do.
        let _ = self.explain(test, &mut notes);
        notes.truncate(12);
        Ok(Some(Failure(notes)))
    }

    /// Adds the reasons why `expr`, which is false, is so.
    fn explain(&mut self, expr: &Expr, notes: &mut Vec<String>) -> Result<()> {
        let _level = self.budget.descend()?;
        // Its parts are planned again at each level, even those that never run.
        self.budget.spend(cost::OPERATION.of(expr.span.range().len()))?;
        match &expr.form {
            Form::Group(inner) => self.explain(inner, notes),
            Form::Name(_, Binding::Global(index)) => {
                let definition = self.scope.definitions[*index].clone();
                self.explain(&definition.body, notes)
            }
            Form::If(parts) => {
                let chosen = if self.holds(&parts[0])? { 1 } else { 2 };
                self.explain(&parts[chosen], notes)
            }
            Form::Binary(Operator::And, sides) if self.holds(&sides[0])? => {
                notes.push("the part after `and` is false".into());
                self.explain(&sides[1], notes)
            }
            Form::Binary(Operator::And, sides) => self.explain(&sides[0], notes),
            Form::Binary(Operator::Or, sides) => {
                sides.iter().try_for_each(|side| self.explain(side, notes))
            }
            Form::Binary(operator, sides) => {
                let left = self.value_of(&sides[0])?;
                let right = self.value_of(&sides[1])?;
                notes.push(format!(" left: {}", left.brief(self)));
                notes.push(format!("right: {}", right.brief(self)));
                if *operator == Operator::Equal {
                    notes.extend(difference(&left, &right, self)?);
                }
                Ok(())
            }
            Form::Call(callee, arguments) => self.explain_call(callee, arguments, notes),
            Form::Dot(dot) if &*dot.name == "all" => self.explain_all(&dot.receiver, notes),
            _ => Ok(()),
        }
    }

    fn explain_call(
        &mut self,
        callee: &Expr,
        arguments: &[Argument],
        notes: &mut Vec<String>,
    ) -> Result<()> {
        match (&callee.form, arguments) {
            (Form::Name(name, Binding::Builtin(_)), [list]) if &**name == "all" => {
                self.explain_all(&list.value, notes)
            }
            (Form::Name(_, Binding::Global(index)), _)
                if arguments.iter().all(|a| a.name.is_none()) =>
            {
                let definition = self.scope.definitions[*index].clone();
                let Form::Lambda(lambda) = &definition.body.form else { return Ok(()) };
                let values = arguments.iter().map(|argument| self.value_of(&argument.value));
                let values: Vec<Value> = values.collect::<Result<_>>()?;
                self.with_variables(&values, |cx| cx.explain(&lambda.body, notes))
            }
            _ => Ok(()),
        }
    }

    /// Names the first counterexample.
    fn explain_all(&mut self, list: &Expr, notes: &mut Vec<String>) -> Result<()> {
        let Form::Comprehension(body, clauses) = &list.form else {
            let list = self.value_of(list)?;
            let mut items = list.as_items().unwrap_or_default().iter();
            let first = items.position(|item| matches!(item, Value::Truth(false)));
            notes.extend(
                first.map(|index| format!("item {} is the first that is false", index + 1)),
            );
            return Ok(());
        };
        let names = clauses.iter().flat_map(|clause| match clause {
            Clause::For(pattern, _) => pattern.names(),
            Clause::If(_) => &[],
        });
        let names: Vec<_> = names.collect();
        let mut planner = Planner::new(&self.scope);
        let (stages, test) = (planner.stages(clauses), planner.test(body));
        let outcome = self.each_turn(&stages, |cx| {
            if cx.truth(&test)? {
                return Ok(ControlFlow::Continue(()));
            }
            let values = cx.locals[cx.locals.len() - names.len()..].to_vec();
            let bindings = names
                .iter()
                .zip(values)
                .map(|(name, value)| format!("{name} = {}", value.value().brief(cx)));
            notes.push(format!("the first counterexample is {}", with_commas(bindings)));
            cx.explain(body, notes)?;
            Ok(ControlFlow::Break(()))
        });
        outcome.map(drop).map_err(Fault::from)
    }
}

/// Where two unequal values differ.
fn difference(left: &Value, right: &Value, cx: &mut Context) -> Result<Vec<String>> {
    match (left, right) {
        (Value::Object(object), other) | (other, Value::Object(object)) => {
            object.difference(other, cx)
        }
        (Value::Set(a), Value::Set(b)) => {
            let mut notes = Vec::new();
            for (side, these, those) in [("left", a, b), ("right", b, a)] {
                notes.extend(
                    only_in(these, those, cx)?.map(|items| format!("only on the {side}: {items}")),
                );
            }
            Ok(notes)
        }
        (Value::List(a), Value::List(b)) => {
            for (position, (a, b)) in (1..).zip(a.iter().zip(b.iter())) {
                if !a.equals(b, cx)? {
                    let (a, b) = (a.brief(cx), b.brief(cx));
                    return Ok(vec![format!("they first differ at item {position}: {a} and {b}")]);
                }
            }
            Ok(vec![format!("their lengths are {} and {}", a.len(), b.len())])
        }
        _ => Ok(Vec::new()),
    }
}

/// The first few of `these` that are not among `those`.
#[expect(clippy::mutable_key_type, reason = "the memory lease in a key plays no part in its hash")]
fn only_in(these: &[Value], those: &[Value], cx: &mut Context) -> Result<Option<String>> {
    const SHOWN: usize = 8;
    let keys = |items: &[Value]| -> Result<Vec<Key>> {
        items.iter().map(|item| Key::new(item.clone(), cx.budget())).collect()
    };
    let those: FxHashSet<Key> = keys(those)?.into_iter().collect();
    let extra: Vec<Key> = keys(these)?.into_iter().filter(|key| !those.contains(key)).collect();
    let mut shown: Vec<String> = extra.iter().take(SHOWN).map(|key| key.value.brief(cx)).collect();
    if extra.len() > SHOWN {
        shown.push(format!("and {} more", extra.len() - SHOWN));
    }
    Ok(Some(shown.join(", ")).filter(|shown| !shown.is_empty()))
}
