//! Finding the very light sums of some number of rows, without weighing them all.
//!
//! Cut some coins into more blocks than a wanted sum has heads. Then it has no head in one of the
//! blocks, so there the sum of its lower rows equals that of its upper rows. For each block in turn
//! the lower sums are filed by their pattern, and each upper sum opens only its own drawer.
//!
//! An odd number of rows cannot be split evenly. But most of them lie in one half of the rows, so two
//! sweeps, one from each end, need file only the sums of that half.

use super::drawers::{Block, Cabinet};
use crate::budget::cost::Cost;
use crate::parallel;
use crate::solver::codes::Row;
use crate::solver::codes::counting::binomial;
use crate::solver::codes::kernel::Kernel;

/// Filing one lower sum under one block.
const FILING: Cost = Cost::per_step(2);
const OPENING: Cost = Cost::steps(1);
/// Weighing one sum of a drawer.
const WEIGHING: Cost = Cost::per_step(28);

/// The blocks are cut from a row's first word.
const COINS: usize = 64;
const NARROWEST_BLOCK: usize = 4;
/// So that a place among them fits 16 bits.
const MOST_LOWER_SUMS: u128 = 1 << 16;

pub struct Sieve {
    /// The most heads that a wanted sum has.
    most: u32,
    split: Split,
    sweeps: Vec<Sweep>,
    pub steps: u128,
}

/// How many rows are lower, and how many upper: at least two.
#[derive(Clone, Copy)]
struct Split {
    lower: usize,
    upper: usize,
    from_both_ends: bool,
}

struct Sweep {
    /// The first word of each row, in the order of the sweep.
    rows: Vec<u64>,
    is_reversed: bool,
    /// The sums of the lower rows, in colexicographic order.
    sums: Vec<u64>,
    blocks: Vec<Block>,
}

impl Split {
    fn all(level: usize) -> impl Iterator<Item = Self> {
        let split =
            move |lower, from_both_ends| Self { lower, upper: level - lower, from_both_ends };
        let halves = (level % 2 == 1 && level > 3).then(|| split(level / 2 + 1, true));
        (1..level.saturating_sub(1)).map(move |lower| split(lower, false)).chain(halves)
    }

    /// For each sweep, how many of the `rows` may be lower ones.
    fn reaches(self, rows: usize) -> Vec<usize> {
        if self.from_both_ends { vec![rows / 2, rows - rows / 2] } else { vec![rows] }
    }

    /// The cost of filing and opening under one block, unless there is too much to file.
    fn overhead(self, rows: usize) -> Option<u128> {
        let openings = OPENING.of(binomial(rows.checked_sub(self.lower)?, self.upper));
        self.reaches(rows).into_iter().try_fold(0_u128, |steps, reach| {
            let sums = binomial(reach, self.lower);
            let steps = steps.saturating_add(openings).saturating_add(FILING.of(sums));
            (1..=MOST_LOWER_SUMS).contains(&sums).then_some(steps)
        })
    }
}

impl Sieve {
    /// A sieve for the sums of `level` of the `rows`, if it would take fewer steps than `rival`.
    pub fn if_cheaper(rows: &[Row], level: usize, most: usize, rival: u128) -> Option<Self> {
        let (coins, count) = (rows.first()?.len().min(COINS), most + 1);
        if coins / count < NARROWEST_BLOCK {
            return None;
        }
        let priced =
            Split::all(level).filter_map(|split| Some((split.overhead(rows.len())?, split)));
        let (overhead, split) = priced.min_by_key(|&(overhead, _)| overhead)?;
        Self::with_split(rows, split, most, overhead.saturating_mul(count as u128), rival)
    }

    fn with_split(
        rows: &[Row],
        split: Split,
        most: usize,
        overhead: u128,
        rival: u128,
    ) -> Option<Self> {
        let (coins, count) = (rows[0].len().min(COINS), most + 1);
        let choices = binomial(rows.len(), split.lower + split.upper);
        let steps = |opened: usize, of: usize| {
            WEIGHING
                .of(choices.saturating_mul(opened as u128) / of as u128)
                .saturating_add(overhead)
        };
        if steps(count, 1 << (coins / count).min(16)) >= rival {
            return None;
        }
        let sweep = |(reach, is_reversed)| {
            let mut rows = Vec::from_iter(rows.iter().map(|row| row.words()[0]));
            if is_reversed {
                rows.reverse();
            }
            let mut sums = Vec::with_capacity(binomial(reach, split.lower) as usize);
            each_sum(&rows[..reach], &mut vec![0; split.lower], 0, 0, &mut |sum, _| sums.push(sum));
            let blocks = Vec::from_iter((0..count).map(|at| {
                let [start, end] = [at, at + 1].map(|at| at * coins / count);
                // Drawers that outnumber the sums would be mostly empty.
                Block::new(&sums, COINS - end, (end - start).min(sums.len().ilog2() as usize))
            }));
            Sweep { rows, is_reversed, sums, blocks }
        };
        let sweeps = split.reaches(rows.len()).into_iter().zip([false, true]).map(sweep);
        let sweeps = Vec::from_iter(sweeps);
        // A code with structure fills some drawers more than chance would.
        let at_worst =
            |it: &Sweep| steps(it.blocks.iter().map(Block::fullest).sum(), it.sums.len());
        let steps = sweeps.iter().map(at_worst).max()?;
        (steps < rival).then_some(Self { most: most as u32, split, sweeps, steps })
    }

    /// Visits each choice of rows whose sum with `offset` is wanted. It may visit one twice, or one
    /// that is heavy only after its first word.
    pub fn sift(
        &self,
        offset: &Row,
        kernel: Kernel,
        threads: usize,
        is_over: impl Fn() -> bool + Sync,
        visit: impl Fn(&[usize]) + Sync,
    ) {
        let Split { lower, upper, .. } = self.split;
        let sift_block = |(sweep, block): (&Sweep, &Block)| {
            if is_over() {
                return;
            }
            let (rows, mut cabinet) = (&sweep.rows, Cabinet::new(block, &sweep.sums));
            let mut highest = vec![0; upper - 2];
            // As the first of the upper rows moves up, more of the lower sums go with it.
            for first in (lower..rows.len()).take_while(|_| !is_over()) {
                cabinet.file_up_to(binomial(first, lower));
                let offset = offset.words()[0] ^ rows[first];
                each_sum(rows, &mut highest, first + 2, offset, &mut |sum, highest| {
                    let (mut second, end) = (first + 1, *highest.first().unwrap_or(&rows.len()));
                    while !is_over() {
                        second += kernel.run(
                            #[inline(always)]
                            || cabinet.leading_without_any(sum, &rows[second..end], self.most),
                        );
                        if second == end {
                            return;
                        }
                        for place in cabinet.near(sum ^ rows[second], self.most) {
                            let chosen = [&rows_at(place, lower), &[first, second][..], highest];
                            visit(&sweep.in_given_order(chosen.concat()));
                        }
                        second += 1;
                    }
                });
            }
        };
        let jobs = self.sweeps.iter().flat_map(|it| it.blocks.iter().map(move |block| (it, block)));
        parallel::map(threads, jobs, sift_block);
    }
}

impl Sweep {
    fn in_given_order(&self, mut chosen: Vec<usize>) -> Vec<usize> {
        if self.is_reversed {
            chosen.iter_mut().for_each(|row| *row = self.rows.len() - 1 - *row);
        }
        chosen
    }
}

/// The `count` rows of the sum at `place`, by the combinatorial number system.
#[cold]
fn rows_at(place: u16, count: usize) -> Vec<usize> {
    let (mut rows, mut place) = (Vec::new(), u128::from(place));
    for chosen in (1..=count).rev() {
        let row = (0..).take_while(|&row| binomial(row, chosen) <= place).count() - 1;
        place -= binomial(row, chosen);
        rows.push(row);
    }
    rows
}

/// Fills `chosen` with rows from `first` on, in every ascending way and in colexicographic order,
/// and visits each with its sum.
fn each_sum(
    rows: &[u64],
    chosen: &mut [usize],
    first: usize,
    offset: u64,
    visit: &mut impl FnMut(u64, &[usize]),
) {
    fn fill(
        rows: &[u64],
        chosen: &mut [usize],
        [at, first]: [usize; 2],
        sum: u64,
        visit: &mut impl FnMut(u64, &[usize]),
    ) {
        for row in first + at..rows.len() {
            chosen[at] = row;
            match at.checked_sub(1) {
                Some(next) => fill(&rows[..row], chosen, [next, first], sum ^ rows[row], visit),
                None => visit(sum ^ rows[row], chosen),
            }
        }
    }
    match chosen.len().checked_sub(1) {
        Some(last) => fill(rows, chosen, [last, first], offset, visit),
        None => visit(offset, chosen),
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::sync::Mutex;

    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(60))]

        #[test]
        fn a_sieve_finds_just_the_light_sums(
            (length, level, most) in (32..=64_usize, 3..8_usize, 0..8_usize),
            heads in vec(vec(0..64_usize, 0..4), 11),
            shared in vec(0..64_usize, 30),
        ) {
            let row = |heads: &Vec<usize>| Row::from_heads(length, heads.iter().map(|at| at % length));
            let rows = Vec::from_iter(heads.iter().map(|heads| &row(heads) ^ &row(&shared)));
            let offset = if level % 2 == 1 { row(&shared) } else { Row::zeros(length) };
            let is_light = |&choice: &u32| {
                let chosen = (0..rows.len()).filter(|at| choice >> at & 1 == 1);
                chosen.fold(offset.clone(), |sum, at| &sum ^ &rows[at]).weight() <= most
            };
            let choices = (0..1_u32 << rows.len()).filter(|it| it.count_ones() as usize == level);

            let expected = BTreeSet::from_iter(choices.filter(is_light));

            for (split, kernel) in Split::all(level).zip([Kernel::best(), Kernel::Portable].repeat(4)) {
                let found = Mutex::new(BTreeSet::new());
                let note = |chosen: &[usize]| {
                    found.lock().unwrap().insert(chosen.iter().map(|at| 1 << at).sum::<u32>());
                };
                let sieve = Sieve::with_split(&rows, split, most, 0, u128::MAX).unwrap();
                sieve.sift(&offset, kernel, 2, || false, note);
                prop_assert_eq!(&found.into_inner().unwrap(), &expected);
            }
        }
    }
}
