//! What each name in a claim's expression stands for, so that a reader can follow it to its source.

use std::ops::Range;

use super::book::Book;
use super::element::{Cell, Kind, walk};
use crate::lang::{
    Binding, Expr, Findings, Form, Scope, Statement, parse_cell, parse_clauses, parse_expression,
};
use crate::library::LIBRARY;
use crate::markdown::Echo;
use crate::source::FileId;

/// The definitions that one chapter sees: the prelude's, and then its own.
pub struct Trail<'a> {
    scope: Scope,
    pub definitions: Vec<Definition<'a>>,
}

pub struct Definition<'a> {
    pub name: String,
    /// None for the prelude.
    pub cell: Option<&'a Cell>,
    /// All of it, from its name on.
    pub text: &'a str,
    /// The lines of comment just above it.
    pub comment: &'a str,
    body: Expr,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Meaning {
    /// By its place in the trail's definitions.
    Defined(usize),
    Builtin(&'static str),
}

impl Definition<'_> {
    pub fn is_published(&self) -> bool {
        self.cell.is_none_or(|cell| cell.echo != Echo::Hide)
    }
}

impl<'a> Trail<'a> {
    /// The prelude's definitions alone.
    pub fn of_prelude(book: &'a Book) -> Self {
        let mut trail = Self { scope: Scope::new(&LIBRARY), definitions: Vec::new() };
        trail.add([(book.prelude.as_str(), None)]);
        trail
    }

    pub fn of_chapter(book: &'a Book, chapter: usize) -> Self {
        let chapter = &book.chapters[chapter];
        let mut cells = Vec::new();
        for elements in std::iter::once(&chapter.body).chain(&chapter.notes) {
            walk(elements, &mut |element| match &element.kind {
                Kind::Cell(cell) if cell.is_run => {
                    cells.push((cell.listing.as_str(), Some(&**cell)))
                }
                _ => {}
            });
        }
        let mut trail = Self::of_prelude(book);
        trail.add(cells);
        trail
    }

    fn add(&mut self, programs: impl IntoIterator<Item = (&'a str, Option<&'a Cell>)>) {
        let mut added = Vec::new();
        for (program, cell) in programs {
            for statement in parse_cell(program, FileId::default(), 0) {
                let Statement::Define(definition) = statement else { continue };
                let whole = definition.span.to(definition.body.span).range();
                self.definitions.push(Definition {
                    name: definition.name.to_string(),
                    cell,
                    comment: comment_before(&program[..whole.start]),
                    text: program.get(whole).unwrap_or_default(),
                    body: definition.body.clone(),
                });
                added.push(definition);
            }
        }
        self.scope = self.scope.extended(added, &mut Findings::default());
    }

    /// Each name in an expression that is not its own variable, in order. A checked formula has only
    /// the clauses of a comprehension.
    pub fn names_in(&self, expression: &str) -> Vec<(Range<usize>, Meaning)> {
        let mut whole = parse_expression(expression, FileId::default(), 0);
        if let Ok(clauses) = parse_clauses(expression, FileId::default(), 0) {
            let blank = Expr { form: Form::Small(0), span: whole.span };
            whole.form = Form::Comprehension(Box::new(blank), clauses);
        }
        self.names(whole)
    }

    /// What a definition rests on directly. Ask the prelude's own trail about one of the prelude's.
    pub fn uses(&self, definition: usize) -> Vec<Meaning> {
        let names = self.names(self.definitions[definition].body.clone());
        let mut meanings = Vec::from_iter(names.into_iter().map(|(_, meaning)| meaning));
        meanings.sort();
        meanings.dedup();
        meanings
    }

    fn names(&self, mut expr: Expr) -> Vec<(Range<usize>, Meaning)> {
        let mut findings = Findings::default();
        self.scope.resolve(&mut expr, &mut findings);
        findings.uses.sort_by_key(|(span, _)| *span);
        let meaning = |binding| match binding {
            Binding::Global(index) => Some(Meaning::Defined(index)),
            Binding::Builtin(function) => Some(Meaning::Builtin(function.name)),
            Binding::Local(_) | Binding::Unresolved => None,
        };
        findings
            .uses
            .into_iter()
            .filter_map(|(span, binding)| Some((span.range(), meaning(binding)?)))
            .collect()
    }
}

pub fn names_defined_in(program: &str) -> Vec<String> {
    let name = |statement| match statement {
        Statement::Define(definition) => Some(definition.name.to_string()),
        _ => None,
    };
    parse_cell(program, FileId::default(), 0).into_iter().filter_map(name).collect()
}

/// The lines that start with `#` at the end of `text`.
fn comment_before(text: &str) -> &str {
    let lines = text.split_inclusive('\n').rev().take_while(|line| line.starts_with('#'));
    &text[text.len() - lines.map(str::len).sum::<usize>()..]
}

/// Each form of a built-in, with the sentence that says what it does.
pub fn describe(builtin: &str) -> Vec<(String, &'static str)> {
    let forms = LIBRARY.get(builtin).into_iter().flat_map(|function| &function.overloads);
    forms.map(|form| (form.signature(), form.summary)).collect()
}
