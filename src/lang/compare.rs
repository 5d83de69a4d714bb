//! Equality and order. Values of different kinds are never merely unequal: comparing them is an
//! error, so that a mistyped assertion cannot pass.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use rustc_hash::FxHasher;

use super::context::Context;
use super::value::{Text, Value};
use crate::budget::{Budget, cost};
use crate::fault::{Fault, Result};

impl Value {
    pub fn equals(&self, other: &Self, cx: &mut Context) -> Result<bool> {
        cx.budget().spend(cost::OPERATION.once())?;
        match (self, other) {
            (Self::Truth(a), Self::Truth(b)) => Ok(a == b),
            (Self::Number(a), Self::Number(b)) => {
                cx.budget().spend(cost::WORD.of(a.words())).map(|()| a == b)
            }
            (Self::Text(a), Self::Text(b)) => {
                cx.budget().spend(cost::BYTE_COMPARED.of(a.string.len()))?;
                check_verdict(a, b).and(check_verdict(b, a)).map(|()| a.string == b.string)
            }
            (Self::List(a), Self::List(b)) | (Self::Set(a), Self::Set(b)) => {
                Ok(all_equal(a.iter().zip(b.iter()), cx)? && a.len() == b.len())
            }
            (Self::Record(a), Self::Record(b)) if a.has_fields_of(b) => {
                cx.budget().spend(cost::PROBE.of((a.names.len() as u64).pow(2)))?;
                let theirs = a.names.iter().filter_map(|name| b.field(name));
                all_equal(a.values.iter().zip(theirs), cx)
            }
            _ => {
                for (this, that) in [(self, other), (other, self)] {
                    if let Self::Object(object) = this
                        && let Some(equal) = object.equals(that, cx)?
                    {
                        return Ok(equal);
                    }
                }
                Err(incomparable(self, other))
            }
        }
    }

    /// The order of `<`. `None` says that neither is greater and they are not equal.
    pub fn order(&self, other: &Self, cx: &mut Context) -> Result<Option<Ordering>> {
        if let (Self::Number(a), Self::Number(b)) = (self, other) {
            return a.compare(b, cx.budget()).map(Some);
        }
        if let Self::Object(object) = self
            && let Some(order) = object.order(other, cx)?
        {
            return Ok(order);
        }
        if let Self::Object(object) = other
            && let Some(order) = object.order(self, cx)?
        {
            return Ok(order.map(Ordering::reverse));
        }
        let (a, b) = (self.described(), other.described());
        Err(Fault::wrong_type(format!("there is no order between {a} and {b}"))
            .hint("order numbers or games; for sizes, compare `len(a)` with `len(b)`"))
    }

    /// The order of `sort`, which also ranks text, and lists and records item by item.
    pub fn rank(&self, other: &Self, cx: &mut Context) -> Result<Ordering> {
        cx.budget().spend(cost::OPERATION.once())?;
        let (a, b) = match (self, other) {
            (Self::Truth(a), Self::Truth(b)) => return Ok(a.cmp(b)),
            (Self::Text(a), Self::Text(b)) => {
                return cx
                    .budget()
                    .spend(cost::BYTE_COMPARED.of(a.string.len()))
                    .map(|()| a.string.cmp(&b.string));
            }
            (Self::List(a), Self::List(b)) | (Self::Set(a), Self::Set(b)) => (a, b),
            (Self::Record(a), Self::Record(b)) if a.names == b.names => (&a.values, &b.values),
            _ => {
                return self.order(other, cx)?.ok_or_else(|| {
                    let (a, b) = (self.brief(cx), other.brief(cx));
                    Fault::new(format!(
                        "{a} and {b} cannot be put in order, since neither is greater"
                    ))
                    .hint("games are only partly ordered: use `compare(g, h)`")
                });
            }
        };
        for (a, b) in a.iter().zip(b.iter()) {
            match a.rank(b, cx)? {
                Ordering::Equal => {}
                unequal => return Ok(unequal),
            }
        }
        Ok(a.len().cmp(&b.len()))
    }

    /// Whether `==` between this and `other` is sure to say the same as their [`Key`]s do.
    pub fn has_plain_shape_of(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Truth(_), Self::Truth(_)) | (Self::Number(_), Self::Number(_)) => true,
            (Self::Text(a), Self::Text(b)) => a.vocabulary.is_none() && b.vocabulary.is_none(),
            (Self::List(a), Self::List(b)) | (Self::Set(a), Self::Set(b)) => {
                a.iter().all(|item| item.has_plain_shape_of(b.first().unwrap_or(&Self::integer(0))))
            }
            (Self::Record(a), Self::Record(b)) => {
                a.names == b.names
                    && a.values.iter().zip(b.values.iter()).all(|(a, b)| a.has_plain_shape_of(b))
            }
            (Self::Object(a), Self::Object(b)) => {
                a.kind_name() == b.kind_name() && a.key_settles_equality()
            }
            _ => false,
        }
    }

    /// `item in self`.
    pub fn contains(&self, item: &Self, cx: &mut Context) -> Result<bool> {
        if let Self::Object(object) = self
            && let Some(found) = object.contains(item, cx)?
        {
            return Ok(found);
        }
        let Some(items) = self.as_items() else {
            let (item, whole) = (item.described(), self.described());
            return Err(Fault::wrong_type(format!("`in` cannot look for {item} in {whole}"))
                .hint("its right side is a list, a set or a code"));
        };
        for candidate in items {
            if item.equals(candidate, cx)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Goes on past the first difference, so that a clash of kinds is found wherever it is.
fn all_equal<'a>(
    mut pairs: impl Iterator<Item = (&'a Value, &'a Value)>,
    cx: &mut Context,
) -> Result<bool> {
    pairs.try_fold(true, |so_far, (a, b)| Ok(a.equals(b, cx)? && so_far))
}

/// A misspelt verdict would make `!=` true for the wrong reason.
fn check_verdict(verdict: &Text, other: &Text) -> Result<()> {
    let Some(vocabulary) = verdict.vocabulary else { return Ok(()) };
    let symbols = || vocabulary.verdicts.iter().map(|&(symbol, _)| symbol);
    if symbols().any(|symbol| symbol == other.string) {
        return Ok(());
    }
    let typed: String = other.string.chars().take(60).collect();
    let choices: Vec<String> = symbols().map(|symbol| format!("\"{symbol}\"")).collect();
    Err(Fault::wrong_type(format!("\"{typed}\" is not {}", vocabulary.name))
        .hint(format!("compare with one of {}", choices.join(", "))))
}

fn incomparable(a: &Value, b: &Value) -> Fault {
    let hint = match (a, b) {
        (Value::Record(_), Value::Record(_)) => {
            return Fault::wrong_type("these records have different fields")
                .hint("compare the fields that they share, one by one");
        }
        (Value::List(_), Value::Set(_)) | (Value::Set(_), Value::List(_)) => {
            "`set(list)` makes a set, and `sort(set)` a list"
        }
        _ if a.kind() == b.kind() => "compare something that they compute, such as their values",
        _ => "compare like with like: ask each side for a number, such as its `.size` or `.value`",
    };
    Fault::wrong_type(format!("{} cannot be compared with {}", a.described(), b.described()))
        .hint(hint)
}

/// A value as the key of a table. Keys are equal when no function could tell the values apart.
#[derive(Clone)]
pub struct Key {
    pub value: Value,
    hash: u64,
}

impl Key {
    pub fn new(value: Value, budget: &Budget) -> Result<Self> {
        budget.spend(cost::OPERATION.once())?;
        let hash = match &value {
            Value::List(items) => hash_of_items(items, budget)?,
            other => hash_of(std::slice::from_ref(other), budget)?,
        };
        Ok(Self { hash, value })
    }
}

pub(super) fn hash_of(values: &[Value], budget: &Budget) -> Result<u64> {
    let mut hasher = FxHasher::default();
    for value in values {
        match value.as_word() {
            Some(word) => word.hash(&mut hasher),
            None => hash_of_other(value, budget)?.hash(&mut hasher),
        }
    }
    Ok(hasher.finish())
}

pub(super) fn hash_of_items(items: &[Value], budget: &Budget) -> Result<u64> {
    budget.spend(cost::OPERATION.once() + cost::SCAN.of(items.len()))?;
    Ok(hash_of(items, budget)? ^ items.len() as u64)
}

#[inline(never)]
fn hash_of_other(value: &Value, budget: &Budget) -> Result<u64> {
    let mut hasher = FxHasher::default();
    let mut mix = |part: &dyn Fn(&mut FxHasher), words: u64| {
        part(&mut hasher);
        budget.spend(cost::OPERATION.once() + cost::SCAN.of(words))
    };
    match value {
        Value::List(items) | Value::Set(items) => return hash_of_items(items, budget),
        Value::Record(record) => return hash_of_items(&record.values, budget),
        Value::Truth(truth) => mix(&|h| truth.hash(h), 0),
        Value::Number(number) => mix(&|h| number.hash(h), number.words()),
        Value::Text(text) => mix(&|h| text.string.hash(h), text.string.len() as u64 / 8),
        Value::Function(closure) => {
            let (code, captured) = closure.identity();
            mix(&|h| code.hash(h), 0)?;
            captured.iter().try_for_each(|value| mix(&|h| value.identity().hash(h), 0))
        }
        Value::Object(object) => match object.key() {
            Some(key) => mix(&|h| key.hash(h), 16 + key.len() as u64),
            None => mix(&|h| Rc::as_ptr(object).cast::<()>().hash(h), 0),
        },
    }?;
    Ok(hasher.finish())
}

/// Whether no function could tell the two apart.
pub(super) fn all_same(a: &[Value], b: &[Value]) -> bool {
    let is_same = |(a, b): (&Value, &Value)| match (a.as_word(), b.as_word()) {
        (Some(a), Some(b)) => a == b,
        _ => same(a, b),
    };
    a.len() == b.len() && a.iter().zip(b).all(is_same)
}

pub(super) fn same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Truth(a), Value::Truth(b)) => a == b,
        (Value::Number(a), Value::Number(b)) => a == b,
        (Value::Text(a), Value::Text(b)) => {
            a.string == b.string && a.vocabulary.map(|v| v.name) == b.vocabulary.map(|v| v.name)
        }
        (Value::List(a), Value::List(b)) | (Value::Set(a), Value::Set(b)) => {
            Rc::ptr_eq(a, b) || all_same(a, b)
        }
        (Value::Record(a), Value::Record(b)) => {
            a.names == b.names && all_same(&a.values, &b.values)
        }
        (Value::Function(a), Value::Function(b)) => {
            let ((a, ours), (b, theirs)) = (a.identity(), b.identity());
            a == b && ours.iter().map(Value::identity).eq(theirs.iter().map(Value::identity))
        }
        (Value::Object(a), Value::Object(b)) => {
            let type_of = |object: &dyn super::Object| (object as &dyn std::any::Any).type_id();
            Rc::ptr_eq(a, b)
                || (type_of(&**a) == type_of(&**b)
                    && a.key().is_some_and(|key| Some(key) == b.key()))
        }
        _ => false,
    }
}

impl Hash for Key {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.hash);
    }
}

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash && same(&self.value, &other.value)
    }
}

impl Eq for Key {}
