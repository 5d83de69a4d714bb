//! Typeset mathematics as expressions of the language, so that one evaluator works out both.
//!
//! Whatever shows must be read, and whatever a reader could take in two ways is refused. The
//! `tokens` drop all that does not show. The `reader` and its rules make expressions of them, which
//! call the `operations` where the language's own operators mean something else.

mod brackets;
mod build;
mod calls;
mod ellipsis;
mod factors;
mod games;
mod iterated;
mod lines;
mod names;
mod numerals;
mod operations;
mod reader;
mod relations;
mod statements;
mod sums;
mod tokens;

pub use operations::builtins;
pub use statements::{Counterexample, Statement};

use self::reader::{Reader, Setting};
use crate::fault::{Code, Fault, Result};
use crate::lang::{Context, Scope, Value};
use crate::source::{FileId, Span};
use crate::tex::Formula;
use crate::tex::reading::{Item, Kind};

/// The value of some maths in a claim's words. It sees the built-ins and `letters`, and none of the
/// chapter's names. Its faults have no place.
pub fn work_out(items: &[Item], letters: &[(&str, Value)], cx: &mut Context) -> Result<Value> {
    let mut work = || {
        let tokens = tokens::read(items, &|range| Span::new(FileId::default(), range))?;
        let scope = Scope::new(&super::LIBRARY);
        let setting = Setting { scope: &scope, letters, is_claim: true };
        let expr = Reader::new(&setting, cx).whole(&tokens, Span::new(FileId::default(), 0..0))?;
        let values = Vec::from_iter(letters.iter().map(|(_, value)| value.clone()));
        setting.function(expr, cx)?.0.call(values, cx)
    };
    work().map_err(|placed: Fault| {
        let fault = Fault::coded(placed.code, &placed.message);
        placed.hint.iter().fold(fault, Fault::hint)
    })
}

/// The names of the letters that stand by themselves in `items`, in order of appearance.
pub fn letters(items: &[Item]) -> Vec<String> {
    let mut found = Vec::new();
    let mut waiting = Vec::from_iter(items.iter().rev());
    while let Some(item) = waiting.pop() {
        match &item.kind {
            Kind::Symbol(glyph) if glyph.is_alphabetic() => {
                let name = names::spelt(*glyph);
                if !found.contains(&name) {
                    found.push(name);
                }
            }
            Kind::Text(_) | Kind::Font { .. } => {}
            _ => waiting.extend(item.parts().into_iter().rev()),
        }
    }
    found
}

/// What a formula states. `letters` are those that its cases bind, each with one of its values.
pub fn statement(
    formula: &Formula,
    scope: &Scope,
    letters: &[(&str, Value)],
    cx: &mut Context,
) -> Result<Statement> {
    let tokens = tokens::read(&formula.items(), &|range| formula.locate(Some(range)))?;
    statements::read(tokens, formula.span(), &Setting { scope, letters, is_claim: false }, cx)
}

fn unreadable(message: impl Into<String>, hint: impl Into<String>, span: Span) -> Fault {
    Fault::coded(Code::UnreadableClaim, message).hint(hint).at(span)
}

fn two_readings(message: impl Into<String>, hint: impl Into<String>, span: Span) -> Fault {
    Fault::coded(Code::TwoReadings, message).hint(hint).at(span)
}
