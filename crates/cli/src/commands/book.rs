use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use connect4_engine::notation::format_position;
use connect4_engine::solver::{Book, BookBuilder, BookError, Solver};
use connect4_engine::{Budget, Score};

use crate::options::{MachineFlags, RulesOptions, SeedOption};
use crate::{exit, files, interrupt, output, progress};

/// Build and check opening books
///
/// A book holds what is proved of the positions up to some number of moves. Those for the standard
/// board and for some larger ones are built in; `solve --book FILE` uses another.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

const EXAMPLES: &str = "\
Examples:
  connect4 book build --columns 6 --rows 5 --plies 6 --out 6x5.book
  connect4 book verify 6x5.book
  connect4 book verify --positions 20        Checks the built-in book";

#[derive(clap::Subcommand)]
enum Action {
    Build(Build),
    Verify(Verify),
}

/// Solve every position up to some number of moves, and write them to a book
///
/// The work done is kept in FILE.partial, so the same command continues a build that was stopped.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
struct Build {
    /// The book to write; an existing file is never overwritten
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The number of moves in the deepest positions
    #[arg(long, visible_alias = "depth", value_name = "N", default_value_t = 8)]
    plies: usize,
    /// Search nothing, and take what this checkpoint of `solve` has proved; may be repeated
    #[arg(long, value_name = "FILE")]
    checkpoint: Vec<PathBuf>,
    #[command(flatten)]
    machine: MachineFlags,
    #[command(flatten)]
    rules: RulesOptions,
}

/// Check a book's checksum, and solve a sample of its positions again
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
struct Verify {
    /// The book to check [default: the built-in one for the standard board]
    file: Option<PathBuf>,
    /// How many positions to solve again
    #[arg(long, visible_alias = "sample", value_name = "N", default_value_t = 100)]
    positions: usize,
    #[command(flatten)]
    seed: SeedOption,
    #[command(flatten)]
    machine: MachineFlags,
}

pub fn run(args: Args) -> Result<()> {
    match args.action {
        Action::Build(args) => build(&args),
        Action::Verify(args) => verify(&args),
    }
}

fn build(args: &Build) -> Result<()> {
    let rules = args.rules.rules()?;
    Solver::check_rules(rules).map_err(exit::usage)?;
    ensure!(!args.out.exists(), "{} exists, and is never overwritten", args.out.display());
    let builder = BookBuilder::new(rules, args.plies).with_options(args.machine.options());
    if args.checkpoint.is_empty() {
        let journal = args.out.with_added_extension("partial");
        write(&solve(builder, &journal)?, &args.out)?;
        return Ok(fs::remove_file(journal)?);
    }
    let book =
        builder.gather(&args.checkpoint, interrupt::catch()).map_err(|error| match error {
            BookError::Stopped => exit::interrupted(),
            BookError::TooDeep(_) => exit::usage(error),
            _ => error.into(),
        })?;
    write(&book, &args.out)
}

fn solve(builder: BookBuilder, journal: &Path) -> Result<Book> {
    let bar = progress::bar(0, "positions");
    let built = builder.with_journal(journal).build(interrupt::catch(), |done, total| {
        let is_first_report = bar.length() == Some(0);
        bar.set_length(total as u64);
        bar.set_position(done as u64);
        if is_first_report {
            bar.reset_eta();
        }
    });
    drop(bar);
    built.map_err(|error| match error {
        BookError::Stopped => {
            output::note("the same command continues this build");
            exit::interrupted()
        }
        BookError::TooDeep(_) => exit::usage(error),
        BookError::Solver(error) => MachineFlags::explain(error),
        _ => anyhow!("{}: {error}", journal.display()),
    })
}

fn write(book: &Book, path: &Path) -> Result<()> {
    files::write_whole(path, book.as_bytes())?;
    Ok(writeln!(io::stdout(), "{}: {}", path.display(), describe(book))?)
}

fn verify(args: &Verify) -> Result<()> {
    let name =
        args.file.as_ref().map_or("the built-in book".into(), |path| path.display().to_string());
    let book = args
        .file
        .as_ref()
        .map_or_else(|| Book::from_bytes(Book::built_in().as_bytes().into()), Book::open);
    let book = book.with_context(|| name.clone())?;
    let mut solver = Solver::with_options(book.rules(), &args.machine.options().without_book())
        .map_err(MachineFlags::explain)?;
    let budget = Budget::new().with_host(interrupt::catch());
    let count = args.positions.min(book.positions());
    let bar = progress::bar(count as u64, "positions");
    let mut checked = 0;
    for (game, stored) in bar.wrap_iter(book.sample(count, args.seed.or_random())) {
        let position = format_position(&game);
        ensure!(book.scores(&game) == Some(stored.clone()), "{name}: {position} is out of order");
        let (least, most) = stored.into_inner();
        let mut reaches =
            |score| solver.reaches(&game, score, &budget).map_err(|_| exit::interrupted());
        ensure!(reaches(least)?, "{name}: {position} scores less than the book's {least}");
        let above = Score::new(most.value() + 1);
        ensure!(!reaches(above)?, "{name}: {position} scores more than the book's {most}");
        checked += 1;
    }
    drop(bar);
    ensure!(
        checked == count,
        "{name}: {} of the positions sampled cannot arise in a game",
        count - checked
    );
    Ok(writeln!(
        io::stdout(),
        "{name}: {}\nThe checksum is right, and so {} solved again.",
        describe(&book),
        if count == 1 { "is the one score".into() } else { format!("are the {count} scores") }
    )?)
}

fn describe(book: &Book) -> String {
    format!(
        "{}, {} of up to {}, {} bytes",
        book.rules(),
        output::counted(book.positions(), "position", "positions"),
        output::counted(book.plies(), "ply", "plies"),
        book.as_bytes().len()
    )
}
