//! The rarer forms of a plan. None is inlined, so that the frames of a deep recursion stay small.

use std::rc::Rc;
use std::sync::Arc;

use dashu_ratio::RBig;

use super::context::Context;
use super::convert::IntoValue;
use super::list::{List, ListBuilder};
use super::operand::Operand;
use super::outcome::Outcome;
use super::plan::{Action, Plan, Site};
use super::syntax::{Expr, Lambda, Name, Operator};
use super::value::{Captured, Closure, Quoted, Record, Value};
use crate::budget::cost;
use crate::source::Span;

/// Calls and brackets together. Each level takes stack, of which a thread has a fixed amount.
const MAX_NESTING: u32 = 120_000;

impl Context {
    #[inline(never)]
    pub(super) fn act(&mut self, Site { action, span, levels }: &Site) -> Outcome<Operand> {
        self.nested(*levels, |cx| cx.action(action, *span)).map_err(|fault| fault.at(*span))
    }

    #[inline(always)]
    pub(super) fn nested<T>(
        &mut self,
        levels: u32,
        work: impl FnOnce(&mut Self) -> Outcome<T>,
    ) -> Outcome<T> {
        if self.nesting >= MAX_NESTING {
            return Err(crate::budget::too_deep().into());
        }
        self.nesting += levels;
        let result = work(self);
        self.nesting -= levels;
        result
    }

    #[inline(always)]
    fn action(&mut self, action: &Action, span: Span) -> Outcome<Operand> {
        // These two stand for nothing that the author wrote.
        if !matches!(action, Action::Group(_) | Action::Quote(..)) {
            self.pay_visits(1)?;
        }
        match action {
            Action::Group(inner) => self.operand(inner),
            Action::Truth(truth) => Ok(Operand::truth(*truth)),
            Action::Number(number) => self.number(number, span),
            Action::Text(text) => self.text(text),
            Action::Global(index) => Ok(Operand::of(self.global_in_place(*index)?)),
            Action::Builtin(function) => self.builtin_as_operand(function),
            Action::Negate(inner) => self.negate(inner),
            Action::List(items) => self.evaluate_all(items).map(Operand::List),
            Action::Record(names, values) => self.record(names, values),
            Action::Comprehension(items) => self.comprehend(items).map(Operand::List),
            Action::Membership(item, whole) => self.membership(item, whole).map(Operand::truth),
            Action::Lambda(lambda, kept) => self.close(lambda, kept),
            Action::Quote(expr, kept) => self.quote(expr, kept),
            Action::CallValue(callee, arguments) => self.call_value(callee, arguments),
            Action::CallBuiltin(function, arguments) => {
                self.call_written(function, None, arguments, span)
            }
            Action::Fold(function, fold, items) => self.fold(function, *fold, items, span),
            Action::Floor(function, quotient) => self.floor_of_quotient(function, quotient),
            Action::Dot(dot) => self.dot(dot, span),
            Action::Literal(builtin, arguments) => self.literal(builtin, arguments),
            Action::Broken(fault) => Err(fault.clone().into()),
        }
    }

    #[inline(never)]
    fn negate(&mut self, inner: &Plan) -> Outcome<Operand> {
        match self.operand(inner)? {
            word @ Operand::Word(_) => Operand::Word(0).operate(Operator::Minus, word, self),
            other => Ok(other.value().negate(self)?.into()),
        }
    }

    #[inline(never)]
    pub(super) fn evaluate_all(&mut self, items: &[Plan]) -> Outcome<Rc<List>> {
        let mut list = ListBuilder::new(items.len() as u128, &self.budget)?;
        for item in items {
            list.push_operand(self.operand(item)?)?;
        }
        list.settle()?;
        Ok(list.finish())
    }

    #[inline(never)]
    fn number(&mut self, number: &RBig, span: Span) -> Outcome<Operand> {
        self.budget
            .spend(cost::ALLOCATION.once() + cost::BYTE_COMPARED.of(2 * span.range().len()))?;
        Ok(number.clone().into_value(self)?.into())
    }

    #[inline(never)]
    fn text(&mut self, text: &str) -> Outcome<Operand> {
        Ok(text.into_value(self)?.into())
    }

    #[inline(never)]
    fn record(&mut self, names: &Arc<[Name]>, values: &[Plan]) -> Outcome<Operand> {
        let values = self.evaluate_all(values)?;
        Ok(Value::Record(Rc::new(Record { names: names.clone(), values })).into())
    }

    #[inline(never)]
    fn literal(&mut self, builtin: &str, arguments: &[Plan]) -> Outcome<Operand> {
        let arguments = self.evaluate_all(arguments)?;
        Ok(self.call_builtin(builtin, &arguments)?.into())
    }

    #[inline(never)]
    fn close(&mut self, lambda: &Arc<Lambda>, kept: &[Option<usize>]) -> Outcome<Operand> {
        self.pay_visits(4 + kept.len() as u64)?;
        Ok(Closure::anonymous(lambda.clone(), self.capture(kept))?.into())
    }

    #[cold]
    fn quote(&mut self, expr: &Expr, kept: &[Option<usize>]) -> Outcome<Operand> {
        self.budget.spend(cost::BYTE_OF_TEXT.of(expr.span.range().len()))?;
        self.pay_visits(kept.len() as u64)?;
        Ok(Quoted { expr: expr.clone(), captured: self.capture(kept) }.into_value(self)?.into())
    }

    /// The variables at these depths, with blanks in the places of the others.
    fn capture(&self, kept: &[Option<usize>]) -> Captured {
        let value = |depth: &Option<usize>| match depth {
            Some(depth) => self.locals.local(*depth).clone().into_value(),
            None => Value::Truth(false),
        };
        Captured::new(kept.iter().map(value).collect())
    }
}
