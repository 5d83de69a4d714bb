//! Runs a checked formula, and puts values into the formulas that have them.

use std::sync::Arc;

use super::chapter::Woven;
use super::check::Check;
use super::session::Session;
use crate::diagnostic::Mismatch;
use crate::exhibit::Notation;
use crate::fault::{Code, Fault, Result};
use crate::lang::{Binding, Clause, Context, Expr, Form, Value, parse_clauses, parse_expression};
use crate::library::maths::{self, Counterexample, Statement};
use crate::markdown::{Directive, Kind, Node};
use crate::source::Span;
use crate::tex::{Filling, Formula};
use crate::words::{in_words, shortened};

impl Woven {
    /// A formula as its page shows it. While one of its values is missing, it keeps its blanks.
    pub fn filled(&self, node: &Node, formula: &Arc<Formula>) -> Result<Arc<Formula>> {
        let values = values_in(node).map(|(_, directive)| self.value(directive).cloned());
        match values.collect::<Option<Vec<_>>>() {
            Some(values) => filled(formula, &values),
            None => Ok(formula.clone()),
        }
    }
}

fn values_in(math: &Node) -> impl Iterator<Item = (&Node, &Directive)> {
    math.children.iter().filter_map(|child| match &child.kind {
        Kind::Directive(directive) => Some((child, &**directive)),
        _ => None,
    })
}

fn filled(formula: &Arc<Formula>, values: &[Notation]) -> Result<Arc<Formula>> {
    if values.is_empty() {
        return Ok(formula.clone());
    }
    let mut fillings = Vec::new();
    for (value, hole) in values.iter().zip(formula.holes()) {
        fillings.push(match value {
            Notation::Text(text) => Filling::Text(text.clone()),
            Notation::Exhibit(_) => {
                return Err(Fault::wrong_type("a figure does not fit in a formula")
                    .hint("close the maths before it")
                    .at(formula.locate(Some(hole.clone()))));
            }
            _ => Filling::Maths(value.tex_in_formula()),
        });
    }
    formula.filled(&fillings).map(Arc::new)
}

/// Works out the formula in a directive's words, in each of its cases.
pub fn check(node: &Node, directive: &Directive, session: &mut Session) -> Option<Check> {
    let formula = shown_formula(node, session)?;
    let (letters, cases) = cases(node, directive, session)?;
    let cases = cases.as_items().unwrap_or_default();
    // With no case to show their kinds, the letters are read as numbers.
    let sample = |at: usize| {
        cases.first().and_then(Value::as_items).map_or(Value::integer(0), |case| case[at].clone())
    };
    let samples =
        Vec::from_iter(letters.iter().enumerate().map(|(at, letter)| (&**letter, sample(at))));
    let scope = session.scope.clone();
    let statement =
        session.attempt(formula.span(), |cx| maths::statement(&formula, &scope, &samples, cx))?;
    warn_if_idle(&statement, letters.len(), cases.len(), node.span, session);

    for case in cases {
        let case = case.as_items().unwrap_or_default();
        let failure = session.attempt(formula.span(), |cx| match statement.refute(case, cx) {
            Ok(found) => Ok(found.map(|found| describe(found, &letters, case, cx))),
            Err(fault) => Err(in_case(fault, &letters, case, cx)),
        })?;
        if let Some((fault, computed)) = failure {
            let claimed = fault.span.map_or("", |step| session.text(step));
            let claimed = shortened(&super::text::single_spaced(claimed), 240);
            session.problems.false_claim(fault, Mismatch { claimed, computed, fix: None });
            return None;
        }
    }
    let cases = (!letters.is_empty()).then_some(cases.len());
    Some(Check::Formula { cases, definitions: statement.definitions })
}

/// The one formula that the words are, with its values in it.
fn shown_formula(node: &Node, session: &mut Session) -> Option<Arc<Formula>> {
    let is_stop = |child: &Node| match &child.kind {
        Kind::Text(text) => ["", ".", ",", ";"].contains(&text.trim()),
        _ => false,
    };
    let mut words = node.children.iter().skip_while(|child| child.is_blank());
    let (first, other) = (words.next(), words.find(|child| !is_stop(child)));
    let (Some(math @ Node { kind: Kind::Math { formula, .. }, .. }), None) = (first, other) else {
        // TeX that could not be parsed has been reported already.
        let is_broken = |first: &Node| {
            matches!(first.kind, Kind::Code(_)) && !session.text(first.span).starts_with('`')
        };
        if !first.is_some_and(is_broken) {
            let fault = Fault::coded(
                Code::UnreadableClaim,
                "these words are not one formula, so they cannot be worked out",
            );
            let hint = "keep only the maths inside the brackets, or assert with [words]`? expr`";
            session.problems.error(fault.hint(hint).at(node.span));
        }
        return None;
    };
    let mut values = Vec::new();
    for (child, value) in values_in(math) {
        let value =
            session.evaluate(parse_expression(&value.expression, child.span.file, value.offset))?;
        values.push(session.attempt(child.span, |cx| value.notation(cx))?);
    }
    session.attempt(math.span, |_| filled(formula, &values))
}

/// The letters that the clauses bind, and a list of their values for each case.
fn cases(
    node: &Node,
    directive: &Directive,
    session: &mut Session,
) -> Option<(Vec<Arc<str>>, Value)> {
    let (source, offset) = (&directive.expression, directive.offset);
    let span = Span::new(node.span.file, offset..offset + source.len());
    let clauses = session.attempt(span, |_| parse_clauses(source, span.file, offset))?;
    let mut letters = Vec::new();
    for clause in &clauses {
        if let Clause::For(pattern, _) = clause {
            letters.retain(|letter| !pattern.names().contains(letter));
            letters.extend_from_slice(pattern.names());
        }
    }
    let name =
        |letter: &Arc<str>| Expr { form: Form::Name(letter.clone(), Binding::Unresolved), span };
    let case = Expr { form: Form::List(letters.iter().map(name).collect()), span };
    let form = if clauses.is_empty() {
        Form::List(vec![case])
    } else {
        Form::Comprehension(Box::new(case), clauses)
    };
    Some((letters, session.evaluate(Expr { form, span })?))
}

fn warn_if_idle(
    statement: &Statement,
    letters: usize,
    cases: usize,
    span: Span,
    session: &mut Session,
) {
    let fault = if cases == 0 {
        Fault::coded(Code::EmptyCheck, "this formula is tried in no case, so it checks nothing")
            .hint("check its range and its conditions")
    } else if statement.is_trivial {
        Fault::coded(Code::TrivialClaim, "this checks nothing, since its sides are the same")
            .hint("state what the value equals, or leave the formula unbracketed")
    } else if letters > 0 && statement.idle_letters == letters {
        Fault::coded(
            Code::TrivialClaim,
            "this formula has no letter that its cases bind, so they are all one case",
        )
        .hint("name the formula's own letters after `for`")
    } else {
        return;
    };
    session.problems.warn(fault.at(span));
}

/// "n = 3 and k = 2"
fn named(letters: &[Arc<str>], case: &[Value], cx: &mut Context) -> String {
    let values =
        letters.iter().zip(case).map(|(letter, value)| format!("{letter} = {}", value.brief(cx)));
    in_words(Vec::from_iter(values))
}

fn in_case(mut fault: Fault, letters: &[Arc<str>], case: &[Value], cx: &mut Context) -> Fault {
    if fault.message == Fault::division_by_zero().message {
        fault = fault.hint("mend the formula, or leave the case out: `? for n in 0..9 if n != 1`");
    }
    if letters.is_empty() {
        fault
    } else {
        fault.note(format!("when {}", named(letters, case, cx)))
    }
}

/// The fault, and the two sides in brief.
fn describe(
    found: Counterexample,
    letters: &[Arc<str>],
    case: &[Value],
    cx: &mut Context,
) -> (Fault, String) {
    let [left, right] = found.sides.each_ref().map(|side| side.brief(cx));
    let sides = match found.has_right_value {
        true => format!("the left side is {left}, and the right side is {right}"),
        false => format!("the left side is {left}"),
    };
    let message = match letters {
        [] => format!("this is false: {sides}"),
        _ => format!("this is false when {}: {sides}", named(letters, case, cx)),
    };
    let mut fault = Fault::coded(Code::FalseClaim, message);
    if let Some(modulus) = found.modulus {
        fault = fault.note(format!("the modulus is {}", modulus.brief(cx)));
    }
    let hint = "correct the formula or its cases; `--fix` leaves checked formulas alone";
    let computed = if found.has_right_value { format!("{left} against {right}") } else { left };
    (fault.hint(hint).at(found.span), computed)
}
