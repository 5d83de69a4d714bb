//! One pass of the search: every word with a given number of heads on an information set.
//!
//! Each choice of rows is split into its lowest few, whose sums are tabled, and the rest. The table
//! lists the choices among the first m rows before any other, so those that go with a given rest
//! are a prefix of it, which the kernel weighs in one call. When only very light words are wanted, a
//! sieve finds them for less.

use super::Search;
use super::information_sets::InformationSet;
use super::shortlist::Shortlist;
use super::sieve::Sieve;
use crate::budget::Budget;
use crate::fault::Result;
use crate::parallel;
use crate::solver::codes::Row;
use crate::solver::codes::counting::binomial;
use crate::solver::codes::echelon::Echelon;
use crate::solver::codes::kernel::{BLOCK, SATURATED, Table};
use crate::solver::lanes;

const TABLE_BYTES: u128 = 1 << 20;
/// A pass of fewer steps is over before a thread has started.
const WORTH_THREADS: u128 = 50_000;

pub struct Pass {
    length: usize,
    dimension: usize,
    /// How many rows are added together.
    level: usize,
    /// How many of them come from the table.
    tabled: usize,
}

impl Pass {
    pub fn new(basis: &Echelon, level: usize) -> Self {
        let (length, dimension) = (basis.length(), basis.rank());
        let with = |tabled| Self { length, dimension, level, tabled };
        let fits =
            |pass: &Self| binomial(dimension, pass.tabled) <= TABLE_BYTES / (pass.nibbles() + 1);
        let larger = (2..=level).map(with).take_while(fits);
        larger
            .fold(with(level.min(1)), |best, pass| std::cmp::min_by_key(best, pass, Self::overhead))
    }

    /// The size of the part of a word outside the information set.
    fn nibbles(&self) -> u128 {
        (self.length - self.dimension).div_ceil(4) as u128
    }

    /// The most that it costs, when only words lighter than `cutoff` are of interest.
    pub fn steps(&self, cutoff: usize) -> u128 {
        let Self { length, dimension, level, .. } = *self;
        // A saturated weight rules nothing out, and then each word is built and weighed in full.
        let in_full = (level as u128 + 8) * u128::from(Row::steps(length));
        let rechecks = if cutoff > level + SATURATED { 1000 * in_full } else { 0 };
        let Some(words) = binomial(dimension, level).checked_mul(self.nibbles() + 2 + rechecks)
        else {
            return u128::MAX;
        };
        (words / 1000).saturating_add(self.overhead())
    }

    /// The cost of building the table and of calling the kernel. A larger table means fewer calls.
    fn overhead(&self) -> u128 {
        let Self { dimension, level, tabled, .. } = *self;
        let rows = binomial(dimension, tabled) + 2 * dimension as u128;
        let calls = binomial(dimension - tabled, level - tabled);
        (rows * (4 + self.nibbles() / 2))
            .saturating_add(calls.saturating_mul(4 + self.nibbles() / 8))
    }

    /// Pays for the pass, and offers the shortlist every word of this pass that could be on it. It
    /// stops once only words lighter than `floor` could be, since those have all been met.
    pub fn run(
        &self,
        search: &Search,
        set: &InformationSet,
        shortlist: &Shortlist,
        floor: usize,
        budget: &Budget,
    ) -> Result<()> {
        let Self { length, dimension, level, tabled } = *self;
        let mut start = search.coset.cloned().unwrap_or_else(|| Row::zeros(length));
        for (row, &coin) in set.rows.iter().zip(&set.coins) {
            if start.get(coin) {
                start ^= row;
            }
        }
        let inside = Row::from_heads(length, set.coins.iter().copied());
        let outside: Vec<usize> = (0..length).filter(|&coin| !inside.get(coin)).collect();
        let rows: Vec<Row> = set.rows.iter().map(|row| row.select(&outside)).collect();

        let (steps, cancellation) = (self.steps(shortlist.cutoff()), budget.cancellation());
        let most = shortlist.cutoff().saturating_sub(level + 1);
        let sieve = Sieve::if_cheaper(&rows, level, most, steps);
        let steps = sieve.as_ref().map_or(steps, |sieve| sieve.steps);
        budget.afford(steps, || search.job.into())?;
        let threads = if steps < WORTH_THREADS { 1 } else { search.threads };
        let is_over = || cancellation.is_cancelled() || shortlist.cutoff() <= floor;
        if let Some(sieve) = sieve {
            sieve.sift(&start.select(&outside), search.kernel, threads, is_over, |chosen| {
                let word = chosen.iter().fold(start.clone(), |word, &row| &word ^ &set.rows[row]);
                if word.weight() < shortlist.cutoff() {
                    shortlist.offer(word);
                }
            });
            return cancellation.check();
        }

        let (mut sums, mut members) = (Vec::new(), Vec::new());
        Choice::new(Row::zeros(outside.len())).extend(&rows, tabled, 0, &mut |choice| {
            sums.push(choice.sum.clone());
            members.extend_from_slice(&choice.rows);
        });
        let table = Table::new(search.kernel, &sums);
        let prefixes: Vec<usize> =
            (0..=dimension).map(|rows| binomial(rows, tabled) as usize).collect();

        // A job fixes the highest rows. The largest jobs go first, so that threads end together.
        let most_fixed = match (threads, dimension) {
            (1, _) => 0,
            (_, ..=128) => 2,
            _ => 1,
        };
        let fixed = (level - tabled).min(most_fixed);
        let mut jobs = Vec::new();
        Choice::new(start.select(&outside))
            .extend(&rows, fixed, level - fixed, &mut |choice| jobs.push(choice.clone()));
        parallel::map_unless_cancelled(
            threads,
            cancellation,
            jobs.into_iter().rev(),
            |mut job| {
                let mut weights = vec![[0; BLOCK]; prefixes[job.lowest(&rows)].div_ceil(BLOCK)];
                job.extend(&rows, level - tabled - fixed, tabled, &mut |choice| {
                    if is_over() {
                        return;
                    }
                    let count = prefixes[choice.lowest(&rows)];
                    table.weigh(&choice.sum, &mut weights[..count.div_ceil(BLOCK)]);
                    let weights = &weights.as_flattened()[..count];
                    let is_wanted = |weight: u8| level + usize::from(weight) < shortlist.cutoff();
                    if !is_wanted(lanes::least(weights)) {
                        return;
                    }
                    for at in (0..count).filter(|&at| is_wanted(weights[at])) {
                        let mut word = start.clone();
                        let chosen = choice.rows.iter().chain(&members[at * tabled..][..tabled]);
                        chosen.for_each(|&row| word ^= &set.rows[row]);
                        shortlist.offer(word);
                    }
                });
            },
        )?;
        Ok(())
    }
}

/// Some rows, from the highest down, and a running sum.
#[derive(Clone)]
struct Choice {
    rows: Vec<usize>,
    sum: Row,
}

impl Choice {
    fn new(sum: Row) -> Self {
        Self { rows: Vec::new(), sum }
    }

    /// Further rows must lie below this one.
    fn lowest(&self, rows: &[Row]) -> usize {
        self.rows.last().copied().unwrap_or(rows.len())
    }

    /// Visits each way to add `more` lower rows that leaves at least `spare` below them, in
    /// colexicographic order.
    fn extend(&mut self, rows: &[Row], more: usize, spare: usize, visit: &mut impl FnMut(&Self)) {
        if more == 0 {
            return visit(self);
        }
        for row in spare + more - 1..self.lowest(rows) {
            self.rows.push(row);
            self.sum ^= &rows[row];
            self.extend(rows, more - 1, spare, visit);
            self.sum ^= &rows[row];
            self.rows.pop();
        }
    }
}
