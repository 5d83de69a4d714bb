//! The lightest words of a code or a coset, by the Brouwer–Zimmermann method.
//!
//! A pass tries every word that has a given number of heads on one information set. A word that
//! has escaped all passes so far is heavy on each of several disjoint sets, so its weight has a
//! lower bound. The search ends when that bound passes the words in hand.

mod drawers;
mod information_sets;
mod pass;
mod shortlist;
mod sieve;

use super::Row;
use super::echelon::Echelon;
use super::kernel::Kernel;
use crate::budget::Budget;
use crate::budget::cost::{self, Cost};
use crate::fault::Result;
use information_sets::InformationSet;
use pass::Pass;
use shortlist::Shortlist;

/// Building a word in full, and putting it on the shortlist.
const SHORTLISTING: Cost = Cost::steps(100);

/// What to search for.
pub struct Search<'a> {
    pub basis: &'a Echelon,
    /// A row whose coset is searched. Without one, the code's non-zero words are.
    pub coset: Option<&'a Row>,
    /// How many of the lightest words are wanted, with all that tie with the last of them.
    pub count: usize,
    /// The most words to return. If there are this many, some that tie may be missing, and which
    /// ones depends on the threads.
    pub room: usize,
    pub threads: usize,
    pub kernel: Kernel,
    /// The subject of a refusal.
    pub job: &'a str,
}

/// The passes that would finish the search, if no lighter word turned up.
struct Plan {
    /// The information set of the first.
    next: usize,
    steps: u128,
}

impl Search<'_> {
    /// The words, lightest first.
    pub fn run(&self, budget: &Budget) -> Result<Vec<Row>> {
        Ok(self.run_unless_dearer(None, budget)?.unwrap_or_default())
    }

    /// The words, or nothing once it is clear that a rival method, of known cost, is cheaper.
    pub fn run_unless_dearer(
        &self,
        rival: Option<u128>,
        budget: &Budget,
    ) -> Result<Option<Vec<Row>>> {
        let (sets, _lease) = information_sets::choose(self.basis, budget)?;
        let _room = budget.lease(self.room as u128 * 2 * Row::bytes(self.basis.length()))?;
        let shortlist = Shortlist::new(self.count, self.room, self.basis.length());
        let divisor = if self.coset.is_some() { 1 } else { weight_divisor(self.basis, budget)? };
        // On each set, the number of heads that the next pass tries.
        let mut levels = vec![usize::from(self.coset.is_none()); sets.len()];
        // Early passes find light words cheaply, and an estimate made before them is far too high.
        let mut trial = u128::from(budget.remaining() / 50).min(rival.unwrap_or(u128::MAX) / 16);
        let mut has_scouted = false;
        let (mut below, mut priced_for) = (Vec::new(), usize::MAX);
        loop {
            let cutoff = shortlist.cutoff();
            // The bound has only to pass the last multiple of the divisor below the cutoff.
            let target = cutoff.checked_sub(1).map_or(0, |most| most / divisor * divisor + 1);
            budget.spend(cost::OPERATION.of((self.basis.rank() + cutoff) * sets.len()))?;
            if priced_for != cutoff {
                (below, priced_for) = (self.steps_below_each_level(cutoff), cutoff);
            }
            let Some(plan) = self.plan(&sets, &levels, &below, target) else {
                return Ok(Some(shortlist.into_words()));
            };
            let pass = Pass::new(self.basis, levels[plan.next]);
            let steps = pass.steps(cutoff);
            if steps <= trial {
                trial -= steps;
            } else if !has_scouted
                && plan.steps.min(rival.unwrap_or(u128::MAX)) > budget.remaining().into()
            {
                has_scouted = true;
                self.scout(&shortlist, budget)?;
                continue;
            } else if rival.is_some_and(|rival| rival < plan.steps) {
                return Ok(None);
            } else if plan.steps > budget.remaining().into() {
                let bounds = shortlist.describe(lower_bound(&sets, &levels));
                budget
                    .afford(plan.steps, || self.job.into())
                    .map_err(|fault| fault.note(bounds))?;
            }
            let before = shortlist.len();
            pass.run(self, &sets[plan.next], &shortlist, lower_bound(&sets, &levels), budget)?;
            budget.spend(SHORTLISTING.of(shortlist.len().saturating_sub(before)))?;
            levels[plan.next] += 1;
        }
    }

    /// Before a refusal: shallow passes on many scattered sets. They prove no bound, but they are
    /// far likelier to meet a light word, and one coin less makes the proof several times shorter.
    fn scout(&self, shortlist: &Shortlist, budget: &Budget) -> Result<()> {
        const PASS_STEPS: u128 = 50_000;
        const MOST_SCOUTING: u64 = 100_000_000;
        let cost = |level| Pass::new(self.basis, level).steps(shortlist.cutoff());
        let levels = (1..=self.basis.rank()).take_while(|&level| cost(level) <= PASS_STEPS);
        let Some(level) = levels.last() else { return Ok(()) };
        let (end, mut seed) = (budget.spent() + (budget.remaining() / 50).min(MOST_SCOUTING), 0);
        while budget.spent() < end {
            let set = information_sets::scattered(self.basis, seed, budget)?;
            Pass::new(self.basis, level).run(self, &set, shortlist, 0, budget)?;
            seed += 1;
        }
        Ok(())
    }

    /// For each level, the cost of all the passes below it.
    fn steps_below_each_level(&self, cutoff: usize) -> Vec<u128> {
        let mut below = vec![0_u128];
        for level in 0..=self.basis.rank() {
            below.push(match below[level] {
                u128::MAX => u128::MAX,
                steps => steps.saturating_add(Pass::new(self.basis, level).steps(cutoff)),
            });
        }
        below
    }

    /// Raises the bound to `target` by the cheapest step each time, or else runs through the whole
    /// code on the first set. There is no plan when the search is over.
    fn plan(
        &self,
        sets: &[InformationSet],
        levels: &[usize],
        below: &[u128],
        target: usize,
    ) -> Option<Plan> {
        let dimension = self.basis.rank();
        let shortfall = target.saturating_sub(lower_bound(sets, levels));
        if shortfall == 0 || levels.iter().any(|&level| level > dimension) {
            return None;
        }
        let between = |from: usize, to: usize| match below.get(to) {
            None | Some(&u128::MAX) => u128::MAX,
            Some(steps) => steps - below[from],
        };

        let (mut reached, mut first, mut steps) = (levels.to_vec(), None, 0_u128);
        for _ in 0..shortfall {
            let gaining = |at: usize| reached[at].max(sets[at].shared) + 1;
            let (cost, at) =
                (0..sets.len()).map(|at| (between(reached[at], gaining(at)), at)).min()?;
            (reached[at], steps) = (gaining(at), steps.saturating_add(cost));
            first.get_or_insert(at);
        }
        let whole_code = Plan { next: 0, steps: between(levels[0], dimension + 1) };
        // While both are out of reach, spreading the passes is likelier to meet a light word.
        Some(if whole_code.steps < steps { whole_code } else { Plan { next: first?, steps } })
    }
}

/// The least weight of a word that no pass has met.
fn lower_bound(sets: &[InformationSet], levels: &[usize]) -> usize {
    sets.iter().zip(levels).map(|(set, level)| level.saturating_sub(set.shared)).sum()
}

/// The largest of 1, 2 and 4 that divides every weight, by wt(a + b) = wt a + wt b − 2 wt(a ∧ b).
fn weight_divisor(basis: &Echelon, budget: &Budget) -> Result<usize> {
    let rows = basis.rows();
    let divides = |divisor| rows.iter().all(|row| row.weight().is_multiple_of(divisor));
    if !divides(4) {
        return Ok(if divides(2) { 2 } else { 1 });
    }
    for (at, row) in rows.iter().enumerate() {
        budget.spend(at as u64 * Row::steps(basis.length()))?;
        if rows[..at].iter().any(|other| row.dot(other)) {
            return Ok(2);
        }
    }
    Ok(4)
}
