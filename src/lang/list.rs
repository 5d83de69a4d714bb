//! Lists, which pay for their memory while they live.

use std::rc::Rc;

use super::context::Context;
use super::operand::Operand;
use super::value::Value;
use crate::budget::{Budget, LIST_LENGTH, Lease, cost};
use crate::exhibit::Exhibit;
use crate::fault::{Fault, Result};

/// How deep values may nest, so that comparing, printing and freeing them cannot overflow a stack.
const MAX_NESTING: u32 = 1_000;

/// Room for a list of unknown length to start in. It may keep half of this unused.
const SPARE_ITEMS: usize = 8;
const WORDS_PER_PAYMENT: usize = 64;

pub struct List {
    items: Vec<Value>,
    weight: u64,
    nesting: u32,
    is_data: bool,
    /// Whether no item owns anything on the heap.
    is_flat: bool,
    /// What its items hold on the heap and do not pay for.
    held_bytes: usize,
    lease: Lease,
    pub(super) shown_as: Option<Box<Show>>,
}

type Show = dyn Fn(&mut Context) -> Result<Exhibit>;

impl List {
    pub(super) fn weight(&self) -> u64 {
        self.weight
    }

    pub(super) fn nesting(&self) -> u32 {
        self.nesting
    }

    pub(super) fn is_data(&self) -> bool {
        self.is_data
    }
}

impl Drop for List {
    fn drop(&mut self) {
        // That is no work at all, where dropping each would look at it.
        if self.is_flat {
            self.items.drain(..).for_each(std::mem::forget);
        }
    }
}

impl std::ops::Deref for List {
    type Target = [Value];

    fn deref(&self) -> &[Value] {
        &self.items
    }
}

pub struct ListBuilder {
    list: List,
    budget: Budget,
    /// How many items have had their steps and their places paid for, perhaps in advance.
    paid_for: usize,
    /// How many are in the list's weight.
    counted: usize,
}

impl ListBuilder {
    /// A list that will hold `length` items, or 0 if that is not known. Too many are refused now.
    #[inline]
    pub fn new(length: u128, budget: &Budget) -> Result<Self> {
        budget.allow(&LIST_LENGTH, length)?;
        budget.afford(
            cost::PROBE.of(length).saturating_add(cost::ALLOCATION.once().into()),
            || "this list".into(),
        )?;
        let mut lease = budget.lease(128)?;
        lease.grow(length * size_of::<Value>() as u128)?;
        let items = Vec::with_capacity(if length == 0 { SPARE_ITEMS } else { length as usize });
        let list = List {
            items,
            weight: 1,
            nesting: 1,
            is_data: true,
            is_flat: true,
            held_bytes: 0,
            lease,
            shown_as: None,
        };
        Ok(Self { list, budget: budget.clone(), paid_for: length as usize, counted: 0 })
    }

    pub fn push(&mut self, item: Value) -> Result<()> {
        if !item.is_immediate() {
            let bytes = item.bytes() - size_of::<Value>();
            self.take_on(item.weight() - 1, item.nesting() + 1, item.is_data(), bytes)?;
        }
        self.list.items.push(item);
        self.settle()
    }

    /// Words are paid for many at a time, so the list must be settled before it is finished.
    #[inline(always)]
    pub(super) fn push_operand(&mut self, item: Operand) -> Result<()> {
        let Operand::Word(word) = item else { return self.push_other(item) };
        // With room assured, the value goes straight from its register to its place.
        if self.length() == self.list.items.capacity() {
            return self.push(Value::integer(word));
        }
        self.list.items.push(Value::integer(word));
        if self.length().is_multiple_of(WORDS_PER_PAYMENT) { self.settle() } else { Ok(()) }
    }

    #[inline(never)]
    fn push_other(&mut self, item: Operand) -> Result<()> {
        let Operand::List(inner) = item else { return self.push(item.into_value()) };
        self.take_on(inner.weight - 1, inner.nesting + 1, inner.is_data, 0)?;
        self.list.items.push(Value::List(inner));
        self.settle()
    }

    /// The list must have been made with room for them.
    pub(super) fn append(&mut self, items: &List) -> Result<()> {
        if items.is_flat {
            // Unlike `clone`, this keeps each value in registers.
            let copy = |item: &Value| match item.as_word() {
                Some(word) => Value::integer(word),
                None => Value::Truth(matches!(item, Value::Truth(true))),
            };
            self.list.items.extend(items.iter().map(copy));
        } else {
            let inner_weight = items.weight - 1 - items.len() as u64;
            self.take_on(inner_weight, items.nesting, items.is_data, items.held_bytes)?;
            self.list.items.extend_from_slice(items);
        }
        self.settle()
    }

    /// Counts the new items, and pays for their places.
    #[inline]
    pub(super) fn settle(&mut self) -> Result<()> {
        let length = self.length();
        let new = length - std::mem::replace(&mut self.counted, length);
        self.list.weight = self.list.weight.saturating_add(new as u64);
        self.budget.allow(&LIST_LENGTH, u128::from(self.list.weight - 1))?;
        if length <= self.paid_for {
            return Ok(());
        }
        let unpaid = length - std::mem::replace(&mut self.paid_for, length);
        self.budget.spend(cost::OPERATION.of(unpaid))?;
        self.list.lease.grow((unpaid * size_of::<Value>()) as u128)
    }

    /// Takes account of what some new items hold on the heap.
    #[inline(always)]
    fn take_on(&mut self, weight: u64, nesting: u32, is_data: bool, bytes: usize) -> Result<()> {
        let list = &mut self.list;
        list.is_flat = false;
        list.weight = list.weight.saturating_add(weight);
        list.nesting = list.nesting.max(nesting);
        list.is_data &= is_data;
        list.held_bytes += bytes;
        check_nesting(list.nesting)?;
        list.lease.grow(bytes as u128)
    }

    fn length(&self) -> usize {
        self.list.items.len()
    }

    /// Gives the list its own exhibit, for when it is the whole of a bare expression.
    #[must_use]
    pub fn shown_as(mut self, show: impl Fn(&mut Context) -> Result<Exhibit> + 'static) -> Self {
        self.list.shown_as = Some(Box::new(show));
        self
    }

    #[inline]
    pub fn finish(mut self) -> Rc<List> {
        debug_assert_eq!(self.counted, self.length());
        if self.list.items.capacity() - self.length() > SPARE_ITEMS / 2 {
            self.list.items.shrink_to_fit();
        }
        Rc::new(self.list)
    }

    pub fn collect(items: impl IntoIterator<Item = Value>, budget: &Budget) -> Result<Rc<List>> {
        let mut items = items.into_iter();
        let mut builder = Self::new(items.size_hint().0 as u128, budget)?;
        items.try_for_each(|item| builder.push(item))?;
        Ok(builder.finish())
    }
}

#[inline]
pub(super) fn check_nesting(nesting: u32) -> Result<()> {
    if nesting <= MAX_NESTING {
        return Ok(());
    }
    Err(Fault::limit("this value is past the nesting limit of 1,000 levels")
        .hint("the limit is fixed: keep the data in a flatter list"))
}
