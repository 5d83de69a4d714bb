//! Comprehensions and ranges, which are stored only if the whole list is wanted.

use std::ops::{ControlFlow, RangeInclusive};
use std::rc::Rc;

use super::context::{Context, VISITS_PER_STEP};
use super::list::{List, ListBuilder};
use super::operand::Operand;
use super::operate::characters;
use super::outcome::Outcome;
use super::plan::{Comprehension, Plan, Source, Stage};
use super::syntax::Operator;
use super::value::Value;
use crate::fault::{Fault, Result};
use crate::source::Span;

/// Whether to go on to the next turn.
pub(super) type Flow = Outcome<ControlFlow<()>>;

/// What a [`Source`] comes to.
enum Items {
    Range(RangeInclusive<i64>),
    Stored(Value),
}

impl Context {
    #[inline(never)]
    pub(super) fn comprehend(&mut self, items: &Comprehension) -> Outcome<Rc<List>> {
        let mut list = ListBuilder::new(0, &self.budget)?;
        let _ = self.each_turn(
            &items.stages,
            #[inline(always)]
            |cx| {
                list.push_operand(cx.operand(&items.body)?)?;
                Ok(ControlFlow::Continue(()))
            },
        )?;
        list.settle()?;
        Ok(list.finish())
    }

    /// Calls `turn` for each turn of a comprehension, with its variables on the stack.
    #[inline(always)]
    pub(super) fn each_turn(
        &mut self,
        stages: &[Stage],
        mut turn: impl FnMut(&mut Self) -> Flow,
    ) -> Flow {
        self.go_through(stages, &mut turn)
    }

    #[inline(always)]
    fn go_through(
        &mut self,
        mut stages: &[Stage],
        turn: &mut impl FnMut(&mut Self) -> Flow,
    ) -> Flow {
        loop {
            match stages {
                [] => return turn(self),
                [Stage::If(test), rest @ ..] if self.truth(test)? => stages = rest,
                [Stage::If(_), ..] => return Ok(ControlFlow::Continue(())),
                [Stage::For { source, parts, span }, rest @ ..] => {
                    return self.run_through(source, *parts, *span, rest, turn);
                }
            }
        }
    }

    #[inline(never)]
    fn run_through(
        &mut self,
        source: &Source,
        parts: Option<usize>,
        span: Span,
        rest: &[Stage],
        turn: &mut impl FnMut(&mut Self) -> Flow,
    ) -> Flow {
        let items = self.items(source)?;
        self.pay_visits(1)?;
        self.in_frame(|cx, frame| {
            cx.locals.push(Operand::False);
            cx.nested(1, |cx| {
                cx.each_item(
                    items,
                    span,
                    #[inline(always)]
                    |cx, item| {
                        match parts {
                            None => cx.locals.replace_top(item),
                            Some(count) => cx.bind_parts(frame, count, item, span)?,
                        }
                        cx.go_through(rest, turn)
                    },
                )
            })
        })
    }

    fn items(&mut self, source: &Source) -> Outcome<Items> {
        let ends = match source {
            Source::Range(ends) => ends,
            Source::Value(plan) => return Ok(Items::Stored(self.value(plan)?)),
        };
        match (self.operand(&ends.left)?, self.operand(&ends.right)?) {
            (Operand::Word(first), Operand::Word(last)) if last >= first.saturating_sub(1) => {
                Ok(Items::Range(first..=last))
            }
            (first, last) => match first.operate_as_values(Operator::Range, last, self) {
                Ok(items) => Ok(Items::Stored(items.into_value())),
                Err(fault) => Err(fault.at(ends.span)),
            },
        }
    }

    #[inline(always)]
    fn each_item(
        &mut self,
        items: Items,
        span: Span,
        mut take: impl FnMut(&mut Self, Operand) -> Flow,
    ) -> Flow {
        let stored = match items {
            Items::Range(range) => {
                self.refuse_endless(&range).map_err(|fault| fault.at(span))?;
                // A range that leaves out its end is the quicker to run through.
                let (first, length) = (*range.start(), range.size_hint().0);
                for word in (0..length).map(|turn| first.wrapping_add(turn as i64)) {
                    self.pay_visits(1)?;
                    if take(self, Operand::Word(word))?.is_break() {
                        return Ok(ControlFlow::Break(()));
                    }
                }
                return Ok(ControlFlow::Continue(()));
            }
            Items::Stored(Value::Text(text)) => characters(&text.string, self)?,
            Items::Stored(stored) => stored,
        };
        for item in stored.as_items().ok_or_else(|| not_a_list(&stored).at(span))? {
            self.pay_visits(1)?;
            if take(self, Operand::of(item))?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Refuses at once a range whose turns alone are more than the budget can pay for.
    fn refuse_endless(&self, range: &RangeInclusive<i64>) -> Result<()> {
        let steps = range.end().abs_diff(*range.start()) / VISITS_PER_STEP;
        if steps <= self.budget.remaining() {
            return Ok(());
        }
        self.budget.afford(steps.into(), || "running through this range".into())
    }

    /// Puts the `count` parts of `item` on the stack, from `frame` up.
    #[inline(never)]
    fn bind_parts(&mut self, frame: usize, count: usize, item: Operand, span: Span) -> Outcome<()> {
        let item = item.value();
        let parts = item.as_items().filter(|parts| parts.len() == count);
        self.locals.truncate(frame);
        self.locals.extend(parts.ok_or_else(|| misshapen(count).at(span))?);
        Ok(self.pay_visits(count as u64)?)
    }

    /// `item in whole`.
    #[inline(never)]
    pub(super) fn membership(&mut self, item: &Plan, whole: &Source) -> Outcome<bool> {
        let item = self.value(item)?;
        let whole = match (self.items(whole)?, item.as_word()) {
            (Items::Range(range), Some(word)) => return Ok(range.contains(&word)),
            (Items::Range(range), None) => {
                let [first, last] = [*range.start(), *range.end()].map(Value::integer);
                first.operate(Operator::Range, &last, self)?
            }
            (Items::Stored(whole), _) => whole,
        };
        Ok(whole.contains(&item, self)?)
    }
}

#[cold]
fn misshapen(length: usize) -> Fault {
    Fault::wrong_type(format!("each item here must be a list of {length}"))
        .hint("to take items whole, write `for x in …`")
}

#[cold]
fn not_a_list(value: &Value) -> Fault {
    Fault::wrong_type(format!(
        "`for` runs through a list, a set or text, and this is {}",
        value.described()
    ))
    .hint("numbers are listed by `1..n`, and a code's words by `.codewords`")
}
