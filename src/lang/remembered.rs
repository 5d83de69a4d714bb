//! The calls of one function that are remembered, by their arguments.

use std::num::NonZeroU32;
use std::rc::Rc;

use super::key::{all_same, hash_of, hash_of_items, same};
use super::operand::Operand;
use super::outcome::Outcome;
use super::packed::Packed;
use crate::budget::Budget;

/// So that an entry's number and its place both fit 32 bits.
const MAX_ENTRIES: usize = 1 << 30;
const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;

#[derive(Default)]
pub(super) struct Calls {
    /// By hash, with linear probing. At least half are empty.
    index: Vec<Option<Listing>>,
    pub(super) entries: Vec<Entry>,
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

pub(super) struct Entry {
    arguments: Arguments,
    pub result: Operand,
    pub sightings: u32,
    pub was_found: bool,
}

enum Arguments {
    Packed(Packed),
    Whole(Box<[Operand]>),
}

impl Entry {
    #[inline(always)]
    fn is_of(&self, packed: Packed) -> bool {
        matches!(self.arguments, Arguments::Packed(known) if known == packed)
    }
}

impl Calls {
    pub(super) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub(super) fn is_full(&self) -> bool {
        self.entries.len() >= MAX_ENTRIES
    }

    /// There must be some entry.
    #[inline(always)]
    pub(super) fn find(
        &mut self,
        arguments: &[Operand],
        budget: &Budget,
    ) -> Outcome<Option<&mut Entry>> {
        // A loop often goes through the entries at an even pace, and the index is slow to reach.
        let guess = self.last_found.wrapping_add(self.stride);
        let found = match Packed::of_operands(arguments) {
            Some(packed) if self.entries.get(guess).is_some_and(|it| it.is_of(packed)) => {
                Some(guess)
            }
            Some(packed) => self.search(hash_of_packed(packed), |entry| entry.is_of(packed)),
            None => self.search_whole(arguments, budget)?,
        };
        let Some(at) = found else { return Ok(None) };
        (self.last_found, self.stride) = (at, at.wrapping_sub(self.last_found));
        Ok(self.entries.get_mut(at))
    }

    #[inline(never)]
    fn search_whole(&self, arguments: &[Operand], budget: &Budget) -> Outcome<Option<usize>> {
        Ok(self.search(hash_of_whole(arguments, budget)?, |entry| match &entry.arguments {
            Arguments::Whole(known) => known.iter().zip(arguments).all(is_same),
            Arguments::Packed(_) => false,
        }))
    }

    #[inline(always)]
    fn search(&self, hash: NonZeroU32, is_wanted: impl Fn(&Entry) -> bool) -> Option<usize> {
        for place in self.places(hash) {
            let listing = self.index[place]?;
            if listing.hash == hash && is_wanted(&self.entries[listing.entry as usize]) {
                return Some(listing.entry as usize);
            }
        }
        None
    }

    /// The places in the index where an entry with this hash may be, in order.
    #[inline(always)]
    fn places(&self, hash: NonZeroU32) -> impl Iterator<Item = usize> + use<> {
        let mask = self.index.len() - 1;
        (hash.get() as usize..).map(move |place| place & mask)
    }

    pub(super) fn add(
        &mut self,
        arguments: &[Operand],
        result: Operand,
        sightings: u32,
        budget: &Budget,
    ) -> Outcome<()> {
        let (hash, arguments) = match Packed::of_operands(arguments) {
            Some(packed) => (hash_of_packed(packed), Arguments::Packed(packed)),
            None => (hash_of_whole(arguments, budget)?, Arguments::Whole(arguments.into())),
        };
        if 2 * self.entries.len() >= self.index.len() {
            let larger = vec![None; (2 * self.index.len()).max(8)];
            let listings = std::mem::replace(&mut self.index, larger).into_iter().flatten();
            listings.for_each(|listing| self.list(listing));
        }
        self.list(Listing { hash, entry: self.entries.len() as u32 });
        self.entries.push(Entry { arguments, result, sightings, was_found: false });
        Ok(())
    }

    fn list(&mut self, listing: Listing) {
        let free = self.places(listing.hash).find(|&place| self.index[place].is_none());
        self.index[free.unwrap_or_default()] = Some(listing);
    }
}

#[inline(always)]
fn hash_of_packed(packed: Packed) -> NonZeroU32 {
    finished(mixed(packed.high.wrapping_mul(MIXER), packed.low))
}

fn hash_of_whole(arguments: &[Operand], budget: &Budget) -> Outcome<NonZeroU32> {
    let mut hash = 0;
    for argument in arguments {
        let word = match argument {
            Operand::Word(word) => *word as u64,
            Operand::List(items) => hash_of_items(items, budget)?,
            other => hash_of(std::slice::from_ref(&other.value()), budget)?,
        };
        hash = mixed(hash, word);
    }
    Ok(finished(hash))
}

#[inline(always)]
fn mixed(hash: u64, word: u64) -> u64 {
    let product = (hash ^ word).wrapping_mul(MIXER);
    product ^ product >> 32
}

#[inline(always)]
fn finished(hash: u64) -> NonZeroU32 {
    NonZeroU32::new((hash.wrapping_mul(MIXER) >> 32) as u32).unwrap_or(NonZeroU32::MIN)
}

#[inline(always)]
fn is_same(pair: (&Operand, &Operand)) -> bool {
    match pair {
        (Operand::Word(a), Operand::Word(b)) => a == b,
        (Operand::List(a), Operand::List(b)) => Rc::ptr_eq(a, b) || all_same(a, b),
        (a, b) => same(&a.value(), &b.value()),
    }
}
