//! An expression as the evaluator walks it, with every choice made that needs no value.
//!
//! Variables lie on one stack, innermost last, and a plan says how far down each is.

use std::sync::Arc;

use dashu_ratio::RBig;

use super::builtin::Function;
use super::shortcut::{Fold, Shortcut};
use super::syntax::{Expr, Lambda, Name, Operator};
use crate::fault::Fault;
use crate::source::Span;

// A tag of its own is quicker to match on than one packed into a field.
#[derive(Clone, Debug)]
#[repr(u8)]
pub(super) enum Plan {
    Word(i64),
    /// Counted down from the top of the stack, which is 1.
    Local(usize),
    /// Arithmetic that may well be all on words.
    Words(Box<Binary>),
    Arithmetic(Box<Binary>),
    Call(Box<Call>),
    If(Box<(Test, Plan, Plan)>),
    Item(Box<Pair>),
    Test(Box<Test>),
    Glance(Box<Glance>),
    Other(Box<Site>),
}

/// A function's.
#[derive(Clone, Debug)]
pub(super) struct Body {
    pub plan: Plan,
    pub visits_as_word: Option<u64>,
}

#[derive(Clone, Debug)]
pub(super) struct Pair {
    pub left: Plan,
    pub right: Plan,
    pub span: Span,
    /// Its visits and those of its sides, if [`super::words`] may serve for both.
    pub visits_as_words: Option<u64>,
}

#[derive(Clone, Debug)]
pub(super) struct Binary {
    pub operator: Operator,
    pub sides: Pair,
}

/// What must come out as `true` or `false`.
#[derive(Clone, Debug)]
#[repr(u8)]
pub(super) enum Test {
    Compare(Binary),
    /// `and` or `or`, with the answer that the left side may settle.
    Either(bool, Box<[Test; 2]>),
    Not(Box<Test>),
    Value(Plan, Span),
}

/// A call of one of the scope's functions, with all its arguments in their own order.
#[derive(Clone, Debug)]
pub(super) struct Call {
    pub global: usize,
    /// Each stays on the stack while the later ones are worked out.
    pub arguments: Vec<Plan>,
    pub span: Span,
}

/// A built-in whose answer may be seen at a glance, and its one or two arguments.
#[derive(Clone, Debug)]
pub(super) struct Glance {
    pub function: &'static Function,
    pub shortcut: Shortcut,
    pub first: Plan,
    pub second: Option<Plan>,
    pub span: Span,
}

/// An action, and where it stands.
#[derive(Clone, Debug)]
pub(super) struct Site {
    pub action: Action,
    pub span: Span,
    /// The levels of the expression from the last site down to this one.
    pub levels: u32,
}

#[derive(Clone, Debug)]
#[repr(u8)]
pub(super) enum Action {
    Group(Plan),
    Truth(bool),
    Number(Box<RBig>),
    Text(Name),
    Global(usize),
    Builtin(&'static Function),
    Negate(Plan),
    List(Vec<Plan>),
    Record(Arc<[Name]>, Vec<Plan>),
    Comprehension(Comprehension),
    Membership(Plan, Source),
    /// A function, and the depths of the variables that it keeps, outermost first.
    Lambda(Arc<Lambda>, Vec<Option<usize>>),
    /// The same for an argument that is not evaluated.
    Quote(Expr, Vec<Option<usize>>),
    CallValue(Plan, Arguments),
    CallBuiltin(&'static Function, Arguments),
    /// A built-in such as `sum`, on items that need not be stored.
    Fold(&'static Function, Fold, Comprehension),
    /// `floor(a / b)`.
    Floor(&'static Function, Pair),
    Dot(Dot),
    Literal(&'static str, Vec<Plan>),
    Broken(Fault),
}

#[derive(Clone, Debug)]
pub(super) struct Arguments {
    pub values: Vec<Plan>,
    /// Those of the last values.
    pub names: Vec<Name>,
}

impl Arguments {
    pub(super) fn names(&self) -> Vec<&str> {
        self.names.iter().map(|name| &**name).collect()
    }
}

#[derive(Clone, Debug)]
pub(super) struct Dot {
    pub receiver: Plan,
    pub name: Name,
    pub name_span: Span,
    pub arguments: Option<Arguments>,
    pub builtin: Option<&'static Function>,
}

#[derive(Clone, Debug)]
pub(super) struct Comprehension {
    pub stages: Vec<Stage>,
    pub body: Plan,
}

#[derive(Clone, Debug)]
#[repr(u8)]
pub(super) enum Stage {
    /// `parts` is how many each item has, if it is taken apart.
    For {
        source: Source,
        parts: Option<usize>,
        span: Span,
    },
    If(Test),
}

/// What a `for` runs through, or `in` looks in.
#[derive(Clone, Debug)]
pub(super) enum Source {
    Range(Pair),
    Value(Plan),
}
