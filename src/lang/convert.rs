//! Between values and the Rust types that built-ins take and return.

use std::any::Any;
use std::rc::Rc;
use std::sync::Arc;

use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::call::closure_of;
use super::context::Context;
use super::list::{List, ListBuilder};
use super::number::Number;
use super::object::{Kind, Object};
use super::value::{Record, Value, Vocabulary, with_article};
use crate::budget::NUMBER_SIZE;
use crate::budget::cost::{self, Cost};
use crate::exhibit::{Exhibit, Figure};
use crate::fault::{Fault, Result};

/// Checking and converting one item of a list.
const ITEM_CONVERTED: Cost = Cost::steps(1);

/// A byte of an argument that a built-in takes by value.
const BYTE_CONVERTED: Cost = Cost::per_step(32);

/// A type that a built-in's parameter may have.
pub trait FromValue: Sized {
    /// What it is called, without an article: "whole number", "list of rows".
    fn expected() -> String;

    /// Whether the value is of a fitting kind. This chooses among built-ins of one name, so it
    /// should be quick, and it should accept a value that is merely out of range.
    fn accepts(value: &Value) -> bool;

    /// Converts a value that [`Self::accepts`] has let through.
    fn convert(value: &Value, cx: &mut Context) -> Result<Self>;

    /// What an argument that is left out becomes, if it may be left out.
    fn absent() -> Option<Self> {
        None
    }
}

/// A type that a built-in may return.
pub trait IntoValue {
    fn into_value(self, cx: &mut Context) -> Result<Value>;
}

impl Value {
    /// Converts the value, or says what kind was wanted.
    pub fn get<T: FromValue>(&self, cx: &mut Context) -> Result<T> {
        if !T::accepts(self) {
            return Err(self.mismatch::<T>());
        }
        cx.budget().spend(BYTE_CONVERTED.of(self.copied_bytes::<T>()))?;
        T::convert(self, cx)
    }

    /// What making a `T` of it copies. A `T` that is no larger than a value only points to an object.
    fn copied_bytes<T>(&self) -> usize {
        match self {
            Self::Number(number) => 8 * number.words() as usize,
            Self::Text(text) => text.string.len(),
            Self::Object(object) if size_of::<T>() > size_of::<Self>() => object.heap_bytes(),
            _ => 0,
        }
    }

    /// The fault for a value that cannot be a `T`.
    pub fn mismatch<T: FromValue>(&self) -> Fault {
        let expected = with_article(&T::expected());
        Fault::wrong_type(format!("expected {expected}, found {}", self.described_with_items()))
    }

    pub(super) fn described_with_items(&self) -> String {
        match self.as_items().and_then(<[Value]>::first) {
            Some(first) => format!("{} that holds {}", self.described(), first.described()),
            None => self.described(),
        }
    }

    /// Some built-in must declare the fields.
    pub fn record<const N: usize>(fields: [(&str, Value); N], cx: &mut Context) -> Result<Self> {
        debug_assert!(fields.iter().all(|(name, _)| cx.scope.library.has_field(name)));
        let names = fields.iter().map(|&(name, _)| name.into()).collect();
        Self::record_of(names, fields.map(|(_, value)| value), cx)
    }

    /// For a built-in that declares `any_fields`. There is a value for each of the distinct `names`.
    pub fn record_of(
        names: Arc<[Arc<str>]>,
        values: impl IntoIterator<Item = Value>,
        cx: &mut Context,
    ) -> Result<Self> {
        let values = ListBuilder::collect(values, cx.budget())?;
        Ok(Self::Record(Rc::new(Record { names, values })))
    }
}

/// Implements [`FromValue`] for a type that one variant of [`Value`] holds.
macro_rules! from_variant {
    ($type:ty, $expected:literal, $variant:pat => $converted:expr) => {
        impl FromValue for $type {
            fn expected() -> String {
                $expected.into()
            }

            #[inline]
            #[allow(unused_variables)]
            fn accepts(value: &Value) -> bool {
                matches!(value, $variant)
            }

            #[inline]
            fn convert(value: &Value, _: &mut Context) -> Result<Self> {
                match value {
                    $variant => $converted,
                    #[allow(unreachable_patterns)]
                    _ => Err(value.mismatch::<Self>()),
                }
            }
        }
    };
}

from_variant!(Value, "value", any => Ok(any.clone()));
from_variant!(bool, "truth value", Value::Truth(truth) => Ok(*truth));
from_variant!(String, "text", Value::Text(text) => Ok(text.string.clone()));
from_variant!(RBig, "number", Value::Number(number) => Ok(number.to_fraction()));
from_variant!(IBig, "integer", Value::Number(number) => integer(number));
from_variant!(UBig, "whole number", Value::Number(number) => whole(number));
from_variant!(usize, "whole number", Value::Number(number) => count(number));
from_variant!(Rc<List>, "list", Value::List(items) | Value::Set(items) => Ok(items.clone()));
from_variant!(Callable, "function", function @ Value::Function(_) => Ok(Callable(function.clone())));

fn integer(number: &Number) -> Result<IBig> {
    if let Number::Small(word) = number {
        return Ok(IBig::from(*word));
    }
    number.to_integer().ok_or_else(|| {
        Fault::new("expected an integer, found a fraction")
            .hint("`floor(x)` rounds a fraction down")
    })
}

#[inline(always)]
fn whole(number: &Number) -> Result<UBig> {
    if let Number::Small(word @ 0..) = number {
        return Ok(UBig::from(word.unsigned_abs()));
    }
    UBig::try_from(integer(number)?)
        .map_err(|_| Fault::new("expected a whole number from 0 up, found a negative one"))
}

/// Counts stop at 2^48, so that sums of them and small multiples cannot overflow.
fn count(number: &Number) -> Result<usize> {
    match usize::try_from(whole(number)?) {
        Ok(count) if count as u64 <= 1 << 48 => Ok(count),
        _ => Err(Fault::limit("this number is past the limit of 2^48 for a size or a position")
            .hint("no step budget reaches that far: ask about a smaller case")),
    }
}

impl<T: FromValue> FromValue for Option<T> {
    fn expected() -> String {
        T::expected()
    }

    fn accepts(value: &Value) -> bool {
        T::accepts(value)
    }

    fn convert(value: &Value, cx: &mut Context) -> Result<Self> {
        T::convert(value, cx).map(Some)
    }

    fn absent() -> Option<Self> {
        Some(None)
    }
}

impl<T: FromValue> FromValue for Vec<T> {
    fn expected() -> String {
        let item = T::expected();
        let (noun, rest) = item.split_at(item.find(" of ").unwrap_or(item.len()));
        format!("list of {}s{rest}", noun.replace(" or ", "s or "))
    }

    fn accepts(value: &Value) -> bool {
        value.as_items().is_some_and(|items| items.first().is_none_or(T::accepts))
    }

    fn convert(value: &Value, cx: &mut Context) -> Result<Self> {
        let items = value.as_items().unwrap_or_default();
        cx.budget().spend(ITEM_CONVERTED.of(items.len()))?;
        // Copies of an item that the list only shares could outgrow the list many times over.
        let mut copies = cx.budget().lease((size_of::<T>() * items.len()) as u128)?;
        let mut converted = Vec::with_capacity(items.len());
        for (item, at) in items.iter().zip(1..) {
            let item = if item.is_immediate() && T::accepts(item) {
                T::convert(item, cx)
            } else {
                cx.budget().spend(cost::VISIT.once())?;
                copies.grow(item.copied_bytes::<T>() as u128).and_then(|()| item.get(cx))
            };
            converted.push(item.map_err(|fault| fault.note(format!("in item {at} of a list")))?);
        }
        Ok(converted)
    }
}

impl<T: Object + Kind> FromValue for Rc<T> {
    fn expected() -> String {
        T::NAME.into()
    }

    fn accepts(value: &Value) -> bool {
        value.downcast::<T>().is_some()
    }

    fn convert(value: &Value, _: &mut Context) -> Result<Self> {
        let Value::Object(object) = value else { return Err(value.mismatch::<Self>()) };
        (object.clone() as Rc<dyn Any>).downcast().map_err(|_| value.mismatch::<Self>())
    }
}

/// A function that the author handed to a built-in.
#[derive(Clone)]
pub struct Callable(Value);

impl Callable {
    pub fn call(&self, arguments: impl Into<Vec<Value>>, cx: &mut Context) -> Result<Value> {
        cx.apply(&*closure_of(&self.0)?, &arguments.into(), &[])
    }
}

/// Returned as a set. The items must be distinct and in increasing order.
pub struct Set<T>(pub Vec<T>);

/// Returned as the text of a symbol, which a claim may also state in the vocabulary's phrases.
pub struct Verdict(pub &'static Vocabulary, pub &'static str);

/// Implements [`IntoValue`] for each type with one expression.
macro_rules! into_value {
    ($($type:ty),+ => |$this:ident, $cx:pat_param| $converted:expr) => {$(
        impl IntoValue for $type {
            fn into_value(self, $cx: &mut Context) -> Result<Value> {
                let $this = self;
                $converted
            }
        }
    )+};
}

into_value!(Value => |value, _| Ok(value));
into_value!(bool => |truth, _| Ok(Value::Truth(truth)));
into_value!(i64, u32, u64, usize => |integer, _| {
    Ok(i64::try_from(integer as i128).map_or_else(|_| Value::number(integer), Value::integer))
});
into_value!(RBig, IBig, UBig => |number, cx| {
    let number = Number::from(Into::<RBig>::into(number));
    cx.budget().allow(&NUMBER_SIZE, u128::from(number.words().saturating_sub(1)) * 64)?;
    number.into_value(cx)
});
into_value!(String, &str => |text, cx| Value::text(Into::into(text), None, cx.budget()));
into_value!(Verdict => |verdict, cx| Value::text(verdict.1.into(), Some(verdict.0), cx.budget()));
into_value!(Figure => |figure, cx| Exhibit::from(figure).into_value(cx));
into_value!(ListBuilder => |list, _| Ok(Value::List(list.finish())));

/// From this many bytes on, a value pays for its memory itself and not in each list that holds it.
const LARGE: usize = 512;

impl IntoValue for Number {
    fn into_value(self, cx: &mut Context) -> Result<Value> {
        if let (Self::Large(large), bytes @ LARGE..) = (&self, 8 * self.words() as usize) {
            cx.lease_for(large.clone(), bytes)?;
        }
        Ok(Value::Number(self))
    }
}

impl<T: Object> IntoValue for T {
    fn into_value(self, cx: &mut Context) -> Result<Value> {
        Rc::new(self).into_value(cx)
    }
}

impl<T: Object> IntoValue for Rc<T> {
    fn into_value(self, cx: &mut Context) -> Result<Value> {
        if Rc::weak_count(&self) == 0
            && let bytes @ LARGE.. = self.heap_bytes()
        {
            cx.lease_for(self.clone(), bytes)?;
        }
        Ok(Value::Object(self))
    }
}

impl<T: IntoValue> IntoValue for Vec<T> {
    fn into_value(self, cx: &mut Context) -> Result<Value> {
        list(self, cx).map(Value::List)
    }
}

impl<T: IntoValue> IntoValue for Set<T> {
    fn into_value(self, cx: &mut Context) -> Result<Value> {
        list(self.0, cx).map(Value::Set)
    }
}

fn list<T: IntoValue>(items: Vec<T>, cx: &mut Context) -> Result<Rc<List>> {
    let mut list = ListBuilder::new(items.len() as u128, cx.budget())?;
    for item in items {
        list.push(item.into_value(cx)?)?;
    }
    Ok(list.finish())
}
