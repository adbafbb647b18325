use std::io::{self, IsTerminal, Write};
use std::num::NonZero;
use std::path::PathBuf;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use connect4_arena::inner::printable;
use connect4_class::{
    COURSES, Case, Class, ClassError, Course, Event, Formula, Marks, Settings, Stage, Status,
};
use indicatif::ProgressBar;

use crate::options::{BotLimits, RulesOptions, SiteOptions};
use crate::{exit, interrupt, output, progress};

/// Mark a whole class, from the course site's zip to marks and feedback
///
/// Each submission is unpacked, built and run in a sandbox. Its bot is graded against perfect play,
/// and plays a fixed ladder and some classmates. The same command again does only what has changed.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The folder for the marks, the pages and what a later run can use again
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
    #[command(flatten)]
    trial: Trial,
    /// Classmates that each bot meets [default: all in a class of up to 12, else 6]
    #[arg(long, value_name = "N")]
    opponents: Option<usize>,
    /// End with a knockout among this many of the best bots
    #[arg(long = "final", value_name = "N", value_parser = clap::value_parser!(u8).range(2..=32))]
    finalists: Option<u8>,
    /// Bots to work on at a time [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Your own solution, whose moves a right one shares. It adds the figures agrees and reference_mark
    #[arg(long, value_name = "PATH", help_heading = "Marks")]
    reference: Option<PathBuf>,
    /// The mark's formula [default: "50 * kept_outcome + 50 * ladder_score", or "100 * agrees" with --reference, or "100 * cases" for the lab]
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true, help_heading = "Marks")]
    mark: Option<Formula>,
    /// Show made-up names in index.html, as public/index.html always does
    #[arg(long, help_heading = "Marks")]
    pseudonyms: bool,
    #[command(flatten)]
    site: SiteOptions,
    #[command(flatten)]
    limits: BotLimits,
    #[command(flatten)]
    rules: RulesOptions,
}

// What `class` and `check` put a bot through.
#[derive(clap::Args)]
pub struct Trial {
    /// Games against each opponent
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..=10_000))]
    pub games: u16,
    /// Positions to grade a bot on
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u64).range(1..=100_000))]
    pub positions: u64,
    /// Chooses the positions and the openings
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// The shape of the work [default: recognised in each submission]
    #[arg(long, value_name = "NAME", value_parser = course())]
    course: Option<&'static Course>,
    /// More cases for the lab: each NAME.in is an input, and a NAME.out replaces what `lab` prints for it
    #[arg(long, value_name = "FOLDER")]
    cases: Option<PathBuf>,
    /// The course's TOML file, with what to call, its own files, and choices for single students
    #[arg(long, value_name = "FILE")]
    settings: Option<PathBuf>,
}

impl Trial {
    pub fn settings(&self) -> Result<Settings> {
        let read = self.settings.as_deref().map(Settings::read).transpose().map_err(explain)?;
        Ok(read.unwrap_or_default().with_course(self.course))
    }

    pub fn cases(&self) -> Result<Vec<Case>> {
        connect4_class::cases(self.cases.as_deref(), super::lab::transcript).map_err(explain)
    }
}

fn course() -> impl TypedValueParser<Value = &'static Course> {
    let names = COURSES.iter().map(|own| PossibleValue::new(own.name).help(own.summary));
    PossibleValuesParser::new(names).try_map(|name| name.parse::<&Course>())
}

const EXAMPLES: &str = "\
Examples:
  connect4 class examples/submissions --out marked
  connect4 class examples/submissions --out marked --gradebook examples/worksheet.csv --final 4
  connect4 class examples/submissions --out marked --mark \"elo / 10 - forfeits\" --pseudonyms";

/// Without a terminal to show a bar in, a line tells this often how far the run is.
const LINE_INTERVAL: Duration = Duration::from_secs(10);

pub fn run(args: Args) -> Result<()> {
    let cores = || thread::available_parallelism().map_or(1, NonZero::get);
    let class = Class {
        rules: args.rules.rules()?,
        games: args.trial.games.into(),
        positions: args.trial.positions,
        seed: args.trial.seed,
        opponents: args.opponents,
        finalists: args.finalists.map_or(0, usize::from),
        jobs: args.jobs.map_or_else(cores, usize::from),
        has_pseudonyms: args.pseudonyms,
        settings: args.trial.settings()?,
        cases: args.trial.cases()?,
        reference: args.reference,
        factory: args.limits.factory(true)?,
        formula: args.mark,
        download: args.site.download(),
        out: args.out,
    };
    let mut display = None;
    let marks = class.run(interrupt::catch(), &mut |event| show(event, &mut display));
    drop(display);
    if interrupt::is_requested() {
        output::note("stopped; the same command goes on from here");
        return Err(exit::interrupted());
    }
    let marks = marks.map_err(explain)?;
    // The status must tell of unfit marks even if nobody reads the summary.
    let printed = summarise(&marks, &class);
    match &marks.objections()[..] {
        [] => Ok(printed?),
        objections => bail!("these marks are not fit to release: {}", objections.join(". Also, ")),
    }
}

pub fn explain(error: ClassError) -> anyhow::Error {
    match error {
        ClassError::Usage(_) => exit::usage(error),
        ClassError::Interrupted => exit::interrupted(),
        ClassError::Failed(_) => error.into(),
    }
}

/// `display` has the stage, its bar, and when a line was last printed.
fn show(event: Event, display: &mut Option<(Stage, ProgressBar, Instant)>) {
    let (stage, done, total, kept) = match event {
        Event::Note(note) => return output::note(note),
        Event::Progress { stage, done, total, kept } => (stage, done, total, kept),
    };
    let unit = match stage {
        Stage::Reference => "runs of the reference made",
        Stage::Grading => "submissions graded",
        Stage::Matches => "matches played",
        Stage::Final => "matches of the final played",
    };
    display.take_if(|(shown, bar, _)| *shown != stage || bar.length() != Some(total as u64));
    let (_, bar, told) =
        display.get_or_insert_with(|| (stage, progress::bar(total as u64, unit), Instant::now()));
    bar.set_position(done as u64);
    let has_ended = done == total && !bar.is_finished();
    // A final tells only of its new matches, since each round would have a line.
    let has_news = total > 0 || kept > 0 && matches!(stage, Stage::Grading | Stage::Matches);
    if has_ended && has_news || !io::stderr().is_terminal() && told.elapsed() > LINE_INTERVAL {
        output::note(match (total, kept) {
            (_, 0) => format!("{done} of {total} {unit}"),
            (0, _) => format!("all {kept} {unit} before"),
            _ => format!("{done} of {total} {unit}, and {kept} kept from before"),
        });
        *told = Instant::now();
    }
    if has_ended {
        bar.finish_and_clear();
    }
}

/// Whatever the teacher should look at, and where the results are.
fn summarise(marks: &Marks, class: &Class) -> io::Result<()> {
    let mut out = io::stdout().lock();
    for student in &marks.students {
        let trouble = student.trouble().map(|trouble| format!("{}: {trouble}", student.status()));
        for line in trouble.into_iter().chain(student.notes()).chain(student.doubts()) {
            writeln!(out, "{}: {}", student.player, printable(&line))?;
        }
    }
    marks.overview().iter().try_for_each(|line| writeln!(out, "{line}"))?;
    let counts = Status::ALL
        .map(|status| (marks.students.iter().filter(|own| own.status() == status).count(), status));
    let counts = counts
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, status)| format!("{count} {status}"));
    let has_groups = marks.students.iter().any(|own| !own.members.is_empty());
    let noun = if has_groups { "submission" } else { "student" };
    let students = output::counted(marks.students.len(), noun, &format!("{noun}s"));
    let given: Vec<_> = marks.students.iter().filter_map(|own| own.mark).collect();
    let mean = given.iter().sum::<f64>() / given.len() as f64;
    let mean =
        if given.is_empty() { String::new() } else { format!(" The mean mark is {mean:.1}.") };
    writeln!(out, "{students}: {}.{mean}", Vec::from_iter(counts).join(", "))?;
    if let count @ 1.. = marks.students.iter().filter(|own| !own.review().is_empty()).count() {
        let count = output::counted(count, "mark", "marks");
        writeln!(out, "Look at {count} before you release any: the column `review` says why.")?;
    }
    marks.champion().iter().try_for_each(|own| writeln!(out, "{} won the final.", own.player))?;
    let gradebook = if class.download.gradebook.is_some() { "gradebook.csv, " } else { "" };
    writeln!(
        out,
        "{} has marks.csv, {gradebook}index.html, and each student's page in feedback. Only public may be published.",
        class.out.display()
    )
}
