//! The language itself, against CPython with the same algorithm.

use crate::harness::{Case, Finding, Peer, Result, agree, eval, middle_pair};

static PYTHON: Peer = Peer { program: "python3", install: "apt install python3" };

/// Each job's name, and its program in the two languages.
const JOBS: [(&str, &str, &str); 4] = [
    (
        "wythoff",
        "g(a, b) = mex([g(a - k, b) for k in 1..a] + [g(a, b - k) for k in 1..b]
                       + [g(a - k, b - k) for k in 1..min(a, b)])\ng(130, 130)",
        "from functools import cache
@cache
def g(a: int, b: int) -> int:
    seen = set([g(a - k, b) for k in range(1, a + 1)] + [g(a, b - k) for k in range(1, b + 1)]
               + [g(a - k, b - k) for k in range(1, min(a, b) + 1)])
    mex = 0
    while mex in seen:
        mex += 1
    return mex
print(g(130, 130))",
    ),
    (
        "chomp",
        "bite(p, r, c) = [if i < r then p[i] else min(p[i], c) for i in 1..len(p)]
wins(p) = any(not wins(bite(p, r, c)) for r in 1..len(p) for c in 0..p[r] - 1 if r + c > 1)
count(wins([n, n, n, n, n, n, k]) for n in 1..9 for k in 0..n)",
        "from functools import cache
def bite(p: tuple, r: int, c: int) -> tuple:
    return tuple([p[i] if i < r else min(p[i], c) for i in range(len(p))])
@cache
def wins(p: tuple) -> bool:
    return any([not wins(bite(p, r, c)) for r in range(len(p)) for c in range(p[r]) if r + c > 0])
print(sum(wins((n,) * 6 + (k,)) for n in range(1, 10) for k in range(n + 1)))",
    ),
    (
        "comprehension",
        "sum(x * y % 7 for x in 1..2000 for y in 1..2000 if (x + y) % 3 != 0)",
        "print(sum(x * y % 7 for x in range(1, 2001) for y in range(1, 2001) if (x + y) % 3 != 0))",
    ),
    (
        "calls",
        "f(n) = n + 1\nsum(f(n) for n in 1..3000000)",
        "def f(n: int) -> int:
    return n + 1
print(sum(f(n) for n in range(1, 3000001)))",
    ),
];

/// Where we are weakest. These have no target.
const HARDER_JOBS: [(&str, &str, &str); 3] = [
    (
        "small-lists",
        "moves(p) = ([[p[1] - k, p[2]] for k in 1..p[1]] + [[p[1], p[2] - k] for k in 1..p[2]])
g(p) = mex([g(q) for q in moves(p)])\ng([100, 90])",
        "from functools import cache
def moves(p: tuple) -> list:
    return ([(p[0] - k, p[1]) for k in range(1, p[0] + 1)]
            + [(p[0], p[1] - k) for k in range(1, p[1] + 1)])
@cache
def g(p: tuple) -> int:
    seen = set([g(q) for q in moves(p)])
    return next(mex for mex in range(len(seen) + 1) if mex not in seen)
print(g((100, 90)))",
    ),
    (
        "euclid",
        "e(a, b) = if b == 0 then a else e(b, a % b)\nsum(e(a, b) for a in 1..700 for b in 1..700)",
        "def e(a: int, b: int) -> int:
    return a if b == 0 else e(b, a % b)
print(sum(e(a, b) for a in range(1, 701) for b in range(1, 701)))",
    ),
    (
        "closures",
        "twice(f, n) = f(f(n))\nsum(twice(x => x + 2, n) for n in 1..1000000)",
        "from typing import Callable
def twice(f: Callable[[int], int], n: int) -> int:
    return f(f(n))
print(sum(twice(lambda x: x + 2, n) for n in range(1, 1000001)))",
    ),
];

pub fn cases() -> Vec<Case> {
    let case = |(name, ours, theirs), factor| {
        Case::new(format!("evaluator/{name}"), move || compare(ours, theirs, factor))
    };
    let harder = HARDER_JOBS.map(|job| case(job, None));
    JOBS.map(|job| case(job, Some(2.0))).into_iter().chain(harder).collect()
}

/// The target is to be `factor` times as fast, in at most `factor` times the memory.
fn compare(program: &str, script: &str, factor: Option<f64>) -> Result<Vec<Finding>> {
    let python = || PYTHON.command()?.args(["-"]).input(script).measure();
    let (theirs, ours) = middle_pair(|run| run.cpu, || Ok((python()?, eval(program)?)))?;
    agree(ours.values()?, vec![theirs.output.trim().into()])?;
    let most_memory = factor.map(|factor| (factor * theirs.megabytes).round());
    Ok(vec![Finding::speed(&ours, &theirs, factor), Finding::memory(&ours, &theirs, most_memory)])
}
