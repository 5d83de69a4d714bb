//! All that one chapter's evaluation carries: its budget, its definitions and the solver's state.

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::{Rc, Weak};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_128;

use super::locals::Locals;
use super::memo::Table;
use super::quantifiers::{Quantifiers, Sightings};
use super::resolve::Scope;
use super::syntax::Form;
use super::value::{Closure, Value};
use crate::budget::{Budget, Lease, cost};
use crate::fault::{Code, Fault, Result};

/// The files that an expression may read.
pub trait Files: Send + Sync {
    /// The text of the file at `path` within the book.
    fn read(&self, path: &str) -> Result<String>;
}

pub struct Context {
    pub(super) budget: Budget,
    pub(super) scope: Arc<Scope>,
    pub(super) files: Arc<dyn Files>,
    /// A hash of each file that has been read.
    pub(super) readings: RefCell<BTreeMap<String, u128>>,
    /// Whether the files that the prelude read are the same from here, once that has been asked.
    pub(super) reads_alike: Option<bool>,
    pub(super) slots: Vec<Slot>,
    /// The definitions being worked out, outermost first.
    pending: Vec<usize>,
    /// The definitions whose values are copies of the prelude's.
    pub(super) taken_up: Vec<usize>,
    /// For each definition, its calls that are remembered.
    pub(super) tables: Vec<Table>,
    pub(super) memo_lease: Lease,
    pub(super) locals: Locals,
    /// How many expressions are being evaluated, one inside another, and how many calls.
    pub(super) nesting: u32,
    pub(super) calls: u64,
    /// The evaluator's own work so far, when it next pays, and what it has paid.
    pub(super) visits: u64,
    next_payment: u64,
    steps_for_visits: u64,
    pub(super) quantifiers: Quantifiers,
    /// Large objects and numbers pay for their memory here, once, however many lists hold them.
    large_objects: Vec<(Weak<dyn Any>, Lease)>,
    bytes_since_sweep: usize,
    shared: FxHashMap<TypeId, Rc<dyn Any>>,
}

/// The evaluator counts its own work in visits to nodes of the tree, and pays for many at a time.
pub(super) const VISITS_PER_STEP: u64 = 2;
const STEPS_PER_PAYMENT: u64 = 32;

#[derive(Clone)]
pub(super) enum Slot {
    Waiting,
    Pending,
    Done { result: Result<Value>, sightings: Sightings, steps: u64 },
}

impl Context {
    pub fn new(scope: Arc<Scope>, budget: Budget, files: Arc<dyn Files>) -> Self {
        Self {
            slots: vec![Slot::Waiting; scope.definitions.len()],
            pending: Vec::new(),
            readings: RefCell::default(),
            reads_alike: None,
            taken_up: Vec::new(),
            tables: scope.definitions.iter().map(|_| Table::default()).collect(),
            memo_lease: budget.empty_lease(),
            locals: Locals::default(),
            nesting: 0,
            calls: 0,
            visits: 0,
            next_payment: 0,
            steps_for_visits: 0,
            quantifiers: Quantifiers::default(),
            large_objects: Vec::new(),
            bytes_since_sweep: 0,
            shared: FxHashMap::default(),
            budget,
            scope,
            files,
        }
    }

    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    pub fn read_file(&self, path: &str) -> Result<String> {
        let text = self.files.read(path)?;
        self.readings.borrow_mut().insert(path.to_owned(), xxh3_128(text.as_bytes()));
        self.budget.spend(cost::FILE.once() + cost::PROBE.of(text.len())).map(|()| text)
    }

    /// The chapter's one value of this type, such as its arena of games, made on first use.
    pub fn shared<T: Any>(&mut self, make: impl FnOnce(&Budget) -> T) -> Rc<T> {
        let known =
            self.shared.get(&TypeId::of::<T>()).and_then(|known| known.clone().downcast().ok());
        known.unwrap_or_else(|| {
            let made = Rc::new(make(&self.budget));
            self.shared.insert(TypeId::of::<T>(), made.clone());
            made
        })
    }

    /// The next call or turn of a loop pays for them.
    #[inline(always)]
    pub(super) fn count_visits(&mut self, visits: u64) {
        self.visits = self.visits.wrapping_add(visits);
    }

    #[inline(always)]
    pub(super) fn pay_visits(&mut self, visits: u64) -> Result<()> {
        self.count_visits(visits);
        if self.visits < self.next_payment { Ok(()) } else { self.settle_visits() }
    }

    #[inline(never)]
    fn settle_visits(&mut self) -> Result<()> {
        let due = self.visits / VISITS_PER_STEP;
        self.next_payment = (due + STEPS_PER_PAYMENT) * VISITS_PER_STEP;
        self.budget.spend(due - std::mem::replace(&mut self.steps_for_visits, due))
    }

    /// The steps spent so far on all but visits.
    #[inline(always)]
    pub(super) fn other_steps(&self) -> u64 {
        self.budget.spent().wrapping_sub(self.steps_for_visits)
    }

    /// The value of a definition, which is worked out at most once.
    pub fn global(&mut self, index: usize) -> Result<Value> {
        self.global_in_place(index).cloned()
    }

    #[inline(always)]
    pub(super) fn global_in_place(&mut self, index: usize) -> Result<&Value> {
        if matches!(self.slots[index], Slot::Waiting) {
            self.define(index);
        }
        let Slot::Done { result, sightings, .. } = &self.slots[index] else {
            return Err(self.cycle(index));
        };
        self.quantifiers.recall(sightings);
        result.as_ref().map_err(Fault::clone)
    }

    #[cold]
    fn define(&mut self, index: usize) {
        self.slots[index] = Slot::Pending;
        self.pending.push(index);
        let before = self.budget.spent();
        let (result, sightings) = self.watching_quantifiers(|cx| {
            let span = cx.scope.definitions[index].span;
            cx.take_up(index).unwrap_or_else(|| cx.work_out(index)).map_err(|fault| fault.at(span))
        });
        self.pending.pop();
        self.slots[index] = Slot::Done { result, sightings, steps: self.budget.spent() - before };
    }

    pub(super) fn work_out(&mut self, global: usize) -> Result<Value> {
        let definition = self.scope.definitions[global].clone();
        let _level = self.budget.descend()?;
        let Form::Lambda(lambda) = &definition.body.form else {
            return self.evaluate(&definition.body);
        };
        Ok(Value::Function(Rc::new(Closure::Named { lambda: lambda.clone(), global })))
    }

    /// Runs `work`, and gives the quantifiers that ran in it.
    pub(super) fn watching_quantifiers<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> T,
    ) -> (T, Sightings) {
        let outer = self.quantifiers.begin();
        let result = work(self);
        (result, self.quantifiers.end(outer))
    }

    /// Pays for a new object's memory for as long as it lives, give or take a sweep.
    pub(super) fn lease_for(&mut self, object: Rc<dyn Any>, bytes: usize) -> Result<()> {
        const SWEEP_BYTES: usize = 16_000_000;
        self.bytes_since_sweep += bytes;
        if self.bytes_since_sweep > SWEEP_BYTES {
            self.large_objects.retain(|(object, _)| object.strong_count() > 0);
            self.bytes_since_sweep = 0;
        }
        self.large_objects.push((Rc::downgrade(&object), self.budget.lease(bytes as u128)?));
        Ok(())
    }

    #[cold]
    fn cycle(&self, index: usize) -> Fault {
        let definitions = &self.scope.definitions;
        let circle = self.pending.iter().skip_while(|&&pending| pending != index).take(12);
        let names: Vec<&str> = circle.chain([&index]).map(|&at| &*definitions[at].name).collect();
        Fault::coded(
            Code::Cycle,
            format!("`{}` is defined in terms of itself", definitions[index].name),
        )
        .note(format!("the cycle is {}", names.join(" → ")))
        .hint("only a function may refer to itself; a name cannot be given a new value")
        .at(definitions[index].span)
    }
}
