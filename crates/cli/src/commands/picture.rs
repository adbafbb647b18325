use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use connect4_coach::{Coach, Showing};
use connect4_engine::Game;
use connect4_picture::{Format, Mark, Picture, Place};

use crate::games::{Played, for_each_game};
use crate::options::{NotationOptions, RulesOptions};
use crate::{exit, files, interrupt, output, overwrite};

/// Draw a position as SVG or PNG, or a game as a GIF
///
/// The picture shows the last move, or the winning line.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A position in any notation, or a file: a saved game, a results file or a Kaggle replay;
    /// - is standard input
    position: String,
    /// The picture to write, whose name ends in .svg, .png or .gif; it replaces an earlier one
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Of a file with several games, draw the one with this number
    #[arg(long, value_name = "N")]
    game: Option<u64>,
    /// Mark why the last move is bad, if the coach finds that it is
    #[arg(long)]
    reason: bool,
    /// The side of a cell, 16 to 200 [default: 96 in a PNG and else 64, or less on a large board]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u16).range(16..=200))]
    cell: Option<u16>,
    #[command(flatten)]
    notation: NotationOptions,
    #[command(flatten)]
    rules: RulesOptions,
}

const EXAMPLES: &str = "\
Examples:
  connect4 picture 4453 --out board.png
  connect4 picture 4455362 --out game.gif             The game, move by move
  connect4 picture 4455 --reason --out fork.svg       What the last move allows
  connect4 picture 5566473 --columns 9 --rows 7 --seats 3 --out three.png";

pub fn run(args: Args) -> Result<()> {
    let name = args.out.display();
    let format =
        args.out.extension().and_then(|extension| Format::of_extension(extension.to_str()?));
    let format =
        format.ok_or_else(|| exit::usage(format!("{name} must end in .svg, .png or .gif")))?;
    let Played { mut game, has_move_order, .. } = only_game(&args)?;
    ensure!(
        has_move_order || format != Format::Gif && !args.reason,
        "a board does not tell the order of its moves, which a GIF and --reason need: give the moves"
    );
    overwrite::spare_inputs(&args.out, [&args.position])?;
    overwrite::spare_games(&args.out)?;

    let marks = if args.reason { mark_last_move(&mut game)? } else { Vec::new() };
    let picture = Picture::of(&game).with_marks(marks).with_move_order(has_move_order);
    let picture = args.cell.into_iter().fold(picture, Picture::with_cell);
    files::write_whole(&args.out, &picture.file(format))
}

fn only_game(args: &Args) -> Result<Played> {
    let (parser, mut found) = (args.notation.parser(args.rules.rules()?), None);
    for_each_game(&args.position, parser, args.game, None, |played| {
        let is_first = found.replace(played.clone()).is_none();
        let remedy = if args.game.is_some() { " of that number" } else { ": pick one with --game" };
        ensure!(is_first, "{} has several games{remedy}", args.position);
        Ok(())
    })?;
    found.context("there is no game to draw")
}

/// A missed chance stands in the last move's place, so then that move is taken back and crossed out.
fn mark_last_move(game: &mut Game) -> Result<Vec<(Mark, Place)>> {
    if let seats @ 3.. = game.rules().seats() {
        return Err(exit::usage(format!("--reason takes two players, not {seats}")));
    }
    let mut before = game.clone();
    let last = before.undo().context("--reason explains the last move, and there is none")?;
    let Some(reason) = Coach::default().reason(&before, last.column(), interrupt::catch())? else {
        output::note("nothing is marked, since the coach has nothing against the last move");
        return Ok(Vec::new());
    };
    let Showing { steps, threats, lines } = reason.showing();
    let lines = lines.iter().map(|it| (Mark::Outline(it.seat), it.square));
    let threats = threats.iter().map(|it| (Mark::Win(Some(it.seat)), it.square));
    let steps = steps.iter().zip(1..).map(|(it, number)| (Mark::Step(it.seat, number), it.square));
    let marks = lines.chain(threats).chain(steps).map(|(mark, cell)| (mark, cell.numbers().into()));
    let mut marks: Vec<_> = marks.collect();
    if reason.kind.is_missed_chance() {
        marks.push((Mark::Played(before.to_move()), last.into()));
        *game = before;
    }
    Ok(marks)
}
