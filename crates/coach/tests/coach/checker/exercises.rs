//! Sentences of hints, exercises, puzzles and lessons. For a hint or a task, the scene's move is the
//! one that is asked for, and for the close of a lesson's step it is the first that was played.

use connect4_engine::Outlook;

use super::grammar::{Part, Rule};
use super::scene::sign;
use super::tactics::example;
use super::{Cell, Checked, Scene, UNSURE, require};

#[rustfmt::skip]
pub const RULES: &[Rule] = &[
    // Hints and tasks.
    ("{You can win right now|Win at once|It completes a line}.", |s, _| require(s.after()?.is_won, "it does not win")),
    ("Nothing stops {O} from winning now.", |s, _| require(!s.before.has_safe_move(), "there is a safe move")),
    ("{O} is about to win. Block it.", blocks),
    ("Stop {O} from winning at once.", blocks),
    ("You can make {a fork}: two ways to win at once.", makes),
    ("{You can make a stack: one winning cell just above another|Win with a stack}.", |s, _| {
        let (after, mover) = (s.after()?, s.before.mover);
        let is_stack = |&[x, y]: &Cell| after.is_threat(mover, [x, y + 1]) && after.is_lost_to_filling(x);
        require(after.threats(mover).iter().any(is_stack), "no stack wins")
    }),
    ("You can win with a run of threats that {O} has to block.", |s, _| makes(s, &[Part("a forcing run")])),
    ("Win with {a fork|a forcing run}.", makes),
    (r"{You can force a win\. Count who runs out of safe moves first|Win by zugzwang|Play it out|Win with it}.", wins),
    ("You can set a trap that {O} cannot escape.", traps),
    ("Win with a trap.", traps),
    ("{O} can force a win. Make it take as long as you can.", |s, _| require(sign(s.best()?) < 0, "it is not lost")),
    ("{O} is preparing {attack}. Head it off.", |s, p| s.before.heads_off(s.column, p[0].0)),
    ("Stop {O} from getting {a fork|a stack|a forcing run|a trap|zugzwang}.", |s, _| {
        let played = s.played()?;
        let losses = s.columns_where(|worth| sign(worth) < 0 && worth != played)?;
        require(!losses.is_empty() && played == s.best()?, "there is nothing to stop")
    }),
    ("At least half of the moves here let {O} force a win. Look ahead.", |s, _| {
        require(2 * s.columns_where(|worth| sign(worth) < 0)?.len() >= s.before.columns().len(), "fewer do")
    }),
    ("Make a threat: a line that lacks only one disc.", |s, _| require(!new_threats(s)?.is_empty(), "it makes none")),
    ("Keep out from beneath {O}’s winning cell.", keeps_out),
    ("{Keep out from beneath the threats|Make a safe move}.", keeps_out),
    ("Nobody is about to win.", |s, _| require([0, 1].iter().all(|&side| s.before.open_wins(side).is_empty()), "somebody is")),
    ("{Look for the cell that takes part in the most possible lines|No other move takes part in as many possible lines}.", |s, p| {
        let rivals = s.before.columns().into_iter().filter(|&other| other != s.column);
        let most = rivals.map(|other| s.before.reach(other) + usize::from(p[0].has("No"))).max();
        require(most.is_none_or(|most| most <= s.before.reach(s.column)), "another takes part in more")
    }),
    ("Look at {columns?} {list}.", |s, p| {
        let columns = p[1].numbers();
        require(columns.contains(&s.column) && columns.iter().all(|it| s.before.columns().contains(it)), "the move is elsewhere")
    }),
    ("Find a move that keeps the best result.", |s, _| require(sign(s.played()?) == sign(s.best()?), "it does not")),
    ("{Find the only winning move|Only one first move wins with perfect play|Again, only one move wins with perfect play|Find the move that wins, and then answer every move}.",
        |s, _| only(s, |worth| sign(worth) > 0)),
    // The answer to a move.
    ("That misses a move that wins at once.", |s, _| require(s.before.has_run(1) && !s.after()?.is_won, "it does not")),
    ("That misses {attack}.", |s, p| {
        let is_there = s.before.columns().into_iter().any(|other| s.before.makes(other, p[0].0));
        require(is_there && !s.before.makes(s.column, p[0].0), "it does not")
    }),
    ("That lets the win slip.", |s, _| require(sign(s.best()?) > 0 && sign(s.played()?) < 1, "it still wins")),
    ("That misses a threat that {M} needs.", |s, _| {
        let (after, mover) = (s.after()?, s.before.mover);
        let columns = s.best_columns()?;
        let best = s.before.after(&columns[..1])?;
        let is_missed = |cell| (1..=4).any(|moves| best.forces(mover, cell, moves - 1) && !after.forces(mover, cell, moves));
        require(sign(s.played()?) < sign(s.best()?) && after.cells().into_iter().any(is_missed), "it does not")
    }),
    ("That does not start a run of threats that wins.", |s, _| require(!s.before.starts_run(s.column, usize::MAX), "it does")),
    ("Once {O} has played column {n}, that chance is gone.", |s, p| require(!s.after()?.after(&[p[0].n()])?.has_run(usize::MAX), "it is not")),
    ("That wins.", |s, _| require(s.after()?.is_won, "it does not")),
    ("Keep going.", wins),
    ("With perfect play, {M} now wins in {moves}.", |s, p| require(s.played()? == Outlook::Win(p[0].n() + 1), "the outcome is another")),
    ("With perfect play, the game is now a draw.", |s, _| require(s.played()? == Outlook::Draw, "it is no draw")),
    ("That {is the best defence, but it only delays the loss|does not lose at once, but it does not save the game}: with perfect play, {O} wins in {moves}.", |s, p| {
        let played = s.played()?;
        require(played == Outlook::Loss(p[1].n()) && p[0].has("best") == (played == s.best()?), "the outcome is another")?;
        require(p[0].has("best") || p[1].n() > 1, "it loses at once")
    }),
    ("That does not lose at once, but what follows is not proved.", |s, _| require(!s.after()?.has_run(1), "it does").and(Err(UNSURE))),
    // The answer to a puzzle.
    ("Column {n}.", |s, p| require(s.column == p[0].n(), "the move is another")),
    ("Compare column {n}.", |s, p| {
        require(s.column != p[0].n(), "it is the same")?;
        s.column = p[0].n();
        Ok(())
    }),
    ("Play may go {list}, and it is won by {finish}.", |s, p| {
        s.line = p[0].numbers();
        require(s.line[0] == s.column && s.line.len() % 2 == 1, "the line is another")?;
        example(s, &s.before.clone(), p[1])
    }),
    // Lessons.
    ("{Complete a line across|That is four across|Complete a diagonal}.", |s, p| {
        let (after, is_across) = (s.after()?, p[0].has("across"));
        let mut lines = after.lines();
        lines.retain(|line| line.iter().all(|&cell| after.owner(cell) == Some(s.before.mover)));
        require(lines.iter().any(|line| line[0][0] != line[1][0] && is_across == (line[0][1] == line[1][1])), "there is no such line")
    }),
    ("Both sides have three in a column, and it is your move.", |s, _| {
        require([0, 1].into_iter().all(|side| threatens(s, side, |line, _| line[0][0] == line[1][0])), "they have not")
    }),
    ("Stop the line that is growing upwards.", |s, _| faces(s, |line, _| line[0][0] == line[1][0])),
    ("{A three can have a gap in it|The gap was the winning cell}.", |s, _| faces(s, |line, gap| line[1..3].contains(&gap))),
    ("Look along the diagonals.", |s, _| faces(s, |line, _| line[0][0] != line[1][0] && line[0][1] != line[1][1])),
    ("Your opponent has three across on row {n}.", |s, p| faces(s, |line, _| line.iter().all(|cell| cell[1] == p[0].n()))),
    ("Every other move would have lost at once.", |s, _| only(s, |worth| worth != Outlook::Loss(1))),
    ("Only one move avoids a forced loss.", |s, _| only(s, |worth| sign(worth) >= 0)),
    ("Every line across or along a diagonal passes through the middle column.", |s, _| {
        require(s.before.lines().iter().all(|line| line[0][0] == line[1][0] || line.iter().any(|cell| cell[0] == 4)), "one does not")
    }),
    ("The threats are {place} and {place}, so those two columns lose at once.", |s, p| {
        let cells = [p[0].cells(&s.before)?, p[1].cells(&s.before)?].concat();
        s.subject = Some((1 - s.before.mover, cells.clone()));
        let losing = s.columns_where(|worth| worth == Outlook::Loss(1))?;
        require(cells == s.after()?.threats(1 - s.before.mover) && losing == [cells[0][0], cells[1][0]], "they are others")
    }),
    ("{Make a three with both ends open|Find the fork}, and then win.", |s, _| makes(s, &[Part("a fork")])),
    ("{Make two threats in the same column|Find the stack}, and then win.", |s, _| makes(s, &[Part("a stack")])),
    ("Your opponent has two in a row, with room at both ends.", |s, _| s.before.heads_off(s.column, "a fork")),
    ("{Win in three moves, with a threat each time|Find another win in three moves}.", |s, _| {
        require(s.before.starts_run(s.column, 3) && !s.before.has_run(2), "it is no such run")
    }),
    ("Your opponent never had a free move.", |s, _| {
        let mut turns = (s.before.moves.len() + 1..s.game.moves.len()).step_by(2);
        require(turns.all(|ply| s.at(ply).is_ok_and(|it| !it.open_wins(1 - it.mover).is_empty())), "there was one")
    }),
    ("You have a threat {place}.", |s, p| has_threat(s, s.before.mover, p[0])),
    ("Now you are the second player, with a threat {place}.", |s, p| require(s.before.mover == 1, "it is the first").and(has_threat(s, 1, p[0]))),
    ("You are the {first|second} player.", |s, p| require(s.before.mover == usize::from(p[0].has("second")), "it is the other")),
    ("Your opponent has an even threat {place}.", |s, p| {
        require(p[0].numbers()[1] % 2 == 0, "it is odd").and(has_threat(s, 1 - s.before.mover, p[0]))
    }),
    ("{Make a threat on an (?:odd|even) row, and win with it|Answer it with an odd one|Your first move made a threat on an (?:odd|even) row}.", |s, p| {
        require(new_threats(s)?.iter().any(|cell| (cell[1] % 2 == 1) == p[0].has("odd")), "it makes none").and(wins(s, p))
    }),
    ("Your threat {place} lies beneath your opponent’s.", |s, p| has_threat(s, s.before.mover, p[0]).and(upper_threat(s).map(drop))),
    ("Your opponent’s threat lay above yours, so it could not be played first.", |s, _| upper_threat(s).map(drop)),
    // Advice, which says nothing of the board.
    ("{Think about which cells each move opens up|Do it again|Diagonals are easy to overlook|Your own win comes before any block\
      |After each of your opponent’s moves, look at every line through the new disc|Before you drop a disc, look at the cell above it\
      |Look for this whenever two discs stand side by side|One disc can make two threats|Close one end of an open two, before it becomes an open three\
      |Often the cell that your opponent wants is the one for you to take|Before you make a threat, look at the cell above it\
      |A block can open the next winning cell|A forced block can fill the cell beneath one that you need\
      |A threat that stands can wait until the other moves are used up|Count the safe moves that are left, before you use one}.", |_, _| Ok(())),
];

fn blocks(scene: &mut Scene<'_>, _: &[Part<'_>]) -> Checked {
    let threats = scene.before.open_wins(1 - scene.before.mover);
    require(threats == [scene.before.landing(scene.column)?], "it is no block")
}

fn makes(scene: &mut Scene<'_>, attack: &[Part<'_>]) -> Checked {
    require(scene.before.makes(scene.column, attack[0].0), "it makes none")
}

fn wins(scene: &mut Scene<'_>, _: &[Part<'_>]) -> Checked {
    require(sign(scene.played()?) > 0, "it does not win")
}

fn traps(scene: &mut Scene<'_>, _: &[Part<'_>]) -> Checked {
    require(matches!(scene.played()?, Outlook::Win(..=4)), "it is no trap")
}

fn keeps_out(scene: &mut Scene<'_>, _: &[Part<'_>]) -> Checked {
    let (before, opponent) = (&scene.before, 1 - scene.before.mover);
    let mut threats = before.threats(opponent);
    threats.retain(|&cell| before.is_beneath(opponent, &[cell]));
    require(
        !threats.is_empty() && threats.iter().all(|cell| cell[0] != scene.column),
        "it does not",
    )
}

fn only(scene: &mut Scene<'_>, test: fn(Outlook) -> bool) -> Checked {
    require(scene.columns_where(test)? == [scene.column], "there is another")
}

fn new_threats(scene: &Scene<'_>) -> Checked<Vec<Cell>> {
    let mut threats = scene.after()?.threats(scene.before.mover);
    threats.retain(|&cell| !scene.before.is_threat(scene.before.mover, cell));
    Ok(threats)
}

/// Whether `side` has a line that lacks one cell, of the sort that `test` looks for.
fn threatens(scene: &Scene<'_>, side: usize, test: impl Fn(&[Cell], Cell) -> bool) -> bool {
    scene.before.lines().iter().any(|line| {
        let lacking: Vec<_> =
            line.iter().filter(|&&it| scene.before.owner(it) != Some(side)).collect();
        matches!(lacking[..], [&gap] if scene.before.owner(gap).is_none() && test(line, gap))
    })
}

fn faces(scene: &Scene<'_>, test: impl Fn(&[Cell], Cell) -> bool) -> Checked {
    require(threatens(scene, 1 - scene.before.mover, test), "there is no such line")
}

fn has_threat(scene: &mut Scene<'_>, side: usize, place: Part<'_>) -> Checked {
    let cells = place.cells(&scene.before)?;
    scene.subject = Some((side, cells.clone()));
    require(scene.before.is_threat(side, cells[0]), "there is none")
}

/// The opponent's threat that lies above one of the mover's.
fn upper_threat(scene: &Scene<'_>) -> Checked<Cell> {
    let own = scene.before.threats(scene.before.mover);
    let is_above =
        |upper: &Cell| own.iter().any(|lower| lower[0] == upper[0] && lower[1] < upper[1]);
    scene.before.threats(1 - scene.before.mover).into_iter().find(is_above).ok_or("there is none")
}
