//! Why a move is bad, and the story of a game.

use connect4_coach::{Comment, Lesson, Mark, Names, Pace, Reason, Showing, Story, Task};
use connect4_engine::Host;

use super::practice::Assignment;
use super::review::Judged;
use crate::matches::load;
use crate::position::{Position, column, numbers};
use crate::requests::Request;
use crate::view::{Disc, disc_at};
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
        showing: WireShowing,
        /// Where the mover can try to hold out against what the move allowed.
        refutation: Option<Position>,
        better: Vec<usize>,
        /// What would put the move right.
        assignment: Assignment,
        lesson: Option<String>,
    }

    /// What is marked on the board.
    #[cfg_attr(test, ts(rename = "Showing"))]
    pub struct WireShowing {
        /// Moves to come, in their order.
        steps: Vec<Disc>,
        /// Winning cells, once the steps are played.
        threats: Vec<Disc>,
        /// The cells of the lines that are spoken of, whether empty or not.
        lines: Vec<Disc>,
    }

    #[cfg_attr(test, ts(rename = "Remark"))]
    pub struct WireComment {
        text: String,
        showing: WireShowing,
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
        /// As they were played.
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
        /// A few words that tell the key moves apart.
        role: String,
        /// How the game stood before the move, and after it.
        lead: String,
        reason: WireReason,
        /// What the opponent really played.
        sequel: String,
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

impl From<Showing> for WireShowing {
    fn from(Showing { steps, threats, lines }: Showing) -> Self {
        let discs = |marks: Vec<Mark>| marks.iter().map(|it| disc_at(it.square, it.seat)).collect();
        Self { steps: discs(steps), threats: discs(threats), lines: discs(lines) }
    }
}

impl From<Comment> for WireComment {
    fn from(Comment { text, showing }: Comment) -> Self {
        Self { text, showing: showing.into() }
    }
}

impl WireReason {
    fn of(reason: &Reason, colours: &Colours) -> Self {
        Self {
            kind: reason.kind.to_string(),
            label: reason.kind.label().into(),
            text: reason.text(colours.names()),
            teaser: reason.teaser(colours.names()),
            remedy: reason.remedy(),
            missed: reason.kind.is_missed_chance(),
            showing: reason.showing().into(),
            refutation: reason.refutation().as_ref().map(Position::from),
            better: numbers(reason.better.iter()),
            assignment: Task::correcting(reason).into(),
            lesson: Lesson::against(reason.kind).map(|lesson| lesson.id.into()),
        }
    }
}

impl Request for Warn {
    type Answer = Option<WireReason>;

    fn answer(self, _: &Engine, _: &dyn Host) -> Result<Self::Answer> {
        let game = self.position.game()?;
        let reason = Reason::of_loss_at_once(&game, column(self.column)?);
        Ok(reason.map(|reason| WireReason::of(&reason, &self.colours)))
    }
}

impl Request for Explain {
    type Answer = Option<WireReason>;

    fn answer(self, engine: &Engine, host: &dyn Host) -> Result<Self::Answer> {
        let review = self.game.review()?;
        review.judgements().get(self.index).ok_or("the game has no such move")?;
        let Some(mut reason) = review.reason(self.index) else { return Ok(None) };
        if let Some(mut solver) = engine.coach.solver_if_any(review.game().rules())? {
            reason.deepen(&mut solver, &Pace::Interactive.reason_budget(host))?;
        }
        Ok(Some(WireReason::of(&reason, &self.colours)))
    }
}

impl Request for Tell {
    type Answer = WireStory;

    fn answer(self, engine: &Engine, host: &dyn Host) -> Result<WireStory> {
        let (review, session, names) =
            (self.game.review()?, load(&self.session)?, self.colours.names());
        let result = session.rounds().get(self.round).ok_or("the match has no such game")?.result();
        if review.game().rules().seats() != 2 || session.rules() != review.game().rules() {
            return Err("a story is about a game of two players from this match".into());
        }
        let (end, winner) = result.conclusion();
        let mut story = Story::of(&review, end, winner);
        if let Some(mut solver) = engine.coach.solver_if_any(session.rules())? {
            story.deepen(&mut solver, &Pace::Interactive.reason_budget(host))?;
        }
        let mut people: Vec<_> = session.rules().all_seats().collect();
        people.retain(|&seat| session.players()[result.player_in(seat)].is_person());
        people.retain(|&seat| self.player.is_none_or(|own| own == result.player_in(seat)));
        let key_move = |key: &connect4_coach::KeyMove| KeyMove {
            index: key.index,
            seat: key.reason.seat.number(),
            role: story.role(key).into(),
            lead: story.lead(key, names),
            reason: WireReason::of(&key.reason, &self.colours),
            sequel: story.sequel(key, names),
        };
        let praise = story.praise.iter().map(|it| Praise { index: it.index, text: it.text(names) });
        Ok(WireStory {
            summary: story.summary(names),
            key_moves: story.key_moves_in_order().into_iter().map(key_move).collect(),
            praise: praise.collect(),
            first: story.first_move_for(&people),
            person: if let [only] = people[..] { Some(only.number()) } else { None },
        })
    }
}
