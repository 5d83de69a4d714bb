//! The evaluator against its slow twin, and what remembering and sharing must not change.

mod plain;
mod programs;

use proptest::prelude::*;

use crate::fault::Result;
use crate::lang::{Context, Expr, Findings, Scope, Statement, Value, parse_cell, parse_expression};
use crate::library::LIBRARY;
use crate::parallel::on_deep_stack;
use crate::source::FileId;
use crate::testing::{self, context, seeded};

fn scope(definitions: &str) -> Scope {
    let statements = parse_cell(definitions, FileId::default(), 0).into_iter();
    let definitions = statements.filter_map(|statement| match statement {
        Statement::Define(definition) => Some(definition),
        _ => None,
    });
    Scope::new(&LIBRARY).extended(definitions.collect(), &mut Findings::default())
}

fn resolved(text: &str, scope: &Scope) -> Expr {
    let (mut expr, mut findings) =
        (parse_expression(text, FileId::default(), 0), Findings::default());
    scope.resolve(&mut expr, &mut findings);
    assert!(findings.faults.is_empty(), "{text}: {:?}", findings.faults);
    expr
}

/// The value, or the fault and its place.
fn told(result: Result<Value>, cx: &mut Context) -> String {
    match result.and_then(|value| value.exhibit(cx)) {
        Ok(exhibit) => exhibit.plain(),
        Err(fault) => format!("error: {} {:?} at {:?}", fault.message, fault.notes, fault.span),
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn the_evaluator_agrees_with_plain_evaluation((definitions, shown) in programs::program()) {
        let scope = scope(&definitions);
        let (expr, mut cx) = (resolved(&shown, &scope), context(scope));
        let (fast, slow) = (cx.evaluate(&expr), plain::evaluate(&expr, &Vec::new(), &mut cx));
        prop_assert_eq!(told(fast, &mut cx), told(slow, &mut cx));
        prop_assert!(cx.locals.is_empty());
    }
}

fn steps(program: &str) -> u64 {
    testing::evaluate(program).unwrap().1.budget().spent()
}

#[test]
fn calls_that_never_repeat_are_seldom_remembered() {
    let remembered = |body: &str| {
        let program = format!("f(n) = {body}\nsum(f(n) for n in 1..20000)");
        testing::evaluate(&program).unwrap().1.tables[0].calls.entries.len()
    };
    assert_eq!(remembered("n + 1"), 0);
    assert!(remembered("sum(n % k for k in 1..9)") < 400);
}

#[test]
fn lists_that_are_never_asked_for_again_are_seldom_kept() {
    let program = "moves(n) = [[n, k] for k in 1..300]\nsum(len(moves(n)) for n in 1..1000)";
    assert!(testing::evaluate(program).unwrap().1.tables[0].calls.entries.len() < 100);
}

#[test]
fn lists_that_are_asked_for_again_become_cheap() {
    let passes = |passes: u32| {
        steps(&format!(
            "f(n) = [n % k for k in 1..300]\nsum(f(n)[i] for i in 1..{passes} for n in 1..500)"
        ))
    };
    assert!(passes(100) < 8 * passes(1));
    let reads = |reads: u32| {
        steps(&format!("f(n) = [k * k for k in 1..n]\nsum(f(50000)[i] for i in 1..{reads})"))
    };
    assert!(reads(1_000) < 3 * reads(1));
}

/// An argument that waits on the stack must not be taken for a variable.
#[test]
fn later_arguments_see_the_variables_around_the_call() {
    let program = r#"pick(a, b, c, d) = [a, b(1), c, text(d)]
        [pick(x + y, k => k + x, [z * y for z in 1..x], formula(x - y == -1)) for x in [2] for y in [3]]"#;
    let around = "x = 2\ny = 3\n[[5, 3, [3, 6], text(formula(x - y == -1))]]";
    assert_eq!(testing::plain(program).unwrap(), testing::plain(around).unwrap());
}

#[test]
fn calls_that_repeat_become_cheap() {
    let passes = |terms: u32, passes: u32| {
        steps(&format!(
            "f(n) = sum(n % k for k in 1..{terms})\nsum(f(n) for i in 1..{passes} for n in 1..200)"
        ))
    };
    assert!(passes(2_000, 20) < passes(2_000, 1) * 11 / 10);
    assert!(passes(100, 50) < passes(100, 1) * 6);
    let board = "board(n) = domineering(n, n)\n";
    let values = |times| steps(&format!("{board}[board(4).value for i in 1..{times}]"));
    assert!(values(20) < 2 * values(1));
}

#[test]
fn a_recursion_that_is_filled_in_may_go_on_to_the_full_depth() {
    let program = "total(n) = if n == 0 then 0 else n + total(n - 1)\n[total(50), total(20045)][2]";
    assert_eq!(on_deep_stack(|| testing::plain(program).unwrap()).unwrap(), "200911035");
}

/// What a chapter finds, and its steps, with the prelude's results and then without them.
fn with_and_without(prelude: &str, shown: &str) -> [(String, u64); 2] {
    let run = || {
        let mut cx = context(scope(prelude));
        for index in 0..cx.scope.size() {
            cx.global(index).unwrap();
        }
        let shared = cx.scope_with_results();
        [shared, scope(prelude)].map(|scope| {
            let (expr, mut cx) = (resolved(shown, &scope), context(scope));
            // Another game comes first, so that the arena differs from the prelude's.
            cx.evaluate(&resolved("{3 | {1 | *}}", &cx.scope.clone())).unwrap();
            let result = cx.evaluate(&expr);
            (told(result, &mut cx), cx.budget().spent())
        })
    };
    on_deep_stack(run).unwrap()
}

#[test]
fn a_shared_result_is_the_same_and_costs_under_a_tenth() {
    const SLOW: &str = "sum(0 for i in 1..50000)";
    let own = "n => [n - k^2 for k in 1..n if k^2 <= n]";
    for (definition, shown) in [
        (format!("{SLOW} + 2^70 / 3"), "x"),
        (format!(r#"[(a: {SLOW}, b: set(["x", "y"])), nim([1, 2]).outcome, row("101")]"#), "x"),
        (format!("[(k => n => n * k)({SLOW} + 2), abs]"), "x[1](x[2](-4))"),
        (format!("hamming(3 + {SLOW}).dual"), "[x, x.generator, x.dual == hamming(3)]"),
        (
            "domineering(4, 5).value + domineering(4, 4).value".to_owned(),
            "[x, x - x, x.temperature]",
        ),
        (format!("domineering(2, 3 + {SLOW})"), "[x, x.value]"),
        (
            "domineering(5, 5)\nv = x.value\ny = domineering(3, 7)\nw = y.value".to_owned(),
            "[x.value, y.value, y.value.temperature]",
        ),
        ("reed_muller(2, 6).puncture(1)\nw = x.weights".to_owned(), "x.weights"),
        (format!("impartial(300, {own})"), "[x.value, x.outcome, x.winning_moves]"),
        (format!("impartial(300, {own}, misere: true)"), "[x.outcome, x.winning_moves]"),
        (format!("impartial(300, {own}, loops: true)"), "[x.outcome, x.winning_moves]"),
        (format!("partizan(300, {own}, n => [n - 1 for k in [n] if k > 0])"), "x"),
    ] {
        let [with, without] = with_and_without(&format!("x = {definition}"), shown);
        assert!(!with.0.starts_with("error"), "{definition}: {}", with.0);
        assert_eq!(with.0, without.0);
        assert!(10 * with.1 < without.1, "{definition}: {} and {} steps", with.1, without.1);
    }
}

#[test]
fn a_shared_result_still_fills_in_a_deep_recursion() {
    let prelude = "total(n) = if n == 0 then 0 else n + total(n - 1)\n\
                   filled = last(total(n) for n in 1..30000)\n\
                   later = filled + sum(0 for i in 1..5000)";
    let [with, _] = with_and_without(prelude, "later - total(30000)");
    assert_eq!(with.0, "0");
}
