//! Remembers the calls of named functions, where that can pay.
//!
//! A call is remembered if it was costly. Lesser calls pool their effort, and one is remembered each
//! time that the pool is full. If such a sample is ever asked for again, the function's calls do
//! repeat, and that makes room for several more. So a call that is made again costs at most a constant,
//! and a million calls that never repeat take little memory.

use std::num::NonZeroU32;

use super::call::closure_of;
use super::compare::{self, all_same, hash_of, hash_of_items};
use super::context::{Context, VISITS_PER_STEP};
use super::operand::Operand;
use super::outcome::Outcome;
use super::quantifiers::Sightings;
use super::value::Closure;
use crate::budget::{Budget, cost};

/// The effort that earns one entry, in visits of the tree.
pub(super) const ENTRY_EFFORT: u64 = 3_000;
/// A step of a built-in's work is far more effort than a visit, so that little of it is done twice.
const STEP_EFFORT: u64 = 64;
/// A call of this many steps or fewer is made again about as quickly as it is looked up.
const SLIGHT_STEPS: u64 = 6;
const LOOKUP_VISITS: u64 = 2;
/// How many more entries an entry makes room for, when it is first found.
const ROOM_PER_HIT: u64 = 4;
/// An entry and its places in the index, and the slack of a table that grows by doubling.
const ENTRY_BYTES: usize = 48;
/// So that an entry's number and its place both fit 32 bits.
const MAX_ENTRIES: usize = 1 << 30;

/// One function's calls.
#[derive(Default)]
pub(super) struct Table {
    /// By hash, with linear probing. At least half are empty.
    index: Vec<Option<Listing>>,
    pub(super) entries: Vec<Entry>,
    /// Each call's arguments, and then its result.
    values: Vec<Operand>,
    /// Most calls of one function see the same quantifiers, so they share these.
    sightings: Vec<Sightings>,
    pooled_effort: u64,
    room: u64,
    /// The entry that was found last, and how far it lay from the one before.
    last_found: usize,
    stride: usize,
}

/// With the hash here, a call that is not remembered waits for memory only once.
#[derive(Clone, Copy)]
struct Listing {
    hash: NonZeroU32,
    entry: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    sightings: u32,
    was_found: bool,
}

impl Table {
    pub(super) fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    /// The places in the index where an entry with this hash may be, in order.
    #[inline(always)]
    fn places(&self, hash: NonZeroU32) -> impl Iterator<Item = usize> + use<> {
        let mask = self.index.len() - 1;
        (hash.get() as usize..).map(move |place| place & mask)
    }

    /// The call's result and its quantifiers, if it is remembered.
    #[inline(always)]
    fn recall(
        &mut self,
        arguments: &[Operand],
        budget: &Budget,
    ) -> Outcome<Option<(&Operand, &Sightings)>> {
        // A loop often goes through the entries at an even pace, and the index is slow to reach.
        let mut at = self.last_found.wrapping_add(self.stride);
        let guess = self.call(at, arguments.len());
        if !guess.is_some_and(|known| starts_with_words(known, arguments)) {
            let Some(found) = self.find(arguments, budget)? else { return Ok(None) };
            (at, self.stride) = (found, found.wrapping_sub(self.last_found));
        }
        self.last_found = at;
        let entry = &mut self.entries[at];
        if !entry.was_found {
            entry.was_found = true;
            self.room += ROOM_PER_HIT;
        }
        let sightings = &self.sightings[entry.sightings as usize];
        Ok(self.call(at, arguments.len()).map(|call| (&call[arguments.len()], sightings)))
    }

    #[inline(never)]
    fn find(&self, arguments: &[Operand], budget: &Budget) -> Outcome<Option<usize>> {
        let hash = hash(arguments, budget)?;
        for place in self.places(hash) {
            let Some(listing) = self.index[place] else { break };
            let at = listing.entry as usize;
            if listing.hash == hash
                && self.call(at, arguments.len()).is_some_and(|known| starts_with(known, arguments))
            {
                return Ok(Some(at));
            }
        }
        Ok(None)
    }

    /// An entry's `count` arguments, and then its result.
    #[inline(always)]
    fn call(&self, at: usize, count: usize) -> Option<&[Operand]> {
        self.values.get(at.checked_mul(count + 1)?..)?.get(..=count)
    }

    fn add(&mut self, hash: NonZeroU32, entry: Entry) {
        if 2 * self.entries.len() >= self.index.len() {
            let larger = vec![None; (2 * self.index.len()).max(8)];
            let listings = std::mem::replace(&mut self.index, larger).into_iter().flatten();
            listings.for_each(|listing| self.list(listing));
        }
        self.list(Listing { hash, entry: self.entries.len() as u32 });
        self.entries.push(entry);
    }

    fn list(&mut self, listing: Listing) {
        let free = self.places(listing.hash).find(|&place| self.index[place].is_none());
        self.index[free.unwrap_or_default()] = Some(listing);
    }

    #[inline(always)]
    fn admits(&mut self, result: &Operand, visits: u64, other_steps: u64) -> bool {
        if result.is_immediate() && visits / VISITS_PER_STEP + other_steps <= SLIGHT_STEPS {
            return false;
        }
        // An object keeps the answers that it has found, and a function is known by the addresses of
        // its values, so neither is as good when it is made again.
        if !result.is_immediate() && !result.value().is_data() {
            return true;
        }
        if self.room > 0 {
            self.room -= 1;
            return true;
        }
        // The lists and calls that go with the visits are as cheap to do again as they are.
        let effort =
            other_steps.saturating_sub(visits).saturating_mul(STEP_EFFORT).saturating_add(visits);
        self.pooled_effort = self.pooled_effort.saturating_add(effort);
        let is_earned = self.pooled_effort >= ENTRY_EFFORT;
        if is_earned {
            self.pooled_effort = 0;
        }
        is_earned
    }
}

impl Context {
    /// Calls the scope's definition number `global`, on the arguments from `frame` up.
    #[inline(always)]
    pub(super) fn recall_or_run(&mut self, global: usize, frame: usize) -> Outcome<Operand> {
        if self.is_deep() {
            self.catch_up(global)?;
        }
        let table = &mut self.tables[global];
        if !table.is_empty() {
            self.visits = self.visits.wrapping_add(LOOKUP_VISITS);
            if let Some((result, sightings)) = table.recall(&self.locals[frame..], &self.budget)? {
                self.quantifiers.recall(sightings);
                return Ok(result.clone());
            }
        }
        self.run_and_weigh(global, frame)
    }

    #[inline(never)]
    fn run_and_weigh(&mut self, global: usize, frame: usize) -> Outcome<Operand> {
        let closure = closure_of(self.global_in_place(global)?)?;
        let Closure::Named { lambda, .. } = &*closure else {
            unreachable!("only these have tables")
        };
        let (visits_before, steps_before) = (self.visits, self.other_steps());
        let outer = self.quantifiers.begin();
        let result = self.run(lambda, frame).and_then(
            #[inline(always)]
            |result| {
                let visits = self.visits - visits_before;
                let other_steps = self.other_steps().wrapping_sub(steps_before);
                match self.tables[global].admits(&result, visits, other_steps) {
                    true => self.remember(global, frame, result),
                    false => Ok(result),
                }
            },
        );
        self.quantifiers.merge(outer);
        result
    }

    #[inline(never)]
    fn remember(&mut self, global: usize, frame: usize, result: Operand) -> Outcome<Operand> {
        let (table, arguments) = (&mut self.tables[global], &self.locals[frame..]);
        if table.entries.len() >= MAX_ENTRIES {
            return Ok(result);
        }
        let mut bytes = ENTRY_BYTES;
        for operand in arguments.iter().chain([&result]) {
            bytes += size_of::<Operand>();
            if let Operand::Other(value) = operand {
                bytes += 16 + value.bytes();
            }
        }
        let seen = self.quantifiers.current();
        let recent = table.sightings.iter().rev().take(4).position(|known| **known == *seen);
        if recent.is_none() {
            bytes += size_of::<Sightings>() + size_of_val(seen);
            table.sightings.push(seen.into());
        }
        self.memo_lease.grow(bytes as u128)?;
        self.budget.spend(cost::LOOKUP.once())?;

        let hash = hash(arguments, &self.budget)?;
        let sightings = (table.sightings.len() - 1 - recent.unwrap_or(0)) as u32;
        table.add(hash, Entry { sightings, was_found: false });
        table.values.extend_from_slice(arguments);
        table.values.push(result.clone());
        Ok(result)
    }
}

#[inline(always)]
fn hash(arguments: &[Operand], budget: &Budget) -> Outcome<NonZeroU32> {
    const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;
    let mut hash = 0u64;
    for argument in arguments {
        let word = match argument {
            Operand::Word(word) => *word as u64,
            other => hash_of_other(other, budget)?,
        };
        hash = (hash ^ word).wrapping_mul(MIXER);
        hash ^= hash >> 32;
    }
    Ok(NonZeroU32::new((hash.wrapping_mul(MIXER) >> 32) as u32).unwrap_or(NonZeroU32::MIN))
}

#[inline(never)]
fn hash_of_other(argument: &Operand, budget: &Budget) -> Outcome<u64> {
    Ok(match argument {
        Operand::List(items) => hash_of_items(items, budget)?,
        _ => hash_of(std::slice::from_ref(&argument.value()), budget)?,
    })
}

#[inline(always)]
fn starts_with(known: &[Operand], arguments: &[Operand]) -> bool {
    for pair in known.iter().zip(arguments) {
        let is_same = match pair {
            (Operand::Word(a), Operand::Word(b)) => a == b,
            (Operand::List(a), Operand::List(b)) => all_same(a, b),
            (a, b) => same_as_values(a, b),
        };
        if !is_same {
            return false;
        }
    }
    true
}

#[inline(always)]
fn starts_with_words(known: &[Operand], arguments: &[Operand]) -> bool {
    let is_same = |pair| matches!(pair, (&Operand::Word(a), &Operand::Word(b)) if a == b);
    known.iter().zip(arguments).all(is_same)
}

#[inline(never)]
fn same_as_values(a: &Operand, b: &Operand) -> bool {
    compare::same(&a.value(), &b.value())
}
