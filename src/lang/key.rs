//! Values as the keys of tables, which are the same when no function could tell them apart.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use rustc_hash::FxHasher;

use super::packed::Packed;
use super::value::Value;
use crate::budget::{Budget, cost};
use crate::fault::Result;

#[derive(Clone)]
pub struct Key {
    pub value: Value,
    /// An odd one is the whole value, packed, so that comparing need not wait to fetch a list.
    hash: u64,
}

impl Key {
    pub fn new(value: Value, budget: &Budget) -> Result<Self> {
        budget.spend(cost::OPERATION.once())?;
        let hash = match Packed::of(&value) {
            Some(Packed { high: 0, low }) if low >> 63 == 0 => {
                value.as_items().map_or(Ok(()), |items| pay_to_hash(items, budget))?;
                low << 1 | 1
            }
            _ => hash_of(std::slice::from_ref(&value), budget)? << 1,
        };
        Ok(Self { value, hash })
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
    pay_to_hash(items, budget)?;
    Ok(hash_of(items, budget)? ^ items.len() as u64)
}

fn pay_to_hash(items: &[Value], budget: &Budget) -> Result<()> {
    budget.spend(cost::OPERATION.once() + cost::SCAN.of(items.len()))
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
        self.hash == other.hash && (self.hash & 1 == 1 || same(&self.value, &other.value))
    }
}

impl Eq for Key {}
