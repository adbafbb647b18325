//! Why a move is bad, and the story of a game.

use connect4_coach::{Lesson, Names, Pace, Reason, Story, Task};
use connect4_engine::{Game, Host};

use super::practice::Assignment;
use super::review::Judged;
use crate::matches::load;
use crate::position::{Position, column, numbers};
use crate::requests::Request;
use crate::view::{Disc, disc_at, discs};
use crate::{Engine, Result, wire};

wire! {
    /// What the page calls the first and the second player.
    pub struct Colours([String; 2]);

    #[cfg_attr(test, ts(rename = "Reason"))]
    pub struct WireReason {
        kind: String,
        label: String,
        text: String,
        /// The text for somebody who is still looking for the move.
        teaser: String,
        /// What the better moves would have done.
        remedy: String,
        /// Whether a win was passed over, so that the line stands in the move's place.
        missed: bool,
        /// The moves that lead to the winning cells, as far as they are forced.
        steps: Vec<Disc>,
        cells: Vec<Disc>,
        better: Vec<usize>,
        /// What would put the move right.
        assignment: Assignment,
        lesson: Option<String>,
    }

    /// Asks whether a move loses at once, where another would not.
    pub struct Warn {
        position: Position,
        column: usize,
        colours: Colours,
    }

    pub struct Explain {
        game: Judged,
        index: usize,
        colours: Colours,
    }

    pub struct Tell {
        game: Judged,
        /// The match, and the game of it, which say who played and how it ended.
        session: String,
        round: usize,
        /// The only player who sat at this page, where the others had their own.
        player: Option<usize>,
        colours: Colours,
    }

    #[cfg_attr(test, ts(rename = "Story"))]
    pub struct WireStory {
        summary: String,
        /// The most instructive first.
        key_moves: Vec<KeyMove>,
        praise: Vec<Praise>,
        /// The index of the move to open on.
        first: Option<usize>,
        /// The seat of the only person who played.
        person: Option<usize>,
    }

    pub struct KeyMove {
        index: usize,
        seat: usize,
        reason: WireReason,
    }

    pub struct Praise {
        index: usize,
        text: String,
    }
}

impl Colours {
    pub fn names(&self) -> Names<'_> {
        Names([&self.0[0], &self.0[1]])
    }
}

impl WireReason {
    /// `before` is the position in which the move was played.
    pub fn of(reason: &Reason, before: &Game, colours: &Colours) -> Result<Self> {
        let (mut start, missed) = (before.clone(), reason.kind.is_missed_chance());
        if !missed {
            start.play(reason.column)?;
        }
        Ok(Self {
            kind: reason.kind.to_string(),
            label: reason.kind.label().into(),
            text: reason.text(colours.names()),
            teaser: reason.teaser(colours.names()),
            remedy: reason.remedy(),
            missed,
            steps: discs(start, reason.preparation())?,
            cells: reason.cells.iter().map(|&cell| disc_at(cell, reason.owner())).collect(),
            better: numbers(reason.better.iter()),
            assignment: Task::correcting(reason).into(),
            lesson: Lesson::against(reason.kind).map(|lesson| lesson.id.into()),
        })
    }
}

impl Request for Warn {
    type Answer = Option<WireReason>;

    fn answer(self, _: &Engine, _: &dyn Host) -> Result<Self::Answer> {
        let game = self.position.game()?;
        let reason = Reason::of_loss_at_once(&game, column(self.column)?);
        reason.map(|reason| WireReason::of(&reason, &game, &self.colours)).transpose()
    }
}

impl Request for Explain {
    type Answer = Option<WireReason>;

    fn answer(self, engine: &Engine, host: &dyn Host) -> Result<Self::Answer> {
        let review = self.game.review()?;
        review.judgements().get(self.index).ok_or("the game has no such move")?;
        let Some(mut reason) = review.reason(self.index) else { return Ok(None) };
        let before = review.before(self.index);
        if let Some(mut solver) = engine.coach.solver_if_any(before.rules())? {
            reason.find_line(&before, &mut solver, &Pace::Interactive.line_budget(host))?;
        }
        WireReason::of(&reason, &before, &self.colours).map(Some)
    }
}

impl Request for Tell {
    type Answer = WireStory;

    fn answer(self, _: &Engine, _: &dyn Host) -> Result<WireStory> {
        let (review, session, names) =
            (self.game.review()?, load(&self.session)?, self.colours.names());
        let result = session.rounds().get(self.round).ok_or("the match has no such game")?.result();
        if review.game().rules().seats() != 2 || session.rules() != review.game().rules() {
            return Err("a story is about a game of two players from this match".into());
        }
        let (end, winner) = result.conclusion();
        let story = Story::of(&review, end, winner);
        let mut people: Vec<_> = session.rules().all_seats().collect();
        people.retain(|&seat| session.players()[result.player_in(seat)].is_person());
        people.retain(|&seat| self.player.is_none_or(|own| own == result.player_in(seat)));
        let key_move = |key: &connect4_coach::KeyMove| {
            let reason = WireReason::of(&key.reason, &review.before(key.index), &self.colours)?;
            Ok(KeyMove { index: key.index, seat: key.reason.seat.number(), reason })
        };
        let praise = story.praise.iter().map(|it| Praise { index: it.index, text: it.text(names) });
        Ok(WireStory {
            summary: story.summary(names),
            key_moves: story.key_moves.iter().map(key_move).collect::<Result<_>>()?,
            praise: praise.collect(),
            first: story.first_move_for(&people),
            person: if let [only] = people[..] { Some(only.number()) } else { None },
        })
    }
}
