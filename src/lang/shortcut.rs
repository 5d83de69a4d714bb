//! What the evaluator knows of a few general built-ins, so that it can spare them work.
//!
//! A shortcut gives the built-in's own answer, or none. The built-in is then called after all, so
//! every error is the built-in's.

use std::cmp::Ordering;
use std::ops::ControlFlow;

use dashu_base::Gcd;

use super::builtin::Function;
use super::comprehension::Flow;
use super::context::Context;
use super::operand::Operand;
use super::outcome::Outcome;
use super::plan::{Comprehension, Glance, Pair};
use super::syntax::{Expr, Form, Operator};
use super::value::Value;
use crate::fault::{Code, Fault};
use crate::source::Span;

const GCD_VISITS: u64 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shortcut {
    Fold(Fold),
    Abs,
    Gcd,
    /// `floor(a / b)` is how the language divides whole numbers, and needs no fraction.
    Floor,
}

/// A built-in that needs to see only one item of its list at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fold {
    Combine(Operator),
    Extreme(Ordering),
    All,
    Any,
    Count,
    Len,
    First,
    Last,
}

impl Shortcut {
    pub(super) fn of(name: &str) -> Option<Self> {
        Some(match name {
            "sum" => Self::Fold(Fold::Combine(Operator::Plus)),
            "product" => Self::Fold(Fold::Combine(Operator::Times)),
            "nim_sum" => Self::Fold(Fold::Combine(Operator::Xor)),
            "min" => Self::Fold(Fold::Extreme(Ordering::Less)),
            "max" => Self::Fold(Fold::Extreme(Ordering::Greater)),
            "all" => Self::Fold(Fold::All),
            "any" => Self::Fold(Fold::Any),
            "count" => Self::Fold(Fold::Count),
            "len" => Self::Fold(Fold::Len),
            "first" => Self::Fold(Fold::First),
            "last" => Self::Fold(Fold::Last),
            "gcd" => Self::Gcd,
            "abs" => Self::Abs,
            "floor" => Self::Floor,
            _ => return None,
        })
    }

    /// Whether it takes this argument apart, and has no need of its value.
    pub(super) fn looks_inside(self, argument: &Expr) -> bool {
        matches!(
            (self, &argument.ungrouped().form),
            (Self::Fold(_), Form::Comprehension(..) | Form::Binary(Operator::Range, _))
                | (Self::Floor, Form::Binary(Operator::Divide, _))
        )
    }

    /// The answer, where finding it is less work than calling the built-in.
    #[inline(always)]
    fn at_a_glance(self, first: &Operand, second: Option<&Operand>) -> Option<i64> {
        use Operand::{List, Word};
        match (first, second, self) {
            (Word(a), Some(Word(b)), Self::Fold(Fold::Extreme(Ordering::Less))) => Some(*a.min(b)),
            (Word(a), Some(Word(b)), Self::Fold(Fold::Extreme(_))) => Some(*a.max(b)),
            (List(items), None, Self::Fold(Fold::Len)) => items.len().try_into().ok(),
            (Word(a), Some(Word(b)), Self::Gcd) => word_gcd(*a, *b),
            (Word(a), None, Self::Abs) => a.checked_abs(),
            _ => None,
        }
    }
}

/// Two zeros would make `gcd` panic, so they are left to the built-in.
#[inline(never)]
fn word_gcd(a: i64, b: i64) -> Option<i64> {
    (a != 0 || b != 0).then(|| a.unsigned_abs().gcd(b.unsigned_abs()))?.try_into().ok()
}

impl Fold {
    /// The answer for one more item. There is none if the built-in would refuse it.
    #[inline(always)]
    fn step(
        self,
        so_far: Option<Operand>,
        item: Operand,
        cx: &mut Context,
    ) -> Outcome<Option<Operand>> {
        use Operand::{False, True, Word};
        Ok(Some(match (self, so_far, item) {
            (Self::Combine(operator), Some(so_far), item) => so_far.operate(operator, item, cx)?,
            (Self::Extreme(better), Some(best), item) => {
                let order = match (&item, &best) {
                    (Word(item), Word(best)) => item.cmp(best),
                    _ => item.value().rank(&best.value(), cx)?,
                };
                if order == better { item } else { best }
            }
            (Self::All, Some(False), False | True) => False,
            (Self::Any, Some(True), False | True) => True,
            (Self::All | Self::Any, _, item @ (False | True)) => item,
            (Self::Count, Some(Word(count)), False) => Word(count),
            (Self::Count, None, False) => Word(0),
            (Self::Count, Some(Word(count)), True) | (Self::Len, Some(Word(count)), _) => {
                Word(count + 1)
            }
            (Self::Count, None, True) | (Self::Len, None, _) => Word(1),
            (Self::All | Self::Any | Self::Count | Self::Len, ..) => return Ok(None),
            (Self::First, Some(first), _) => first,
            (Self::Combine(_) | Self::Extreme(_) | Self::First | Self::Last, _, item) => item,
        }))
    }

    #[inline(always)]
    fn take(self, so_far: &mut Option<Operand>, item: Operand, cx: &mut Context) -> Flow {
        use Operand::{False, True, Word};
        // The commonest folds are done in place.
        match (&mut *so_far, &item) {
            (Some(Word(total)), Word(word))
                if self == Self::Combine(Operator::Plus) && total.checked_add(*word).is_some() =>
            {
                *total += word;
            }
            (Some(Word(count)), True | False) if self == Self::Count => {
                *count += i64::from(matches!(item, True));
            }
            (Some(Word(count)), _) if self == Self::Len => *count += 1,
            (Some(False), True | False) | (Some(True), True) if self == Self::All => {}
            (Some(True), True | False) | (Some(False), False) if self == Self::Any => {}
            _ => return self.take_any(so_far, item, cx),
        }
        item.discard();
        Ok(ControlFlow::Continue(()))
    }

    fn take_any(self, so_far: &mut Option<Operand>, item: Operand, cx: &mut Context) -> Flow {
        match self.step(so_far.take(), item, cx) {
            Ok(Some(answer)) => {
                *so_far = Some(answer);
                Ok(ControlFlow::Continue(()))
            }
            Ok(None) => Ok(ControlFlow::Break(())),
            Err(raised) => match Fault::from(raised) {
                fault if fault.code == Code::Limit => Err(fault.into()),
                _ => Ok(ControlFlow::Break(())),
            },
        }
    }
}

impl Context {
    #[inline(never)]
    pub(super) fn glance(&mut self, glance: &Glance) -> Outcome<Operand> {
        self.count_visits(if glance.shortcut == Shortcut::Gcd { GCD_VISITS } else { 1 });
        let first = self.operand(&glance.first)?;
        let second = match &glance.second {
            Some(second) => Some(self.operand(second)?),
            None => None,
        };
        let Some(word) = glance.shortcut.at_a_glance(&first, second.as_ref()) else {
            return self.apply_after_all(glance, first, second);
        };
        first.discard();
        if let Some(second) = second {
            second.discard();
        }
        Ok(Operand::Word(word))
    }

    #[inline(never)]
    fn apply_after_all(
        &mut self,
        Glance { function, span, .. }: &Glance,
        first: Operand,
        second: Option<Operand>,
    ) -> Outcome<Operand> {
        let arguments: &[Value] = match second {
            Some(second) => &[first.into_value(), second.into_value()],
            None => &[first.into_value()],
        };
        self.apply_written(function, arguments, &[], *span).map_err(|fault| fault.at(*span))
    }

    /// Applies a built-in such as `sum`, and stores no list. Every item is still worked out, so that
    /// a mistake in a late one is found.
    #[inline(never)]
    pub(super) fn fold(
        &mut self,
        function: &Function,
        fold: Fold,
        items: &Comprehension,
        span: Span,
    ) -> Outcome<Operand> {
        let mut so_far = None;
        let flow = self.each_turn(
            &items.stages,
            #[inline(always)]
            |cx| {
                let item = cx.operand(&items.body)?;
                fold.take(&mut so_far, item, cx)
            },
        )?;
        let list = match (flow, so_far) {
            (ControlFlow::Continue(()), Some(answer)) => {
                self.note_quantifier(function, true, span);
                return Ok(answer);
            }
            (ControlFlow::Continue(()), None) => self.evaluate_all(&[])?,
            (ControlFlow::Break(()), _) => self.comprehend(items)?,
        };
        self.apply_written(function, &[Value::List(list)], &[], span)
    }

    #[inline(never)]
    pub(super) fn floor_of_quotient(&mut self, floor: &Function, sides: &Pair) -> Outcome<Operand> {
        match (self.operand(&sides.left)?, self.operand(&sides.right)?) {
            (Operand::Word(a), Operand::Word(b @ 1..)) => Ok(Operand::Word(a.div_euclid(b))),
            (a, b) => {
                let quotient = a.operate_as_values(Operator::Divide, b, self);
                let quotient = quotient.map_err(|fault| fault.at(sides.span))?;
                Ok(self.apply_builtin(floor, &[quotient.into_value()], &[])?.into())
            }
        }
    }
}
