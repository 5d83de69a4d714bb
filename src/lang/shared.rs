//! The prelude's results, in a form that every chapter can take up on its own thread.
//!
//! A value belongs to the chapter that made it: to its thread, its budget and its arena of games. So
//! what is shared is a recipe, from which a chapter makes its own copy when it first needs one. The
//! recipes are all written before any chapter starts, so no chapter can affect another.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_128;

use super::context::{Context, Slot};
use super::convert::IntoValue;
use super::list::ListBuilder;
use super::quantifiers::Sightings;
use super::resolve::Scope;
use super::value::{Captured, Closure, Identity, Record, Value};
use crate::budget::cost;
use crate::fault::Result;

/// A definition that took fewer steps than this is simply worked out again, unless it is an object,
/// which may have found costly answers since.
const WORTH_SHARING: u64 = 1_000;

/// Makes a value again in any context, without the work that first found it.
pub struct Recipe(Box<Make>);

type Make = dyn Fn(&mut Context) -> Result<Value> + Send + Sync;

impl Recipe {
    pub fn new<T: IntoValue>(
        make: impl Fn(&mut Context) -> Result<T> + Send + Sync + 'static,
    ) -> Self {
        Self(Box::new(move |cx| make(cx)?.into_value(cx)))
    }

    /// For a value that can cross threads as it is.
    pub fn copying<T: IntoValue + Clone + Send + Sync + 'static>(value: &T) -> Self {
        let value = value.clone();
        Self::new(move |_| Ok(value.clone()))
    }

    pub fn make(&self, cx: &mut Context) -> Result<Value> {
        (self.0)(cx)
    }
}

impl Value {
    /// There is none if the value holds an object that has none.
    pub fn recipe(&self, cx: &mut Context) -> Option<Recipe> {
        let mut writer = Writer::default();
        let whole = writer.part(self, cx)?;
        let stages = writer.stages;
        Some(Recipe::new(move |cx| {
            let mut made = Vec::with_capacity(stages.len());
            for stage in &stages {
                made.push(stage(&made, cx)?);
            }
            Ok(whole.value(&made))
        }))
    }
}

/// Makes one value on the heap, given those that were made before it.
type Stage = Box<dyn Fn(&[Value], &mut Context) -> Result<Value> + Send + Sync>;

#[derive(Clone, Copy)]
enum Part {
    Truth(bool),
    Word(i64),
    /// What this stage made.
    Made(usize),
}

impl Part {
    fn value(self, made: &[Value]) -> Value {
        match self {
            Self::Truth(truth) => Value::Truth(truth),
            Self::Word(word) => Value::integer(word),
            Self::Made(stage) => made[stage].clone(),
        }
    }
}

#[derive(Default)]
struct Writer {
    stages: Vec<Stage>,
    /// So that what a value holds many times is still made once.
    written: FxHashMap<Identity, usize>,
}

impl Writer {
    fn part(&mut self, value: &Value, cx: &mut Context) -> Option<Part> {
        let identity = match value.identity() {
            Identity::Truth(truth) => return Some(Part::Truth(truth)),
            Identity::Word(word) => return Some(Part::Word(word)),
            address => address,
        };
        if let Some(&stage) = self.written.get(&identity) {
            return Some(Part::Made(stage));
        }
        let stage = self.stage(value, cx)?;
        self.written.insert(identity, self.stages.len());
        self.stages.push(stage);
        Some(Part::Made(self.stages.len() - 1))
    }

    fn parts(&mut self, values: &[Value], cx: &mut Context) -> Option<Vec<Part>> {
        values.iter().map(|value| self.part(value, cx)).collect()
    }

    fn stage(&mut self, value: &Value, cx: &mut Context) -> Option<Stage> {
        let list = |parts: &[Part], made: &[Value], cx: &Context| {
            ListBuilder::collect(parts.iter().map(|part| part.value(made)), cx.budget())
        };
        Some(match value {
            Value::Truth(_) | Value::Number(_) => {
                let number = value.as_number()?;
                Box::new(move |_, cx| {
                    cx.budget().spend(cost::ALLOCATION.once())?;
                    number.clone().into_value(cx)
                })
            }
            Value::Text(text) => {
                let (string, vocabulary) = (text.string.clone(), text.vocabulary);
                Box::new(move |_, cx| Value::text(string.clone(), vocabulary, cx.budget()))
            }
            Value::List(items) if items.shown_as.is_some() => return None,
            Value::List(items) | Value::Set(items) => {
                let kind = if matches!(value, Value::Set(_)) { Value::Set } else { Value::List };
                let parts = self.parts(items, cx)?;
                Box::new(move |made, cx| list(&parts, made, cx).map(kind))
            }
            Value::Record(record) => {
                let (names, parts) = (record.names.clone(), self.parts(&record.values, cx)?);
                Box::new(move |made, cx| {
                    let values = list(&parts, made, cx)?;
                    Ok(Value::Record(Rc::new(Record { names: names.clone(), values })))
                })
            }
            Value::Function(closure) => match **closure {
                Closure::Builtin(function) => {
                    Box::new(move |_, cx| Ok(cx.builtin_as_operand(function)?.into_value()))
                }
                Closure::Named { global, .. } => Box::new(move |_, cx| cx.global(global)),
                Closure::Anonymous { ref lambda, ref captured } => {
                    let (lambda, parts) = (lambda.clone(), self.parts(captured, cx)?);
                    Box::new(move |made, _| {
                        let values = parts.iter().map(|part| part.value(made)).collect();
                        Closure::anonymous(lambda.clone(), Captured::new(values))
                    })
                }
            },
            Value::Object(object) => {
                let recipe = object.recipe(cx)?;
                Box::new(move |_, cx| recipe.make(cx))
            }
        })
    }
}

/// What is known of the definitions at the start of a scope.
#[derive(Default)]
pub(super) struct Results {
    recipes: FxHashMap<usize, (Recipe, Sightings)>,
    /// The functions of which some calls were remembered.
    remembered: Vec<usize>,
    /// A hash of each file that was read.
    readings: BTreeMap<String, u128>,
}

impl Context {
    /// The scope, with the results of the definitions that have been worked out here.
    pub fn scope_with_results(&mut self) -> Scope {
        let mut results = Results { readings: self.readings.take(), ..Results::default() };
        for index in 0..self.slots.len() {
            if let Slot::Done { result: Ok(value), sightings, steps } = self.slots[index].clone()
                && (steps >= WORTH_SHARING || matches!(value, Value::Object(_)))
                && let Some(recipe) = value.recipe(self)
            {
                results.recipes.insert(index, (recipe, sightings));
            }
            if !self.tables[index].calls.is_empty() {
                results.remembered.push(index);
            }
        }
        let mut scope = Scope::clone(&self.scope);
        scope.results = Arc::new(results);
        scope
    }

    /// A copy of a definition's value, if the scope has its result.
    pub(super) fn take_up(&mut self, index: usize) -> Option<Result<Value>> {
        let results = self.scope.results.clone();
        let (recipe, sightings) = results.recipes.get(&index)?;
        // A path is tried first from the chapter's own folder, so it may name another file here.
        let is_alike = |(path, hash): (&String, &u128)| {
            self.files.read(path).is_ok_and(|text| xxh3_128(text.as_bytes()) == *hash)
        };
        if !*self.reads_alike.get_or_insert_with(|| results.readings.iter().all(is_alike)) {
            return None;
        }
        self.quantifiers.recall(sightings);
        self.taken_up.push(index);
        Some(recipe.make(self))
    }

    /// Works out the definitions that were only copied, when a recursion runs deep. One of them may
    /// be there to fill it in from below, and a copy brings none of the calls that it made.
    #[cold]
    pub(super) fn catch_up(&mut self, function: usize) -> Result<()> {
        if self.scope.results.remembered.binary_search(&function).is_err() {
            return Ok(());
        }
        while !self.taken_up.is_empty() {
            let index = self.taken_up.remove(0);
            self.watching_quantifiers(|cx| cx.work_out(index)).0?;
        }
        Ok(())
    }
}
