//! Limits on work, memory and depth.
//!
//! They count steps and bytes, never seconds, so a book passes or fails alike on every machine. A
//! step is about ten nanoseconds of work. A `Budget` cannot cross threads: parallel work is paid
//! for before it starts, so the number of threads never changes a verdict.

pub mod cost;

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::fault::{Fault, Result};
use crate::words::grouped;

/// About five seconds of work.
pub const DEFAULT_STEPS: u64 = 500_000_000;
/// The memory that goes with the default budget. A larger budget raises it in proportion.
const DEFAULT_BYTES: u64 = 600_000_000;
/// How deep recursion may go, in the language and the solver together.
pub const MAX_DEPTH: u32 = 20_000;

const HOW_TO_RAISE: &str = "raise the limit with `--budget STEPS`, or `budget:` in book.yaml";

/// A limit on the size of one thing. A budget above the default raises it in proportion.
pub struct SizeLimit {
    name: &'static str,
    unit: &'static str,
    default: u64,
}

pub const NUMBER_SIZE: SizeLimit =
    SizeLimit { name: "number size", unit: "bits", default: 2_000_000 };
pub const TEXT_SIZE: SizeLimit =
    SizeLimit { name: "text size", unit: "bytes", default: 10_000_000 };
/// Counts the items of inner lists too.
pub const LIST_LENGTH: SizeLimit =
    SizeLimit { name: "list length", unit: "items", default: 20_000_000 };
/// All that one chapter shows.
pub const OUTPUT_SIZE: SizeLimit =
    SizeLimit { name: "output size", unit: "bytes", default: 20_000_000 };

/// A budget looks at its [`Cancellation`] once in this many steps, or about a millisecond.
const STEPS_BETWEEN_LOOKS: u64 = 100_000;

/// Asks a run to stop, from any thread. Clones share one flag.
#[derive(Clone, Debug, Default)]
pub struct Cancellation(Arc<AtomicBool>);

impl Cancellation {
    /// The run soon ends with an error, and so does any later run that shares this flag.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    #[inline]
    pub(crate) fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    pub(crate) fn check(&self) -> Result<()> {
        if self.is_cancelled() { Err(Fault::limit("the run was cancelled")) } else { Ok(()) }
    }
}

/// What one chapter may still use. Clones share one account.
#[derive(Clone, Debug)]
pub struct Budget(Rc<Account>);

#[derive(Debug)]
struct Account {
    step_limit: u64,
    byte_limit: u64,
    threads: usize,
    cancellation: Cancellation,
    steps: Cell<u64>,
    /// Up to here, spending needs no look at the limit or the cancellation.
    checkpoint: Cell<u64>,
    bytes: Cell<u64>,
    depth: Cell<u32>,
}

impl Budget {
    pub fn new(step_limit: u64, threads: usize) -> Self {
        Self::cancellable(step_limit, threads, Cancellation::default())
    }

    /// A budget that refuses all work soon after `cancellation` is set.
    pub fn cancellable(step_limit: u64, threads: usize, cancellation: Cancellation) -> Self {
        Self(Rc::new(Account {
            step_limit,
            byte_limit: scaled(DEFAULT_BYTES, step_limit),
            threads: threads.max(1),
            cancellation,
            steps: Cell::new(0),
            checkpoint: Cell::new(0),
            bytes: Cell::new(0),
            depth: Cell::new(0),
        }))
    }

    /// Pays for work as it is done.
    #[inline]
    pub fn spend(&self, steps: u64) -> Result<()> {
        let spent = self.0.steps.get().saturating_add(steps);
        self.0.steps.set(spent);
        if spent > self.0.checkpoint.get() { self.pass_checkpoint() } else { Ok(()) }
    }

    #[cold]
    fn pass_checkpoint(&self) -> Result<()> {
        self.0.cancellation.check()?;
        if self.is_exhausted() {
            return Err(self.exhausted());
        }
        let next = self.spent().saturating_add(STEPS_BETWEEN_LOOKS);
        self.0.checkpoint.set(next.min(self.0.step_limit));
        Ok(())
    }

    /// Pays in advance for a job of known size, or refuses it before it starts.
    ///
    /// `job` is the subject of the refusal: "trying all 2^60 rows". Saturate an estimate that
    /// overflows.
    #[inline]
    pub fn afford(&self, steps: u128, job: impl FnOnce() -> String) -> Result<()> {
        match u64::try_from(steps) {
            Ok(steps) if steps <= self.remaining() => self.spend(steps),
            _ => Err(self.refusal(steps, &job())),
        }
    }

    #[cold]
    fn refusal(&self, steps: u128, job: &str) -> Fault {
        if self.is_exhausted() {
            return self.exhausted();
        }
        let (steps, left) = (estimate(steps), grouped(self.remaining()));
        Fault::limit(format!("{job} needs {steps} steps, and the step budget has {left} left"))
            .hint(HOW_TO_RAISE)
    }

    /// Refuses something of the given size, if that is past the limit.
    #[inline]
    pub fn allow(&self, limit: &SizeLimit, size: u128) -> Result<()> {
        if size <= u128::from(limit.default) { Ok(()) } else { self.allow_large(limit, size) }
    }

    #[cold]
    fn allow_large(&self, limit: &SizeLimit, size: u128) -> Result<()> {
        let SizeLimit { name, unit, default } = limit;
        let most = scaled(*default, self.0.step_limit);
        if size <= u128::from(most) {
            return Ok(());
        }
        let (size, most) = (estimate(size), grouped(most));
        Err(Fault::limit(format!("this needs {size} {unit}, past the {name} limit of {most}"))
            .hint(format!("that limit grows with the step budget: {HOW_TO_RAISE}")))
    }

    /// Reserves memory until the lease is dropped. Call it before allocating.
    #[inline]
    pub fn lease(&self, bytes: u128) -> Result<Lease> {
        let mut lease = self.empty_lease();
        lease.grow(bytes)?;
        Ok(lease)
    }

    /// A lease of nothing, to grow later.
    #[inline]
    pub fn empty_lease(&self) -> Lease {
        Lease { budget: self.clone(), bytes: 0 }
    }

    /// Goes one level deeper into a recursion, until the level is dropped.
    #[inline]
    pub fn descend(&self) -> Result<Level> {
        if self.0.depth.get() >= MAX_DEPTH {
            return Err(too_deep());
        }
        self.0.depth.set(self.0.depth.get() + 1);
        Ok(Level(self.clone()))
    }

    /// How many threads one large job may use.
    pub fn threads(&self) -> usize {
        self.0.threads
    }

    /// For the threads of a long job, which cannot hold the budget itself.
    pub fn cancellation(&self) -> &Cancellation {
        &self.0.cancellation
    }

    pub fn spent(&self) -> u64 {
        self.0.steps.get()
    }

    pub fn remaining(&self) -> u64 {
        self.0.step_limit.saturating_sub(self.spent())
    }

    pub fn is_exhausted(&self) -> bool {
        self.spent() > self.0.step_limit
    }

    #[cold]
    fn exhausted(&self) -> Fault {
        let limit = grouped(self.0.step_limit);
        Fault::limit(format!("the step budget of {limit} steps is used up")).hint(HOW_TO_RAISE)
    }
}

/// Memory in use, handed back on drop. Keep it beside the data that it pays for.
#[derive(Debug)]
pub struct Lease {
    budget: Budget,
    bytes: u64,
}

impl Lease {
    #[inline]
    pub fn grow(&mut self, bytes: u128) -> Result<()> {
        let account = &self.budget.0;
        let total = bytes.saturating_add(u128::from(account.bytes.get()));
        if total > u128::from(account.byte_limit) {
            return Err(out_of_memory(total, account.byte_limit));
        }
        account.bytes.set(total as u64);
        self.bytes += bytes as u64;
        Ok(())
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        let bytes = &self.budget.0.bytes;
        bytes.set(bytes.get() - self.bytes);
    }
}

/// One level of a recursion.
pub struct Level(Budget);

impl Drop for Level {
    fn drop(&mut self) {
        let depth = &self.0.0.depth;
        depth.set(depth.get() - 1);
    }
}

/// Reads a budget as people write one: `2000000000`, `2_000_000_000`, `2e9` or `10^10`.
pub fn parse_steps(text: &str) -> std::result::Result<u64, &'static str> {
    let text = text.trim().replace(['_', ','], "");
    let power = |base: &str, exponent: &str| {
        Some(base.parse::<u128>().ok()?.saturating_pow(exponent.parse().ok()?))
    };
    let steps = match (text.split_once(['e', 'E']), text.split_once('^')) {
        (Some((digits, zeros)), _) => {
            power(digits, "1").zip(power("10", zeros)).map(|(a, b)| a.saturating_mul(b))
        }
        (_, Some((base, exponent))) => power(base, exponent),
        _ => power(&text, "1"),
    };
    // One short of the most, so that a count which saturates is still past the limit.
    let steps =
        steps.filter(|&steps| steps > 0).map(|steps| steps.min(u128::from(u64::MAX - 1)) as u64);
    steps.ok_or("a budget is a whole number of steps above zero, such as 2000000000 or 2e9")
}

fn scaled(default: u64, step_limit: u64) -> u64 {
    let scaled = u128::from(default) * u128::from(step_limit) / u128::from(DEFAULT_STEPS);
    u64::try_from(scaled).unwrap_or(u64::MAX).max(default)
}

#[cold]
fn out_of_memory(wanted: u128, limit: u64) -> Fault {
    let (wanted, limit) = (estimate(wanted.div_ceil(1_000_000)), grouped(limit / 1_000_000));
    Fault::limit(format!("this needs {wanted} MB, past the memory limit of {limit} MB"))
        .hint(format!("memory grows with the step budget: {HOW_TO_RAISE}"))
}

#[cold]
pub fn too_deep() -> Fault {
    Fault::limit(format!("recursion went past the depth limit of {} calls", grouped(MAX_DEPTH)))
        .hint(
            "check that it has a base case. The limit is fixed, but calls are memoised, so asking \
             for small cases first keeps a long recursion shallow",
        )
}

fn estimate(size: u128) -> String {
    match size {
        u128::MAX => "more than 10^38".to_owned(),
        1_000_000_000_000_000.. => format!("about 10^{}", size.ilog10()),
        _ => format!("about {}", grouped(size)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refused_job_costs_nothing() {
        let budget = Budget::new(100, 1);
        let refusal = budget.afford(1_000, || "counting".into()).unwrap_err();
        assert_eq!(
            refusal.message,
            "counting needs about 1,000 steps, and the step budget has 100 left"
        );
        assert!(budget.spend(100).is_ok());
        assert!(budget.spend(1).is_err());
    }

    #[test]
    fn a_cancelled_budget_soon_refuses_all_work() {
        let budget = Budget::new(u64::MAX / 4, 1);
        budget.spend(1).unwrap();
        budget.cancellation().cancel();
        assert!((0..=STEPS_BETWEEN_LOOKS).any(|_| budget.spend(1).is_err()));
        assert!(budget.spend(0).is_err());
    }

    #[test]
    fn dropping_a_lease_frees_its_memory() {
        let budget = Budget::new(100, 1);
        let first = budget.lease(400_000_000).unwrap();
        assert!(budget.lease(400_000_000).is_err());
        drop(first);
        assert!(budget.lease(400_000_000).is_ok());
    }
}
