//! Sentences about a game as it was played.

use connect4_engine::Outlook;

use super::board::Board;
use super::grammar::{Part, Rule};
use super::scene::sign;
use super::tactics::still_wins;
use super::{Checked, Scene, UNSURE, require};

#[rustfmt::skip]
pub const RULES: &[Rule] = &[
    ("{P} won with a fork: winning cells {place} at once.", |s, p| won(s, p[0], &format!("a fork {}", p[1].0)).map(drop)),
    ("{P} won with a stack: one winning cell above another, {place}.", |s, p| won(s, p[0], &format!("a stack {}", p[1].0)).map(drop)),
    ("{P} won {place}, which {P} did not block.", |s, p| {
        let last_try = won(s, p[0], &format!("a threat {}", p[1].0))?;
        require(p[2].side() == last_try.mover && last_try.open_wins(p[0].side()) == p[1].cells(&last_try)?, "there was no block")
    }),
    ("{P} won {place}, after {P} played just beneath that cell.", |s, p| {
        let last_try = won(s, p[0], &format!("a threat {}", p[1].0))?;
        require(p[2].side() == last_try.mover && last_try.is_beneath(p[0].side(), &p[1].cells(&last_try)?), "it was not beneath")
    }),
    ("{P} won by zugzwang: {P} ran out of safe moves, and had to play beneath the winning cell {place}.",
        |s, p| won(s, p[0], &format!("a threat {}, which {} has to play beneath", p[2].0, p[1].0)).map(drop)),
    (r"{P} made {that threat|those threats} {at move \d+|in the given opening}.", |s, p| made(s, p[0], p[1].has("those"), [p[2]; 2])),
    (r"{P} made the first of them {at move \d+|in the given opening}, and the last {at move \d+}.", |s, p| made(s, p[0], true, [p[1], p[2]])),
    ("The board filled up without a line, so the game was drawn.", |s, _| require(!s.game.is_won && s.game.playable().is_empty(), "it is not full")),
    ("The players agreed to a draw after {moves}.", |s, p| ended(s, "agreed", None, p[0])),
    ("The game was aborted after {moves}.", |s, p| ended(s, "aborted", None, p[0])),
    ("The game is not over after {moves}.", |s, p| ended(s, "unfinished", None, p[0])),
    ("{P} resigned after {moves}.", |s, p| ended(s, "resign", Some(1 - p[0].side()), p[1])),
    ("{P} won, since {P}{ ran out of time| left the game| gave no legal move|’s program failed} after {moves}.", |s, p| {
        let ends = [("time", "timeout"), ("left", "abandoned"), ("legal", "illegal"), ("failed", "crash")];
        let (_, end) = ends.into_iter().find(|(word, _)| p[2].has(word)).ok_or("the end is unknown")?;
        require(p[0].side() != p[1].side(), "the winner lost")?;
        ended(s, end, Some(p[0].side()), p[3])
    }),
    ("{M} {can|could} win at once in column {n}.", |s, p| require(s.game.after(&[p[1].n()])?.is_won, "it does not win")),
    ("{M} {can|could} no longer stop {O} from winning.", |s, _| require(!s.game.has_safe_move(), "there is a safe move")),
    ("{M} {can|could} force a win: column {n} leads to {finish}.", |s, p| require(leads_to(&s.game, p[1].n(), p[2]), "it does not")),
    (r"With perfect play, the last position is {outcome}{| in \d+ moves?}.", |s, p| {
        let outlook = s.outlook(&s.game.clone())?;
        let moves = if let Outlook::Win(moves) | Outlook::Loss(moves) = outlook { moves } else { 0 };
        require(is(p[0], outlook, s.game.mover) && moves == p[1].n(), "the outcome is another")
    }),
    ("The last position gives {O} an estimated {n}% chance.", |_, _| Err(UNSURE)),
    ("The given opening had decided the game, and no move changed that.", |s, _| {
        require(s.given > 0 && s.game.is_won && next_turn(s, s.given)?.is_none(), "a move did")
    }),
    ("The win was there from the start, and was never let go.", |s, _| require(s.game.is_won && next_turn(s, 0)?.is_none(), "it was")),
    ("Neither player made a move that changed the outcome.", |s, _| require(next_turn(s, s.given)?.is_none(), "a move did")),
    ("{No single move stands out as a mistake|By the estimates, this is where the game turned}.", |_, _| Err(UNSURE)),
    ("By the estimates, {M} was already losing, with a chance of {n}% at best.", |_, p| {
        require(p[0].n() < 50, "that is not losing").and(Err(UNSURE))
    }),
    ("Move {n}, {P} in column {n}.", |s, p| turn_to(s, p[0], p[1], p[2])),
    ("This is where {Player [12] really lost the game|the game turned}: with perfect play it was {outcome} before this move, and {outcome} from then on.", |s, p| {
        let winner = if s.game.is_won { Some(1 - s.game.mover) } else { s.ending.1 };
        let has_lost = p[0].side() == s.before.mover && winner == Some(1 - s.before.mover);
        require(!p[0].has("lost") || has_lost && sign(s.played()?) < 0, "it was not lost")?;
        turned(s, p[1], p[2])?;
        require(next_turn(s, s.before.moves.len() + 1)?.is_none(), "the game turned again")
    }),
    (r"With perfect play this turned {outcome} into {outcome}{|, but the game turned again at move \d+}.", |s, p| {
        turned(s, p[0], p[1])?;
        let again = next_turn(s, s.before.moves.len() + 1)?;
        require(p[2].0.is_empty() || again == Some(p[2].n()), "it turned at another move")
    }),
    ("{M} was already lost against perfect play{|, but could still have made it hard}: {O} would have needed {n} moves to win, and now needs {n}.", |s, p| {
        let (most, now) = (p[1].n(), p[2].n());
        require(most > now + if p[0].has("hard") { 2 } else { 0 }, "it is not much longer")?;
        require((s.best()?, s.played()?) == (Outlook::Loss(most), Outlook::Loss(now)), "the lengths are others")
    }),
    ("{M} was already lost against perfect play.", |s, _| require(sign(s.best()?) < 0, "it was not lost")),
    ("{M} is still winning, but now needs {n} moves where {moves} would have done.", |s, p| still_wins(s, p[0].n(), p[1].n())),
    ("In the game, {O} did play column {n}.", |s, p| {
        require(s.reply.is_none_or(|reply| reply == p[0].n()) && really_played(s) == Some(p[0].n()), "it was another")
    }),
    ("In the game, {O} played column {n} instead{|, which is as good|, which wins more slowly|, and let the chance slip}.", |s, p| {
        require(s.reply.is_some_and(|reply| reply != p[0].n()) && really_played(s) == Some(p[0].n()), "it was another")?;
        let after = s.after()?;
        let (real, best) = (s.worth(&after, p[0].n())?, s.outlook(&after)?);
        require(!p[1].has("slowly") || real != best && sign(real) > 0, "it is no slower win")?;
        require((!p[1].has("good") || real == best) && (!p[1].has("slip") || sign(real) < sign(best)), "its worth is another")
    }),
    ("{P} blocked {n} threats in time, and overlooked none that could be stopped.", |s, p| {
        let mut blocks = 0;
        for index in (s.given..s.game.moves.len()).filter(|index| index % 2 == p[0].side()) {
            let (before, after) = (s.at(index)?, s.at(index + 1)?);
            let can_block = before.safe_positions().iter().any(|next| !next.is_won);
            if !before.open_wins(after.mover).is_empty() && can_block && !after.is_won {
                require(after.open_wins(after.mover).is_empty(), "one was overlooked")?;
                blocks += 1;
            }
        }
        require(blocks == p[1].n(), "the count is another")
    }),
    ("At move {n}, {P} headed off {attack} with column {n}. Every other move would have lost within {n} moves.", |s, p| {
        headed_off(s, p)?;
        require(quick_losses(s, p[4].n())? + 1 == s.before.columns().len(), "another lasts longer")
    }),
    ("At move {n}, {P} headed off {attack} with column {n}. At least {n} of the {n} moves would have lost within {n} moves.", |s, p| {
        headed_off(s, p)?;
        require(s.before.columns().len() == p[5].n() && quick_losses(s, p[6].n())? >= p[4].n(), "the count is another")
    }),
    ("At move {n}, {P} found {attack} with column {n}.", |s, p| {
        turn_to(s, p[0], p[1], p[3])?;
        require(s.before.makes(s.column, p[2].0), "it is none")
    }),
    ("At move {n}, {P} began a forcing run with column {n}, which wins within {n} moves.", |s, p| {
        turn_to(s, p[0], p[1], p[2])?;
        require(s.before.starts_run(s.column, p[3].n()), "it is none")
    }),
];

/// The position before the loser's last move, if the game was really won in a cell of `finish`.
fn won(scene: &mut Scene<'_>, winner: Part<'_>, finish: &str) -> Checked<Board> {
    let (game, ply) = (&scene.game, scene.game.moves.len());
    require(game.is_won && winner.side() != game.mover && ply > 1, "the winner is another")?;
    let (last_try, last) = (scene.at(ply - 2)?, scene.at(ply - 1)?.landing(game.moves[ply - 1])?);
    let cells = Part(finish).finish(&last_try)?;
    require(cells.contains(&last), "it was won in another cell")?;
    scene.subject = Some((winner.side(), cells));
    Ok(last_try)
}

fn made(
    scene: &mut Scene<'_>,
    player: Part<'_>,
    are_several: bool,
    when: [Part<'_>; 2],
) -> Checked {
    let (side, cells) = scene.subject.clone().ok_or("no threat was spoken of")?;
    let made = |&cell| {
        (1..scene.game.moves.len())
            .find(|&ply| scene.at(ply).is_ok_and(|it| it.is_threat(side, cell)))
    };
    let plies: Vec<_> =
        cells.iter().filter_map(made).map(|ply| if ply > scene.given { ply } else { 0 }).collect();
    let are_the_moves =
        [plies.iter().min(), plies.iter().max()] == [Some(&when[0].n()), Some(&when[1].n())];
    require(
        side == player.side() && are_several == (cells.len() > 1) && are_the_moves,
        "they were made otherwise",
    )
}

fn ended(scene: &Scene<'_>, end: &str, winner: Option<usize>, moves: Part<'_>) -> Checked {
    let is_live = !scene.game.is_won && scene.game.moves.len() == moves.n();
    require(is_live && scene.ending == (end.into(), winner), "it ended otherwise")
}

/// Whether some run of threats from `column` on ends in `finish`.
fn leads_to(board: &Board, column: usize, finish: Part<'_>) -> bool {
    let Ok(next) = board.after(&[column]) else { return false };
    let goes_on = |block: Board| block.columns().into_iter().any(|it| leads_to(&block, it, finish));
    next.open_wins(next.mover).is_empty()
        && (finish.finish(&next).is_ok()
            || matches!(next.open_wins(board.mover)[..], [only] if next.after(&[only[0]]).is_ok_and(goes_on)))
}

/// Whether `outlook`, for `side`, is the `outcome` that is said.
fn is(outcome: Part<'_>, outlook: Outlook, side: usize) -> bool {
    sign(outlook)
        == if outcome.has("draw") {
            0
        } else if outcome.side() == side {
            1
        } else {
            -1
        }
}

fn turned(scene: &mut Scene<'_>, from: Part<'_>, to: Part<'_>) -> Checked {
    let mover = scene.before.mover;
    require(
        from.0 != to.0 && is(from, scene.best()?, mover) && is(to, scene.played()?, mover),
        "the outcomes are others",
    )
}

/// The number of the first move from the index `from` on that changed the outcome.
fn next_turn(scene: &mut Scene<'_>, from: usize) -> Checked<Option<usize>> {
    for index in from..scene.game.moves.len() {
        let before = scene.at(index)?;
        if sign(scene.worth(&before, scene.game.moves[index])?) != sign(scene.outlook(&before)?) {
            return Ok(Some(index + 1));
        }
    }
    Ok(None)
}

fn turn_to(scene: &mut Scene<'_>, number: Part<'_>, player: Part<'_>, column: Part<'_>) -> Checked {
    require(number.n() > scene.given, "the move was given")?;
    scene.turn_to(number.n() - 1)?;
    require(
        (scene.before.mover, scene.column) == (player.side(), column.n()),
        "the move was another",
    )
}

fn really_played(scene: &Scene<'_>) -> Option<usize> {
    scene.game.moves.get(scene.before.moves.len() + 1).copied()
}

fn headed_off(scene: &mut Scene<'_>, parts: &[Part<'_>]) -> Checked {
    turn_to(scene, parts[0], parts[1], parts[3])?;
    scene.before.heads_off(scene.column, parts[2].0)
}

/// How many moves lose within so many `moves`, of which the one that was played must be none.
fn quick_losses(scene: &mut Scene<'_>, moves: usize) -> Checked<usize> {
    let losses = scene.columns_where(|worth| matches!(worth, Outlook::Loss(it) if it <= moves))?;
    require(!losses.contains(&scene.column), "the move loses as soon").map(|()| losses.len())
}

impl Board {
    pub fn heads_off(&self, column: usize, attack: &str) -> Checked {
        let is_coming = self.columns().into_iter().any(|other| self.allows(other, attack));
        require(is_coming && !self.allows(column, attack), "nothing is headed off")
    }
}
