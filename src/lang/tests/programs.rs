//! Random programs. Most are well typed, and every expression may use `x`, `y` and `z`.

use proptest::prelude::*;
use proptest::sample::select;

/// Each pattern's holes are filled in turn: `N` with a number, `T` a truth value, `L` a list and
/// `P` a list of pairs.
const NUMBERS: &[&str] = &[
    "(N + N)",
    "(N - N)",
    "(N * N)",
    "(N / N)",
    "(N % N)",
    "(N ⊕ N)",
    "(-N)",
    "floor(N / N)",
    "abs(N)",
    "gcd(N, N)",
    "m",
    "ms[N]",
    "g(N, N)",
    "sum(p[1] * p[2] for p in P)",
    "len(P + P)",
    "(((((((N + 1) - 1) * 1) + x) - x) * 1) + (((((((N + 1) - 1) * 1) + y) - y) * 1) + 0))",
    "min(N, N)",
    "max(N, N)",
    "(if T then N else N)",
    "sum(L)",
    "product(L)",
    "nim_sum(L)",
    "min(L)",
    "max(L)",
    "first(L)",
    "last(L)",
    "len(L)",
    "(L)[N]",
    "count(T for y in L)",
    "sum(N for x in L)",
    "sum(N for z in L if T)",
    "(x => N)(N)",
    "((y, z) => N)(N, N)",
    "f(N, N, N)",
    "f(x, y, z)",
];
const TRUTHS: &[&str] = &[
    "(N == N)",
    "(N != N)",
    "(N < N)",
    "(N <= N)",
    "(N > N)",
    "(N >= N)",
    "(N in L)",
    "(not T)",
    "(T and T)",
    "(T or T)",
    "all(T for x in L)",
    "any(T for z in L)",
    "(L == L)",
];
const LISTS: &[&str] = &[
    "(1..floor(N % 5))",
    "(floor(N % 3)..3)",
    "[N, N]",
    "(L + L)",
    "[N for x in L]",
    "[N for y in L if T for x in L]",
];

fn number() -> BoxedStrategy<String> {
    const PLAIN: &[&str] = &["x", "y", "z", "0", "1", "2", "3", "7"];
    const ODD: &[&str] =
        &["9223372036854775807", "(-9223372036854775807 - 1)", "(1/2)", "true", "\"a\""];
    prop_oneof![30 => select(PLAIN), 2 => select(ODD)].prop_map(String::from).boxed()
}

fn filled(hole: char, depth: u32, may_call: bool) -> BoxedStrategy<String> {
    let patterns: &[&str] = match (hole, depth) {
        ('P', _) => &["[[N, N]]", "[[x, N] for x in L]"],
        ('N', 0) => return number(),
        ('T', 0) => &["true", "false", "(x < y)", "(z == 2)"],
        ('L', 0) => &["(1..3)", "(1..0)", "[x, y, z]", "[2, true]", "(-1..2)", "[y]"],
        ('N', _) => NUMBERS,
        ('T', _) => TRUTHS,
        ('L', _) => LISTS,
        _ => return Just(hole.to_string()).boxed(),
    };
    let allowed = patterns.iter().copied().filter(|pattern| may_call || !pattern.starts_with("f("));
    let fill = move |pattern: &str| {
        let pieces = pattern.chars().map(|hole| filled(hole, depth.saturating_sub(1), may_call));
        Vec::from_iter(pieces).prop_map(|pieces| pieces.concat())
    };
    select(Vec::from_iter(allowed)).prop_flat_map(fill).boxed()
}

/// A function that is costly enough to be remembered at times, a slight one and two constants, and an expression to show.
pub fn program() -> impl Strategy<Value = (String, String)> {
    (filled('N', 2, false), filled('N', 3, true)).prop_map(|(body, shown)| {
        (
            format!(
                "f(x, y, z) = if lcm(4, 6) + lcm(9, 6) == 30 then {body} else 0\n\
                 g(a, b) = a * b - ms[2] + m\nm = 5\nms = [4, 2, 1/2]"
            ),
            format!(
                "[[{shown}, f(x, y, z)] for i in 1..3 for x in 1..2 for y in [3, 2] for z in [2]]"
            ),
        )
    })
}
