//! Equality and order. Values of different kinds are never merely unequal: comparing them is an
//! error, so that a mistyped assertion cannot pass.

use std::cmp::Ordering;

use super::context::Context;
use super::value::{Text, Value};
use crate::budget::cost;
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

    /// Whether `==` between this and `other` is sure to say the same as their [`super::Key`]s do.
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
