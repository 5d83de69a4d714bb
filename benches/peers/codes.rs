//! Weights, distance and covering radius of random codes, against GAP's GUAVA package.

mod fields;

use crate::harness::{
    Case, Finding, Measured, Peer, Problem, Result, Target, agree, data, eval, grundy, middle_pair,
};

static GUAVA: Peer = Peer { program: "gap", install: "apt install gap-core gap-guava" };

/// One question, as each side asks it of a code `c`.
struct Job {
    /// Our function.
    name: &'static str,
    theirs: &'static str,
    speed_up: f64,
    megabytes: Option<f64>,
}

const WEIGHTS: Job =
    Job { name: "weights", theirs: "WeightDistribution(c)", speed_up: 40.0, megabytes: Some(50.0) };
const DISTANCE: Job =
    Job { name: "distance", theirs: "MinimumWeight(c)", speed_up: 10.0, megabytes: Some(50.0) };
const COVERING_RADIUS: Job = Job {
    name: "covering_radius",
    theirs: "CalculateLinearCodeCoveringRadius(c)",
    speed_up: 50.0,
    megabytes: None,
};

pub fn cases() -> Vec<Case> {
    let against_guava = [
        (&WEIGHTS, [56, 28]),
        (&WEIGHTS, [64, 30]),
        (&DISTANCE, [100, 50]),
        (&DISTANCE, [128, 64]),
        (&COVERING_RADIUS, [40, 20]),
    ];
    let name = |job: &Job, [length, dimension]: [u32; 2]| {
        format!("codes/{}-{length}-{dimension}", job.name)
    };
    let speeds =
        against_guava.map(|(job, size)| Case::new(name(job, size), move || compare(job, size)));
    let threads = [(&WEIGHTS, [64, 32]), (&DISTANCE, [128, 64])].map(|(job, size)| {
        Case::new(name(job, size) + "-threads", move || on_two_threads(job, size))
    });
    speeds.into_iter().chain(threads).chain(fields::cases()).collect()
}

fn compare(job: &Job, size: [u32; 2]) -> Result<Vec<Finding>> {
    // Unless it is told whether the code is even, `MinimumWeight` lists every word to find out.
    let set_up = format!(
        r#"rows := List({}, row -> List(row, coin -> Position("01", coin) - 1));;
        c := GeneratorMatCode(rows * Z(2), GF(2));;
        SetIsEvenCode(c, ForAll(rows, row -> IsEvenInt(Sum(row))));"#,
        generator(size)?
    );
    let theirs = guava(&set_up, job.theirs)?;
    let ours = eval(&program(job, size)?)?;
    agree(numbers(&ours.output), numbers(&theirs.output))?;
    Ok(vec![
        Finding::speed(&ours, &theirs, job.speed_up),
        Finding::memory(&ours, &theirs, job.megabytes),
    ])
}

fn on_two_threads(job: &Job, size: [u32; 2]) -> Result<Vec<Finding>> {
    let program = program(job, size)?;
    let on =
        |jobs| grundy().args(["eval", "--json", "--jobs", jobs, "-"]).input(&program).measure();
    let (one, two) = middle_pair(|run| run.wall, || Ok((on("1")?, on("2")?)))?;
    agree(&two.output, &one.output)?;
    Ok(vec![Finding {
        measure: "wall time on two threads, against one".into(),
        figure: one.wall / two.wall,
        target: Some(Target::AtLeast(1.7)),
        ..Finding::speed(&two, &one, None)
    }])
}

fn generator([length, dimension]: [u32; 2]) -> Result<String> {
    let text = data(&format!("code_{length}_{dimension}.txt"))?;
    Ok(format!("{:?}", Vec::from_iter(text.lines())))
}

fn program(job: &Job, size: [u32; 2]) -> Result<String> {
    Ok(format!("span({}).{}", generator(size)?, job.name))
}

/// GUAVA's answer, timed by GAP's own clocks, which leave out its start-up and the making of the
/// code. They count children too, since `MinimumWeight` runs a program written in C.
fn guava(set_up: &str, question: &str) -> Result<Measured> {
    let script = format!(
        r#"if LoadPackage("guava") = fail then Print("absent"); QuitGap(0); fi;
        SetPrintFormattingStatus("*stdout*", false);
        {set_up}
        cpu := function() local t; t := Runtimes();
            return t.user_time + t.system_time + t.user_time_children + t.system_time_children; end;;
        start := [cpu(), NanosecondsSinceEpoch()];;
        answer := {question};;
        Print("\nclocks ", cpu() - start[1], " ", NanosecondsSinceEpoch() - start[2], " answer ", answer);
        QuitGap(0);"#
    );
    let run = GUAVA.command()?.args(["-q", "-b", "--quitonbreak"]).input(script).once()?;
    if run.output.ends_with("absent") {
        return Err(Problem::Absent(&GUAVA));
    }
    let report =
        run.output.rsplit_once("clocks ").and_then(|(_, report)| report.split_once("answer"));
    let (clocks, answer) = report.ok_or("GAP printed no answer")?;
    let [milliseconds, nanoseconds] = numbers(clocks)[..] else {
        return Err("GAP printed no times".into());
    };
    let (cpu, wall) = (milliseconds.parse::<f64>()? / 1e3, nanoseconds.parse::<f64>()? / 1e9);
    Ok(Measured { cpu, wall, output: answer.into(), ..run })
}

fn numbers(text: &str) -> Vec<&str> {
    text.split(|character: char| !character.is_ascii_digit())
        .filter(|digits| !digits.is_empty())
        .collect()
}
