//! Notes each `all` and `any` that runs, so that a check which looked at nothing can be warned of.

use crate::source::Span;

/// Where a quantifier stands, and whether it ever had an item to look at.
pub(super) type Sighting = (Span, bool);

/// The quantifiers that ran for a result. They are kept with it, for each assertion that comes to
/// rely on it.
pub(super) type Sightings = Box<[Sighting]>;

/// A stack of lists, one for each piece of work that is being watched. Each is in order of place.
#[derive(Default)]
pub(super) struct Quantifiers {
    seen: Vec<Sighting>,
    /// Where the innermost list starts.
    start: usize,
}

/// The list to go back to.
pub(super) struct Outer(usize);

impl Quantifiers {
    #[inline]
    pub(super) fn begin(&mut self) -> Outer {
        Outer(std::mem::replace(&mut self.start, self.seen.len()))
    }

    pub(super) fn current(&self) -> &[Sighting] {
        &self.seen[self.start..]
    }

    /// Ends the innermost list, and gives it.
    pub(super) fn end(&mut self, outer: Outer) -> Sightings {
        self.seen.drain(std::mem::replace(&mut self.start, outer.0)..).collect()
    }

    /// Ends the innermost list, and counts it as part of the one around it.
    #[inline(always)]
    pub(super) fn merge(&mut self, outer: Outer) {
        if self.seen.len() == self.start {
            self.start = outer.0;
        } else {
            self.merge_some(outer);
        }
    }

    fn merge_some(&mut self, outer: Outer) {
        let inner = self.end(outer);
        self.recall(&inner);
    }

    /// Counts the quantifiers behind a stored result as having run again.
    #[inline]
    pub(super) fn recall(&mut self, sightings: &[Sighting]) {
        if !sightings.is_empty() {
            self.recall_some(sightings);
        }
    }

    #[inline(never)]
    fn recall_some(&mut self, sightings: &[Sighting]) {
        // In a recursion, each call brings the same quantifiers as the last.
        let is_known = |(known, new): (&Sighting, &Sighting)| known.0 == new.0 && known.1 >= new.1;
        let known = self.current();
        if known.len() < sightings.len() || !known.iter().zip(sightings).all(is_known) {
            sightings.iter().for_each(|&(span, had_items)| self.note(span, had_items));
        }
    }

    pub(super) fn note(&mut self, span: Span, had_items: bool) {
        match self.current().binary_search_by_key(&span, |&(known, _)| known) {
            Ok(at) => self.seen[self.start + at].1 |= had_items,
            Err(at) => self.seen.insert(self.start + at, (span, had_items)),
        }
    }
}
