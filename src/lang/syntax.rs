//! The syntax tree. It is shared between threads, since every chapter sees the prelude.

use std::sync::{Arc, OnceLock};

use dashu_ratio::RBig;

use super::builtin::Function;
use super::plan::Body;
use crate::fault::Fault;
use crate::source::Span;

pub type Name = Arc<str>;

#[derive(Clone, Debug)]
pub enum Statement {
    Define(Definition),
    Assert { test: Expr, reason: Option<Expr> },
    Show(Expr),
}

#[derive(Clone, Debug)]
pub struct Definition {
    pub name: Name,
    pub span: Span,
    /// A named function's body is a [`Form::Lambda`].
    pub body: Expr,
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub form: Form,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Form {
    Truth(bool),
    Small(i64),
    Number(Box<RBig>),
    Text(Name),
    Name(Name, Binding),
    List(Vec<Expr>),
    Record(Arc<[Name]>, Vec<Expr>),
    Comprehension(Box<Expr>, Vec<Clause>),
    Lambda(Arc<Lambda>),
    If(Box<[Expr; 3]>),
    Group(Box<Expr>),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
    Index(Box<[Expr; 2]>),
    Call(Box<Expr>, Vec<Argument>),
    Dot(Box<Dot>),
    /// A game literal, which stands for a call of this built-in whatever the chapter defines.
    Literal(&'static str, Vec<Expr>),
    /// What could not be parsed or resolved. Evaluating it repeats the fault.
    Broken(Fault),
}

/// What a name refers to.
#[derive(Clone, Copy, Debug)]
pub enum Binding {
    Unresolved,
    /// Counted outwards from the innermost local.
    Local(usize),
    Global(usize),
    Builtin(&'static Function),
}

#[derive(Clone, Debug)]
pub struct Lambda {
    pub parameters: Vec<Name>,
    pub body: Expr,
    /// The variables around it that it uses, counted outwards, outermost first.
    pub(super) captures: Vec<usize>,
    /// Made at its first call.
    pub(super) plan: OnceLock<Body>,
}

impl Lambda {
    pub fn new(parameters: Vec<Name>, body: Expr) -> Self {
        Self { parameters, body, captures: Vec::new(), plan: OnceLock::new() }
    }
}

#[derive(Clone, Debug)]
pub enum Clause {
    For(Pattern, Expr),
    If(Expr),
}

#[derive(Clone, Debug)]
pub enum Pattern {
    One(Name),
    /// `[a, b]`, which takes a list apart.
    Items(Vec<Name>),
}

impl Pattern {
    pub fn names(&self) -> &[Name] {
        match self {
            Self::One(name) => std::slice::from_ref(name),
            Self::Items(names) => names,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Argument {
    pub name: Option<Name>,
    pub value: Expr,
}

/// `receiver.name` or `receiver.name(arguments)`.
#[derive(Clone, Debug)]
pub struct Dot {
    pub receiver: Expr,
    pub name: Name,
    pub name_span: Span,
    pub arguments: Option<Vec<Argument>>,
    /// The built-in of that name, for a receiver that has no such field.
    pub builtin: Option<&'static Function>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Power,
    Times,
    Divide,
    Remainder,
    NimTimes,
    Xor,
    Plus,
    Minus,
    Range,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    In,
    And,
    Or,
}

impl Operator {
    /// How tightly `not` and a leading minus bind, on the scale of [`Self::precedence`].
    pub const NOT: u8 = 3;
    pub const NEGATE: u8 = 9;
    const COMPARISON: u8 = 4;

    #[inline]
    pub fn precedence(self) -> u8 {
        match self {
            Self::Or => 1,
            Self::And => 2,
            Self::Equal
            | Self::NotEqual
            | Self::Less
            | Self::LessOrEqual
            | Self::Greater
            | Self::GreaterOrEqual
            | Self::In => Self::COMPARISON,
            Self::Range => 5,
            Self::Plus | Self::Minus => 6,
            Self::Xor => 7,
            Self::Times | Self::Divide | Self::Remainder | Self::NimTimes => 8,
            Self::Power => 10,
        }
    }

    #[inline]
    pub fn is_comparison(self) -> bool {
        self.precedence() == Self::COMPARISON
    }

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Power => "^",
            Self::Times => "*",
            Self::Divide => "/",
            Self::Remainder => "%",
            Self::NimTimes => "⊗",
            Self::Xor => "⊕",
            Self::Plus => "+",
            Self::Minus => "-",
            Self::Range => "..",
            Self::Equal => "==",
            Self::NotEqual => "!=",
            Self::Less => "<",
            Self::LessOrEqual => "<=",
            Self::Greater => ">",
            Self::GreaterOrEqual => ">=",
            Self::In => "in",
            Self::And => "and",
            Self::Or => "or",
        }
    }
}

impl Expr {
    pub fn broken(fault: Fault, span: Span) -> Self {
        Self { form: Form::Broken(fault.at(span)), span }
    }

    /// What stands inside any round brackets.
    #[inline]
    pub fn ungrouped(&self) -> &Self {
        let mut expr = self;
        while let Form::Group(inner) = &expr.form {
            expr = inner;
        }
        expr
    }

    /// Whether it only writes a value out, so that a claim about it checks nothing.
    pub fn is_literal(&self) -> bool {
        match &self.form {
            Form::Truth(_) | Form::Small(_) | Form::Number(_) | Form::Text(_) => true,
            Form::Group(inner) | Form::Negate(inner) | Form::Not(inner) => inner.is_literal(),
            Form::List(items) | Form::Record(_, items) => items.iter().all(Self::is_literal),
            _ => false,
        }
    }
}
