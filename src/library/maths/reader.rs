//! The state of a reading, and its steps through the tokens.
//!
//! ```text
//! side       = remainder (("∪" | "∩" | "∖") remainder)*
//! remainder  = sum ["mod" juxtaposed]
//! sum        = nim_sum (("+" | "−" | "±") nim_sum)*
//! nim_sum    = product ("⊕" product)*
//! product    = signed (("⋅" | "⊗") signed)* ["/" signed]
//! signed     = ["+" | "−" | "±"] (game | juxtaposed)
//! juxtaposed = factor+
//! factor     = atom ["!"] ["^" side] ["%"]
//! atom       = numeral | name | call | fraction | binomial | root | bracket | cases
//!            | ("∑" | "∏" | …) limits product
//! ```
//!
//! An ellipsis may stand for an operand of `+`, `⊕`, `⋅`, `⊗` or a comma.

use std::collections::BTreeMap;
use std::collections::BTreeSet;
use std::sync::Arc;

use super::tokens::{Kind, MAX_DEPTH, Token, span_of, spanning, too_deep};
use super::{two_readings, unreadable};
use crate::budget::cost;
use crate::fault::{Fault, Result};
use crate::lang::{Binding, Callable, Context, Expr, Findings, Form, Lambda, Scope, Value};
use crate::source::Span;

pub struct Setting<'a> {
    pub scope: &'a Scope,
    /// Names that hide the scope's, each with a value that shows its kind.
    pub letters: &'a [(&'a str, Value)],
    /// In a claim, `⊕` binds more tightly than `+`, and `±` and `∗` always belong to games.
    pub is_claim: bool,
}

impl Setting<'_> {
    /// `body` as a function of the letters, and the author's definitions that it uses, in the order in
    /// which they were made.
    pub fn function(&self, body: Expr, cx: &mut Context) -> Result<(Callable, Vec<String>)> {
        let parameters = self.letters.iter().map(|&(name, _)| name.into()).collect();
        let span = body.span;
        let lambda = Expr { form: Form::Lambda(Arc::new(Lambda::new(parameters, body))), span };
        let (function, used) = self.resolved(lambda)?;
        let names = used.into_iter().filter_map(|definition| self.scope.name_of(definition));
        Ok((cx.evaluate(&function)?.get(cx)?, names.map(String::from).collect()))
    }

    /// With the definitions that it names.
    pub fn resolved(&self, mut expr: Expr) -> Result<(Expr, BTreeSet<usize>)> {
        let mut findings = Findings::default();
        self.scope.resolve(&mut expr, &mut findings);
        if let Some(fault) = findings.faults.into_iter().next() {
            return Err(fault);
        }
        let used = findings.uses.into_iter().filter_map(|(_, binding)| match binding {
            Binding::Global(definition) => Some(definition),
            _ => None,
        });
        Ok((expr, used.collect()))
    }
}

pub struct Reader<'a> {
    pub setting: &'a Setting<'a>,
    pub cx: &'a mut Context,
    pub rest: &'a [Token],
    /// The last token taken, or at first all that is being read.
    pub previous: Span,
    depth: usize,
    /// The letters that the sums and sets around this place bind.
    pub indices: Vec<String>,
    /// Those of the sums that have ended in this side.
    pub former_indices: Vec<String>,
    /// How each name has been set, since `v` and a bold `v` are different things.
    pub faces: BTreeMap<String, String>,
    pub has_games: bool,
    /// Stands unless something else shows that the formula is about games.
    pub doubt: Option<Fault>,
}

impl<'a> Reader<'a> {
    pub fn new(setting: &'a Setting<'a>, cx: &'a mut Context) -> Self {
        Self {
            setting,
            cx,
            rest: &[],
            previous: Span::default(),
            depth: 0,
            indices: Vec::new(),
            former_indices: Vec::new(),
            faces: BTreeMap::new(),
            has_games: setting.is_claim,
            doubt: None,
        }
    }

    /// Reads all of `tokens` as one expression. If there are none, the fault is at `around`.
    pub fn whole(&mut self, tokens: &'a [Token], around: Span) -> Result<Expr> {
        let outer = (std::mem::replace(&mut self.rest, tokens), self.previous);
        self.previous = span_of(tokens, around);
        let expr = self.side()?;
        if !self.rest.is_empty() {
            return Err(self.unexpected());
        }
        (self.rest, self.previous) = outer;
        Ok(expr)
    }

    pub fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth >= MAX_DEPTH {
            return Err(too_deep(self.previous));
        }
        self.cx.budget().spend(cost::STRUCTURE.once())?;
        self.depth += 1;
        let result = rule(self);
        self.depth -= 1;
        result
    }

    pub fn peek(&self) -> Option<&'a Token> {
        self.rest.first()
    }

    pub fn next_kind(&self) -> Option<&'a Kind> {
        self.peek().map(|token| &token.kind)
    }

    pub fn next_is(&self, signs: &str) -> bool {
        self.peek().is_some_and(|token| token.is_any(signs))
    }

    pub fn advance(&mut self) {
        if let [first, rest @ ..] = self.rest {
            (self.previous, self.rest) = (first.span, rest);
        }
    }

    /// Takes the next token, if it is one of these signs.
    pub fn take(&mut self, signs: &str) -> Option<char> {
        let sign = self.peek().filter(|token| token.is_any(signs))?.sign();
        self.advance();
        sign
    }

    /// What is lowered at this place. What is raised with it is left for the factor.
    pub fn lowered(&self) -> Option<&'a [Token]> {
        match self.next_kind()? {
            Kind::Scripts { lower, .. } => lower.as_deref(),
            _ => None,
        }
    }

    /// From `start` to the last token taken.
    pub fn since(&self, start: Span) -> Span {
        spanning(start, self.previous)
    }

    /// The fault for the next token, which no rule can take.
    pub fn unexpected(&self) -> Fault {
        let Some(token) = self.peek() else {
            let hint = "give each operator and relation something on both sides";
            return unreadable("something is missing here", hint, self.previous);
        };
        let general = "nothing that shows is left unread: move it out of the brackets, or assert \
                       with [words]`? expr`";
        let (what, hint) = match &token.kind {
            Kind::Sign('∗') => {
                let hint = r"write `\cdot` for a product, or `+ *` to add a star";
                return two_readings("this `*` may be a product or a nimber", hint, token.span);
            }
            Kind::Sign('…') => {
                ("these dots have".into(), r"write them as in `1 + 2 + \dots + n`")
            }
            Kind::Sign(sign) => (format!("`{sign}` has"), general),
            Kind::Word(word) => (format!("`{word}` has"), general),
            Kind::Scripts { .. } => ("this script has".into(), "put brackets around its base"),
            Kind::Gap => ("the wide space before this has".into(), "write an operator there"),
            _ => ("this has".into(), general),
        };
        unreadable(format!("{what} no reading here"), hint, token.span)
    }
}
