//! Sums of rows, filed in drawers by their pattern on a block of coins.

use std::ops::Range;

/// How many sums are weighed together.
const HANDFUL: usize = 16;

pub struct Block {
    shift: usize,
    mask: usize,
    /// Where the drawer of each pattern starts, and where the last ends.
    starts: Vec<u32>,
}

impl Block {
    /// With a drawer for each pattern of `width` bits, counted from `shift` up.
    pub fn new(sums: &[u64], shift: usize, width: usize) -> Self {
        let mask = (1 << width) - 1;
        let mut starts = vec![0; mask + 2];
        let counts = &mut starts[1..][..=mask];
        for &sum in sums {
            let count: &mut u32 = &mut counts[(sum >> shift) as usize & mask];
            *count = count.wrapping_add(1);
        }
        for at in 1..starts.len() {
            starts[at] += starts[at - 1];
        }
        Self { shift, mask, starts }
    }

    #[inline]
    fn pattern(&self, sum: u64) -> usize {
        (sum >> self.shift) as usize & self.mask
    }

    pub fn fullest(&self) -> usize {
        self.starts.windows(2).map(|ends| ends[1] - ends[0]).max().unwrap_or(0) as usize
    }
}

/// The drawers of one block, one after another, as they fill.
pub struct Cabinet<'a> {
    block: &'a Block,
    sums: &'a [u64],
    /// How many of the sums have been filed.
    count: usize,
    ends: Vec<u32>,
    /// With room for a handful past the end.
    filed: Vec<u64>,
    /// For each that is filed, its place among the sums.
    places: Vec<u16>,
}

impl<'a> Cabinet<'a> {
    /// There must be no more `sums` than a `u16` can number.
    pub fn new(block: &'a Block, sums: &'a [u64]) -> Self {
        let (filed, places) = (vec![0; sums.len() + HANDFUL], vec![0; sums.len()]);
        Self { block, sums, count: 0, ends: block.starts.clone(), filed, places }
    }

    pub fn file_up_to(&mut self, count: u128) {
        let count = count.min(self.sums.len() as u128) as usize;
        let first = std::mem::replace(&mut self.count, count);
        let Block { shift, mask, .. } = *self.block;
        let (ends, filed, places) = (&mut *self.ends, &mut *self.filed, &mut *self.places);
        for (&sum, place) in self.sums[first..count].iter().zip(first..count) {
            let end = &mut ends[(sum >> shift) as usize & mask];
            let at = std::mem::replace(end, end.wrapping_add(1)) as usize;
            (filed[at], places[at]) = (sum, place as u16);
        }
    }

    /// The places of the sums in this one's drawer that differ from it on at most `most` coins.
    pub fn near(&self, sum: u64, most: u32) -> impl Iterator<Item = u16> {
        let is_near = move |&at: &usize| (self.filed[at] ^ sum).count_ones() <= most;
        self.drawer(sum).filter(is_near).map(|at| self.places[at])
    }

    /// How many of the `rows`, each added to `offset`, surely have none [`Self::near`].
    #[inline(always)]
    pub fn leading_without_any(&self, offset: u64, rows: &[u64], most: u32) -> usize {
        for (count, row) in rows.iter().enumerate() {
            let (sum, Range { mut start, end }) = (offset ^ row, self.drawer(offset ^ row));
            // Whole handfuls run past the drawer's end, but they spare a branch for each sum.
            loop {
                let handful = &self.filed[start..start + HANDFUL];
                let mut shortfall = 0;
                for at in 0..HANDFUL {
                    let heads = u64::from((handful[at] ^ sum).count_ones());
                    shortfall |= heads.wrapping_sub(u64::from(most) + 1);
                }
                if shortfall >> 63 == 1 {
                    return count;
                }
                start += HANDFUL;
                if start >= end {
                    break;
                }
            }
        }
        rows.len()
    }

    #[inline(always)]
    fn drawer(&self, sum: u64) -> Range<usize> {
        let pattern = self.block.pattern(sum);
        self.block.starts[pattern] as usize..self.ends[pattern] as usize
    }
}
