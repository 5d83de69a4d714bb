//! Remembers the calls of named functions, where that can pay.
//!
//! A call is remembered if it was costly. Lesser calls pool their effort, and one is remembered each
//! time that the pool is full. If such a sample is ever asked for again, the function's calls do
//! repeat, and that makes room for several more. So a call that is made again costs at most a constant,
//! and a million calls that never repeat take little memory.
//!
//! A call that is costly only for making a long list, such as a position's moves, is just noted. Its
//! list is kept if the call is made a second time.

use std::rc::Rc;

use super::call::closure_of;
use super::context::{Context, VISITS_PER_STEP};
use super::operand::Operand;
use super::outcome::Outcome;
use super::quantifiers::Sightings;
use super::remembered::Calls;
use super::value::Closure;
use crate::budget::cost;

/// The effort that earns one entry, in visits of the tree.
pub(super) const ENTRY_EFFORT: u64 = 3_000;
/// And the effort that earns room for each item of a new list, which may be as quick to make again.
const ITEM_EFFORT: u64 = 128;
/// A step of a built-in's work is far more effort than a visit, so that little of it is done twice.
const STEP_EFFORT: u64 = 64;
/// A call of this many steps or fewer is made again about as quickly as it is looked up.
const SLIGHT_STEPS: u64 = 6;
const LOOKUP_VISITS: u64 = 2;
/// How many more entries an entry makes room for, when it is first found.
const ROOM_PER_HIT: u64 = 4;
/// An entry and its places in the index, and the slack of a table that grows by doubling.
const ENTRY_BYTES: usize = 64;

/// One function's calls.
#[derive(Default)]
pub(super) struct Table {
    pub(super) calls: Calls,
    /// With blanks for their results.
    noted: Calls,
    /// Most calls of one function see the same quantifiers, so they share these.
    sightings: Vec<Sightings>,
    pooled_effort: u64,
    room: u64,
}

enum Worth {
    Nothing,
    Noting,
    Remembering,
}

impl Table {
    #[inline(always)]
    fn weigh(&mut self, result: &Operand, visits: u64, other_steps: u64) -> Worth {
        if result.is_immediate() && visits / VISITS_PER_STEP + other_steps <= SLIGHT_STEPS {
            return Worth::Nothing;
        }
        // An object keeps the answers that it has found, and a function is known by the addresses of
        // its values, so neither is as good when it is made again.
        if !result.is_immediate() && !result.value().is_data() {
            return Worth::Remembering;
        }
        if self.room > 0 {
            self.room -= 1;
            return Worth::Remembering;
        }
        // The lists and calls that go with the visits are as cheap to do again as they are.
        let effort =
            other_steps.saturating_sub(visits).saturating_mul(STEP_EFFORT).saturating_add(visits);
        let new_items = match result {
            Operand::List(items) if Rc::strong_count(items) == 1 => items.weight(),
            _ => 0,
        };
        let price = ENTRY_EFFORT + ITEM_EFFORT * new_items;
        if (ENTRY_EFFORT..price).contains(&effort) {
            return Worth::Noting;
        }
        self.pooled_effort = self.pooled_effort.saturating_add(effort);
        if self.pooled_effort < price {
            return Worth::Nothing;
        }
        self.pooled_effort = 0;
        Worth::Remembering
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
        if !table.calls.is_empty() {
            self.visits = self.visits.wrapping_add(LOOKUP_VISITS);
            if let Some(entry) = table.calls.find(&self.locals[frame..], &self.budget)? {
                if !entry.was_found {
                    entry.was_found = true;
                    table.room += ROOM_PER_HIT;
                }
                self.quantifiers.recall(&table.sightings[entry.sightings as usize]);
                return Ok(entry.result.clone());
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
        if let Some(word) = self.run_if_slight(lambda, SLIGHT_STEPS * VISITS_PER_STEP) {
            return Ok(Operand::Word(word));
        }
        let (visits_before, steps_before) = (self.visits, self.other_steps());
        let outer = self.quantifiers.begin();
        let result = self.run(lambda, frame).and_then(
            #[inline(always)]
            |result| {
                let visits = self.visits - visits_before;
                let other_steps = self.other_steps().wrapping_sub(steps_before);
                match self.tables[global].weigh(&result, visits, other_steps) {
                    Worth::Nothing => Ok(result),
                    Worth::Noting => self.note(global, frame, result),
                    Worth::Remembering => self.remember(global, frame, result),
                }
            },
        );
        self.quantifiers.merge(outer);
        result
    }

    #[inline(never)]
    fn note(&mut self, global: usize, frame: usize, result: Operand) -> Outcome<Operand> {
        let (table, arguments) = (&mut self.tables[global], &self.locals[frame..]);
        if table.noted.is_full()
            || !table.noted.is_empty() && table.noted.find(arguments, &self.budget)?.is_some()
        {
            table.room += ROOM_PER_HIT;
            return self.remember(global, frame, result);
        }
        self.memo_lease.grow(entry_bytes(arguments, &Operand::False) as u128)?;
        table.noted.add(arguments, Operand::False, 0, &self.budget)?;
        Ok(result)
    }

    #[inline(never)]
    fn remember(&mut self, global: usize, frame: usize, result: Operand) -> Outcome<Operand> {
        let (table, arguments) = (&mut self.tables[global], &self.locals[frame..]);
        if table.calls.is_full() {
            return Ok(result);
        }
        let mut bytes = entry_bytes(arguments, &result);
        let seen = self.quantifiers.current();
        let recent = table.sightings.iter().rev().take(4).position(|known| **known == *seen);
        if recent.is_none() {
            bytes += size_of::<Sightings>() + size_of_val(seen);
            table.sightings.push(seen.into());
        }
        self.memo_lease.grow(bytes as u128)?;
        self.budget.spend(cost::LOOKUP.once())?;

        let sightings = (table.sightings.len() - 1 - recent.unwrap_or(0)) as u32;
        table.calls.add(arguments, result.clone(), sightings, &self.budget)?;
        Ok(result)
    }
}

fn entry_bytes(arguments: &[Operand], result: &Operand) -> usize {
    let bytes = |operand: &Operand| match operand {
        Operand::Other(value) => size_of::<Operand>() + 16 + value.bytes(),
        _ => size_of::<Operand>(),
    };
    ENTRY_BYTES + arguments.iter().chain([result]).map(bytes).sum::<usize>()
}
