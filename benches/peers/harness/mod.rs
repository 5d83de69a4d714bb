//! What every benchmark shares: finding a peer, measuring a process and reporting a ratio.

mod finding;
mod process;

use std::fmt::Debug;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

pub use finding::{Finding, Target, rounded};
pub use process::{Measured, Run};

pub type Result<T> = std::result::Result<T, Problem>;

/// Why a case has no findings.
pub enum Problem {
    /// A program that it needs is not installed. The case is skipped.
    Absent(&'static Peer),
    /// A program failed, or the answers differ. The whole run fails.
    Failed(String),
}

/// So that `?` serves for any error, and for a message: `text.find('=').ok_or("no answer")?`.
impl<E: std::fmt::Display> From<E> for Problem {
    fn from(error: E) -> Self {
        Problem::Failed(error.to_string())
    }
}

/// One job, done by grundy and by a peer.
pub struct Case {
    pub name: String,
    job: Box<dyn FnOnce() -> Result<Vec<Finding>>>,
}

impl Case {
    /// `name` is like `matrix/nash-14`. `job` should ask for its peer first, so a skip is quick.
    pub fn new(
        name: impl Into<String>,
        job: impl FnOnce() -> Result<Vec<Finding>> + 'static,
    ) -> Self {
        Self { name: name.into(), job: Box::new(job) }
    }
}

/// A program that a case needs.
pub struct Peer {
    /// Its name on the `PATH`.
    pub program: &'static str,
    /// A command that installs it.
    pub install: &'static str,
}

impl Peer {
    pub fn command(&'static self) -> Result<Run> {
        self.locate().map(Run::new)
    }

    fn locate(&'static self) -> Result<PathBuf> {
        let folders = std::env::var_os("PATH").unwrap_or_default();
        let mut candidates =
            std::env::split_paths(&folders).map(|folder| folder.join(self.program));
        candidates.find(|path| path.is_file()).ok_or(Problem::Absent(self))
    }
}

/// The release build of grundy.
pub fn grundy() -> Run {
    Run::new(env!("CARGO_BIN_EXE_grundy"))
}

/// Measures one program on one thread, with the default budget. It prints a line of JSON for each
/// value that it shows.
pub fn eval(program: &str) -> Result<Measured> {
    grundy().args(["eval", "--json", "--jobs", "1", "-"]).input(program).measure()
}

/// A machine's speed drifts, so two runs take turns five times. This gives the middle pair, by the
/// ratio of their `time`s.
pub fn middle_pair(
    time: fn(&Measured) -> f64,
    pair: impl Fn() -> Result<(Measured, Measured)>,
) -> Result<(Measured, Measured)> {
    let mut pairs = (0..5).map(|_| pair()).collect::<Result<Vec<_>>>()?;
    pairs.sort_by(|a, b| (time(&a.0) / time(&a.1)).total_cmp(&(time(&b.0) / time(&b.1))));
    Ok(pairs.swap_remove(2))
}

/// The text of a file in `benches/data`.
pub fn data(name: &str) -> Result<String> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/data").join(name);
    Ok(std::fs::read_to_string(&path).map_err(|error| format!("{}: {error}", path.display()))?)
}

/// Fails the run unless the two answers are equal.
pub fn agree<T: PartialEq + Debug>(ours: T, theirs: T) -> Result<()> {
    if ours == theirs {
        return Ok(());
    }
    let [ours, theirs] = [ours, theirs].map(|answer| format!("{answer:?}"));
    Err(format!("the answers differ\n  grundy: {ours:.2000}\n  peer:   {theirs:.2000}").into())
}

/// Runs the cases, with progress on standard error and a Markdown table on standard output. A
/// missed target is reported, but only a failure or a wrong answer fails the run.
pub fn run(cases: Vec<Case>) -> ExitCode {
    let (mut findings, mut notes, mut status) = (Vec::new(), Vec::new(), ExitCode::SUCCESS);
    for Case { name, job } in cases {
        eprintln!("running {name}");
        match job() {
            Ok(found) => findings.extend(found.into_iter().map(|finding| (name.clone(), finding))),
            Err(Problem::Absent(Peer { program, install })) => {
                notes.push(format!(
                    "skipped {name}: `{program}` is missing. Install it with: {install}"
                ));
            }
            Err(Problem::Failed(message)) => {
                notes.push(format!("FAILED {name}: {message}"));
                status = ExitCode::FAILURE;
            }
        }
    }
    print!("{}", finding::table(&findings));
    notes.iter().for_each(|note| println!("\n{note}"));
    status
}
