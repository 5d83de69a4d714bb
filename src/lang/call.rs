//! Calls, as they are written and as built-ins make them.

use std::rc::Rc;

use super::arguments::ordered;
use super::builtin::Function;
use super::context::Context;
use super::memo::ENTRY_EFFORT;
use super::operand::Operand;
use super::operate::no_field;
use super::outcome::Outcome;
use super::plan::{Arguments, Call, Dot, Plan};
use super::planner::Planner;
use super::shortcut::{Fold, Shortcut};
use super::syntax::Lambda;
use super::value::{Closure, Value};
use crate::budget::cost;
use crate::fault::{Fault, Result};
use crate::source::Span;

/// Entering a function, in visits of the tree.
const CALL_VISITS: u64 = 3;

/// A call that was not worth remembering may go this deep when it is made again, so this many do not
/// count towards the depth limit.
const FREE_CALLS: u64 = ENTRY_EFFORT / CALL_VISITS;

const NO_ARGUMENTS: &Arguments = &Arguments { values: Vec::new(), names: Vec::new() };

impl Context {
    #[inline(never)]
    pub(super) fn call(&mut self, call: &Call) -> Outcome<Operand> {
        self.count_visits(1);
        self.in_frame(
            #[inline(always)]
            |cx, frame| {
                cx.push_all(&call.arguments)?;
                cx.recall_or_run(call.global, frame).map_err(|fault| fault.at(call.span))
            },
        )
    }

    /// Does `work`, given the height of the stack, and then drops what it left there.
    #[inline(always)]
    pub(super) fn in_frame<T>(&mut self, work: impl FnOnce(&mut Self, usize) -> T) -> T {
        let frame = self.locals.len();
        let result = work(self, frame);
        self.locals.truncate(frame);
        result
    }

    /// Does `work` with these variables in scope.
    pub(super) fn with_variables<T>(
        &mut self,
        variables: &[Value],
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.in_frame(|cx, _| {
            cx.locals.extend(variables);
            work(cx)
        })
    }

    #[inline(always)]
    fn push_all(&mut self, arguments: &[Plan]) -> Outcome<()> {
        for argument in arguments {
            let argument = self.operand(argument)?;
            self.locals.push(argument);
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn call_value(&mut self, callee: &Plan, arguments: &Arguments) -> Outcome<Operand> {
        let closure = closure_of(&self.operand(callee)?.value())?;
        self.call_closure(&closure, arguments)
    }

    fn call_closure(&mut self, closure: &Closure, arguments: &Arguments) -> Outcome<Operand> {
        // A few arguments in their own order need no allocation.
        if arguments.names.is_empty() && closure.takes(arguments.values.len()) {
            match arguments.values.as_slice() {
                [a] => return self.operand(a).and_then(|a| self.enter(closure, [a])),
                [a, b] => {
                    let operands = [self.operand(a)?, self.operand(b)?];
                    return self.enter(closure, operands);
                }
                [a, b, c] => {
                    let operands = [self.operand(a)?, self.operand(b)?, self.operand(c)?];
                    return self.enter(closure, operands);
                }
                _ => {}
            }
        }
        let values = self.evaluate_arguments(None, arguments)?;
        Ok(self.apply(closure, &values, &arguments.names())?.into())
    }

    fn evaluate_arguments(
        &mut self,
        first: Option<Value>,
        arguments: &Arguments,
    ) -> Outcome<Vec<Value>> {
        self.pay_visits(4 + arguments.values.len() as u64)?;
        let mut values = Vec::with_capacity(arguments.values.len() + 1);
        values.extend(first);
        for argument in &arguments.values {
            values.push(self.value(argument)?);
        }
        Ok(values)
    }

    /// Calls a function. `names` belong to the last of the arguments.
    pub(super) fn apply(
        &mut self,
        closure: &Closure,
        arguments: &[Value],
        names: &[&str],
    ) -> Result<Value> {
        match closure {
            Closure::Builtin(function) => self.apply_builtin(function, arguments, names),
            Closure::Named { lambda, .. } | Closure::Anonymous { lambda, .. }
                if !names.is_empty() || !closure.takes(arguments.len()) =>
            {
                self.budget.spend(cost::PROBE.of(names.len() * arguments.len()))?;
                self.apply(closure, &ordered("", &lambda.parameters, arguments, names)?, &[])
            }
            _ => Ok(self.enter(closure, arguments.iter().map(Operand::of))?.into_value()),
        }
    }

    /// Calls one of the author's functions, with all its arguments in their own order.
    #[inline(always)]
    fn enter(
        &mut self,
        closure: &Closure,
        arguments: impl IntoIterator<Item = Operand>,
    ) -> Outcome<Operand> {
        self.in_frame(|cx, frame| {
            if let Closure::Anonymous { captured, .. } = closure {
                cx.locals.extend(captured);
            }
            arguments.into_iter().for_each(|argument| cx.locals.push(argument));
            cx.run_closure(closure, frame)
        })
    }

    #[inline(never)]
    fn run_closure(&mut self, closure: &Closure, frame: usize) -> Outcome<Operand> {
        match closure {
            Closure::Named { global, .. } => self.recall_or_run(*global, frame),
            Closure::Anonymous { lambda, .. } => self.run(lambda, frame),
            Closure::Builtin(_) => unreachable!("a built-in has no frame"),
        }
    }

    /// Works out a function's body, on the variables from `frame` up.
    #[inline(always)]
    pub(super) fn run(&mut self, lambda: &Lambda, frame: usize) -> Outcome<Operand> {
        let body = lambda.plan.get_or_init(|| Planner::new(&self.scope).body(&lambda.body));
        let body = &body.plan;
        self.pay_visits(CALL_VISITS + (self.locals.len() - frame) as u64 / 2)?;
        self.calls += 1;
        let result = if self.is_deep() { self.run_deep(body) } else { self.operand(body) };
        self.calls -= 1;
        result
    }

    /// The same, if the body is no more than so many visits of arithmetic on words.
    #[inline(always)]
    pub(super) fn run_if_slight(&mut self, lambda: &Lambda, most: u64) -> Option<i64> {
        let body = lambda.plan.get()?;
        let visits = body.visits_as_word.filter(|&visits| visits <= most)?;
        let word = self.word(&body.plan)?;
        self.count_visits(CALL_VISITS + visits);
        Some(word)
    }

    #[inline(never)]
    fn run_deep(&mut self, body: &Plan) -> Outcome<Operand> {
        let _level = self.budget.descend()?;
        self.operand(body)
    }

    #[inline(always)]
    pub(super) fn is_deep(&self) -> bool {
        self.calls > FREE_CALLS
    }

    /// Calls a built-in whose call stands at `span`, on any receiver and then the arguments.
    #[inline(never)]
    pub(super) fn call_written(
        &mut self,
        function: &Function,
        receiver: Option<Value>,
        arguments: &Arguments,
        span: Span,
    ) -> Outcome<Operand> {
        let values = self.evaluate_arguments(receiver, arguments)?;
        self.apply_written(function, &values, &arguments.names(), span)
    }

    /// Applies a built-in whose call stands at `span`.
    pub(super) fn apply_written(
        &mut self,
        function: &Function,
        arguments: &[Value],
        names: &[&str],
        span: Span,
    ) -> Outcome<Operand> {
        if let Some(items) = arguments.first().and_then(Value::as_items) {
            self.note_quantifier(function, !items.is_empty(), span);
        }
        Ok(self.apply_builtin(function, arguments, names)?.into())
    }

    pub(super) fn note_quantifier(&mut self, function: &Function, had_items: bool, span: Span) {
        if matches!(function.shortcut, Some(Shortcut::Fold(Fold::All | Fold::Any))) {
            self.quantifiers.note(span, had_items);
        }
    }

    /// A built-in's name, where it is not called.
    #[inline(never)]
    pub(super) fn builtin_as_operand(&mut self, function: &'static Function) -> Outcome<Operand> {
        if function.overloads[0].is_constant {
            return Ok(self.apply_builtin(function, &[], &[])?.into());
        }
        Ok(Value::Function(Rc::new(Closure::Builtin(function))).into())
    }

    #[inline(never)]
    pub(super) fn dot(&mut self, dot: &Dot, span: Span) -> Outcome<Operand> {
        let receiver = self.value(&dot.receiver)?;
        if let Value::Record(record) = &receiver {
            self.budget.spend(cost::PROBE.of(record.names.len()))?;
            match (record.field(&dot.name), &dot.arguments) {
                (Some(field), None) => return Ok(Operand::of(field)),
                (Some(field), Some(arguments)) => {
                    return self.call_closure(&*closure_of(field)?, arguments);
                }
                (None, _) if dot.builtin.is_none() => {
                    return Err(no_field(record, &dot.name).at(dot.name_span).into());
                }
                (None, _) => {}
            }
        }
        let function =
            dot.builtin.ok_or_else(|| self.scope.no_builtin(&dot.name).at(dot.name_span))?;
        let arguments = dot.arguments.as_ref().unwrap_or(NO_ARGUMENTS);
        self.call_written(function, Some(receiver), arguments, span)
    }
}

#[inline(always)]
pub(super) fn closure_of(value: &Value) -> Outcome<Rc<Closure>> {
    match value {
        Value::Function(closure) => Ok(closure.clone()),
        other => Err(not_a_function(other).into()),
    }
}

#[cold]
fn not_a_function(value: &Value) -> Fault {
    Fault::wrong_type(format!("{} cannot be called", value.described())).hint(
        "if one of your names hides a built-in, call that after a dot, as in `x.f`; a list's items \
         are `xs[1]`",
    )
}
