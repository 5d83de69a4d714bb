//! The evaluator's own form of a value, which fits two registers.
//!
//! A [`Value`] takes three words, so it is passed through memory, and that costs more than the
//! arithmetic that is done on it.

use std::borrow::Cow;
use std::rc::Rc;

use super::context::Context;
use super::list::List;
use super::number::{Number, operate_small};
use super::outcome::Outcome;
use super::syntax::Operator;
use super::value::Value;

pub(super) enum Operand {
    Word(i64),
    False,
    True,
    List(Rc<List>),
    /// A value that has none of the forms above.
    Other(Rc<Value>),
}

impl Operand {
    #[inline(always)]
    pub(super) fn truth(truth: bool) -> Self {
        if truth { Self::True } else { Self::False }
    }

    #[inline(always)]
    pub(super) fn of(value: &Value) -> Self {
        match value {
            Value::Number(Number::Small(word)) => Self::Word(*word),
            Value::Truth(truth) => Self::truth(*truth),
            Value::List(items) => Self::List(items.clone()),
            other => Self::boxed(other),
        }
    }

    #[inline(never)]
    fn boxed(value: &Value) -> Self {
        Self::Other(Rc::new(value.clone()))
    }

    /// Apart, so that a word is known by a test and not through a table of jumps.
    #[inline(never)]
    fn clone_rarer(&self) -> Self {
        match self {
            Self::Other(value) => Self::Other(value.clone()),
            _ => Self::truth(matches!(self, Self::True)),
        }
    }

    #[inline(always)]
    pub(super) fn into_value(self) -> Value {
        match self {
            Self::Word(word) => Value::integer(word),
            Self::False => Value::Truth(false),
            Self::True => Value::Truth(true),
            Self::List(items) => Value::List(items),
            Self::Other(value) => Rc::unwrap_or_clone(value),
        }
    }

    #[inline]
    pub(super) fn value(&self) -> Cow<'_, Value> {
        match self {
            Self::Other(value) => Cow::Borrowed(value),
            _ => Cow::Owned(self.clone().into_value()),
        }
    }

    #[inline(always)]
    pub(super) fn as_word(&self) -> Option<i64> {
        match self {
            Self::Word(word) => Some(*word),
            _ => None,
        }
    }

    /// Whether it owns nothing on the heap.
    #[inline(always)]
    pub(super) fn is_immediate(&self) -> bool {
        matches!(self, Self::Word(_) | Self::False | Self::True)
    }

    /// Drops it, without a call if there is nothing to free.
    #[inline(always)]
    pub(super) fn discard(self) {
        match self {
            Self::List(items) => drop(items),
            Self::Other(value) => drop(value),
            Self::Word(_) | Self::False | Self::True => {}
        }
    }

    /// [`Value::operate`], with a short way for arithmetic on two words.
    #[inline(always)]
    pub(super) fn operate(
        self,
        operator: Operator,
        other: Self,
        cx: &mut Context,
    ) -> Outcome<Self> {
        if let (Self::Word(a), Self::Word(b)) = (&self, &other)
            && let Some(word) = operate_small(operator, *a, *b)
        {
            self.discard();
            other.discard();
            return Ok(Self::Word(word));
        }
        self.operate_as_values(operator, other, cx)
    }

    #[inline(never)]
    pub(super) fn operate_as_values(
        self,
        operator: Operator,
        other: Self,
        cx: &mut Context,
    ) -> Outcome<Self> {
        Ok(self.value().operate(operator, &other.value(), cx)?.into())
    }
}

impl Clone for Operand {
    #[inline(always)]
    fn clone(&self) -> Self {
        match self {
            Self::Word(word) => Self::Word(*word),
            Self::List(items) => Self::List(items.clone()),
            _ => self.clone_rarer(),
        }
    }
}

impl From<Value> for Operand {
    #[inline]
    fn from(value: Value) -> Self {
        match value {
            Value::Number(Number::Small(word)) => Self::Word(word),
            Value::Truth(truth) => Self::truth(truth),
            Value::List(items) => Self::List(items),
            other => Self::Other(Rc::new(other)),
        }
    }
}
