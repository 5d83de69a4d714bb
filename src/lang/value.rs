//! What expressions evaluate to.

use std::any::Any;
use std::rc::Rc;
use std::sync::Arc;

use dashu_ratio::RBig;

use super::builtin::Function;
use super::claims::ClaimReader;
use super::context::Context;
use super::list::{List, check_nesting};
use super::number::Number;
use super::object::Object;
use super::syntax::{Expr, Lambda, Name};
use crate::budget::{Budget, Lease, TEXT_SIZE, cost};
use crate::fault::Result;

#[derive(Clone)]
pub enum Value {
    Truth(bool),
    Number(Number),
    Text(Rc<Text>),
    List(Rc<List>),
    /// Its items are distinct and in increasing order.
    Set(Rc<List>),
    Record(Rc<Record>),
    Function(Rc<Closure>),
    /// One of the solver's types.
    Object(Rc<dyn Object>),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Identity {
    Truth(bool),
    Word(i64),
    /// A list and a set may hold their items at one address.
    Address(usize, std::mem::Discriminant<Value>),
}

pub struct Text {
    pub string: String,
    /// For a verdict: the other verdicts of its kind, and the words that state each.
    pub vocabulary: Option<&'static Vocabulary>,
    _lease: Lease,
}

/// A closed set of verdicts, such as the four outcomes.
pub struct Vocabulary {
    /// With its article: "an outcome".
    pub name: &'static str,
    /// Each verdict's symbol, and the phrases that state it, in lower case.
    pub verdicts: &'static [(&'static str, &'static [&'static str])],
}

pub struct Record {
    pub names: Arc<[Name]>,
    pub values: Rc<List>,
}

impl Record {
    pub fn field(&self, name: &str) -> Option<&Value> {
        self.names.iter().position(|field| **field == *name).map(|index| &self.values[index])
    }

    pub fn has_fields_of(&self, other: &Record) -> bool {
        self.names == other.names
            || (self.names.len() == other.names.len()
                && other.names.iter().all(|name| self.names.contains(name)))
    }
}

pub enum Closure {
    Builtin(&'static Function),
    /// The scope's definition number `global`. Its calls may be remembered.
    Named {
        lambda: Arc<Lambda>,
        global: usize,
    },
    Anonymous {
        lambda: Arc<Lambda>,
        captured: Captured,
    },
}

impl Closure {
    pub(super) fn anonymous(lambda: Arc<Lambda>, captured: Captured) -> Result<Value> {
        check_nesting(captured.nesting)?;
        Ok(Value::Function(Rc::new(Self::Anonymous { lambda, captured })))
    }

    /// Whether it is one of the author's, with this many parameters.
    #[inline]
    pub(super) fn takes(&self, count: usize) -> bool {
        match self {
            Self::Named { lambda, .. } | Self::Anonymous { lambda, .. } => {
                lambda.parameters.len() == count
            }
            Self::Builtin(_) => false,
        }
    }

    /// The address of its code, and the values that it keeps.
    pub(super) fn identity(&self) -> (usize, &[Value]) {
        match self {
            Self::Builtin(function) => (std::ptr::from_ref(*function).addr(), &[]),
            Self::Named { lambda, .. } => (Arc::as_ptr(lambda).addr(), &[]),
            Self::Anonymous { lambda, captured } => (Arc::as_ptr(lambda).addr(), captured),
        }
    }
}

/// The local variables that were in scope, innermost last.
pub struct Captured {
    values: Box<[Value]>,
    nesting: u32,
}

impl Captured {
    pub(super) fn new(values: Box<[Value]>) -> Self {
        Self { nesting: values.iter().map(Value::nesting).max().unwrap_or(0), values }
    }
}

impl std::ops::Deref for Captured {
    type Target = [Value];

    fn deref(&self) -> &[Value] {
        &self.values
    }
}

/// An argument that a built-in takes unevaluated.
pub struct Quoted {
    pub expr: Expr,
    pub(super) captured: Captured,
}

impl Quoted {
    /// Evaluates the expression, or a part of it that binds no names of its own.
    pub fn evaluate(&self, part: &Expr, cx: &mut Context) -> Result<Value> {
        cx.with_variables(&self.captured, |cx| cx.value_of(part))
    }
}

impl Value {
    #[inline(always)]
    pub fn integer(integer: i64) -> Self {
        Self::Number(Number::Small(integer))
    }

    pub fn number(number: impl Into<RBig>) -> Self {
        Self::Number(number.into().into())
    }

    pub(super) fn text(
        string: String,
        vocabulary: Option<&'static Vocabulary>,
        budget: &Budget,
    ) -> Result<Self> {
        budget.allow(&TEXT_SIZE, string.len() as u128)?;
        budget.spend(cost::ALLOCATION.once() + cost::BYTE_COPIED.of(string.len()))?;
        let _lease = budget.lease(string.len() as u128 + 96)?;
        Ok(Self::Text(Rc::new(Text { string, vocabulary, _lease })))
    }

    /// The value, if it is an integer that fits a machine word.
    #[inline(always)]
    pub fn as_word(&self) -> Option<i64> {
        match self {
            Self::Number(Number::Small(word)) => Some(*word),
            _ => None,
        }
    }

    /// Whether it owns nothing on the heap.
    #[inline(always)]
    pub(super) fn is_immediate(&self) -> bool {
        matches!(self, Self::Truth(_) | Self::Number(Number::Small(_)))
    }

    /// The same for a value and its clones, and for no other value while they live.
    pub(super) fn identity(&self) -> Identity {
        let address = match self {
            Self::Truth(truth) => return Identity::Truth(*truth),
            Self::Number(Number::Small(word)) => return Identity::Word(*word),
            Self::Number(Number::Large(large)) => Rc::as_ptr(large).addr(),
            Self::Text(text) => Rc::as_ptr(text).addr(),
            Self::List(items) | Self::Set(items) => Rc::as_ptr(items).addr(),
            Self::Record(record) => Rc::as_ptr(record).addr(),
            Self::Function(closure) => Rc::as_ptr(closure).addr(),
            Self::Object(object) => Rc::as_ptr(object).addr(),
        };
        Identity::Address(address, std::mem::discriminant(self))
    }

    /// Whether it is, and holds, no function or object.
    pub(super) fn is_data(&self) -> bool {
        match self {
            Self::Truth(_) | Self::Number(_) | Self::Text(_) => true,
            Self::List(items) | Self::Set(items) => items.is_data(),
            Self::Record(record) => record.values.is_data(),
            Self::Function(_) | Self::Object(_) => false,
        }
    }

    pub fn as_number(&self) -> Option<RBig> {
        match self {
            Self::Number(number) => Some(number.to_fraction()),
            _ => None,
        }
    }

    pub fn as_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(&text.string),
            _ => None,
        }
    }

    /// The items of a list or a set.
    pub fn as_items(&self) -> Option<&[Value]> {
        match self {
            Self::List(items) | Self::Set(items) => Some(items),
            _ => None,
        }
    }

    pub fn downcast<T: Object>(&self) -> Option<&T> {
        match self {
            Self::Object(object) => (&**object as &dyn Any).downcast_ref(),
            _ => None,
        }
    }

    pub fn claim_reader(&self) -> Option<&'static dyn ClaimReader> {
        match self {
            Self::Object(object) => object.claim_reader(),
            _ => None,
        }
    }

    /// The name of its kind, without an article.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Truth(_) => "truth value",
            Self::Number(_) => "number",
            Self::Text(_) => "text",
            Self::List(_) => "list",
            Self::Set(_) => "set",
            Self::Record(_) => "record",
            Self::Function(_) => "function",
            Self::Object(object) => object.kind_name(),
        }
    }

    /// Its kind as a sentence has it: "a list", "text".
    pub fn described(&self) -> String {
        with_article(self.kind())
    }

    /// How many lists, records and functions lie one inside another.
    pub(super) fn nesting(&self) -> u32 {
        match self {
            Self::List(items) | Self::Set(items) => items.nesting(),
            Self::Record(record) => record.values.nesting(),
            Self::Function(closure) => match &**closure {
                Closure::Anonymous { captured, .. } => captured.nesting + 1,
                Closure::Named { .. } => 1,
                Closure::Builtin(_) => 0,
            },
            _ => 0,
        }
    }

    /// How many values it holds at all levels, itself included.
    pub(super) fn weight(&self) -> u64 {
        match self {
            Self::List(items) | Self::Set(items) => items.weight(),
            Self::Record(record) => record.values.weight(),
            _ => 1,
        }
    }

    /// The memory that whoever stores it must pay for. Lists, text and large values pay for
    /// themselves.
    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Number(number @ Number::Large(large)) if Rc::weak_count(large) == 0 => {
                    80 + 8 * number.words() as usize
                }
                Self::Function(closure) => match &**closure {
                    Closure::Anonymous { captured, .. } => 64 + size_of_val(&**captured),
                    _ => 64,
                },
                Self::Record(_) => 160,
                Self::Object(object) if Rc::weak_count(object) == 0 => {
                    32 + size_of_val(&**object) + object.heap_bytes()
                }
                _ => 0,
            }
    }
}

pub(super) fn with_article(kind: &str) -> String {
    match kind.chars().next() {
        _ if kind.starts_with("text") => kind.to_owned(),
        Some('a' | 'e' | 'i' | 'o' | 'u') => format!("an {kind}"),
        _ => format!("a {kind}"),
    }
}
