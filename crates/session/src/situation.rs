//! How a game stands after some steps. It is derived from them, and never stored.

use std::time::Duration;

use connect4_engine::record::End;
use connect4_engine::{Game, Outcome, Seat, TimeControl};

use crate::refusal::numbered_column;
use crate::step::{Fault, Step, TimedStep};
use crate::{Refusal, Setup};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stage {
    /// One player places discs of both colours, and has this many to go.
    Placing(usize),
    /// The other player answers with a swap, or stays.
    ChoosingSide,
    Playing,
    Ended(Ending),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    Line,
    FullBoard,
    Resignation { player: usize },
    Agreement,
    Forfeit { player: usize, fault: Fault, cause: String },
    Abort { player: usize },
    Abandonment { player: usize, claimant: usize },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Situation {
    game: Game,
    stage: Stage,
    /// The player in each seat.
    seating: Vec<usize>,
    has_swapped: bool,
    given: usize,
    clock: Option<TimeControl>,
    /// By player.
    used: Vec<Duration>,
    gained: Vec<Duration>,
}

impl Situation {
    /// The start of the match's game with `index`.
    pub(crate) fn start(setup: &Setup, index: usize) -> Self {
        let game = setup.opening.clone();
        let no_time = vec![Duration::ZERO; setup.players.len()];
        Self {
            stage: setup.swap.map_or_else(|| stage_on_board(&game), Stage::Placing),
            seating: game.rules().all_seats().map(|seat| setup.player_in(seat, index)).collect(),
            has_swapped: false,
            given: game.ply(),
            clock: setup.clock,
            used: no_time.clone(),
            gained: no_time,
            game,
        }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    pub fn ending(&self) -> Option<&Ending> {
        match &self.stage {
            Stage::Ended(ending) => Some(ending),
            _ => None,
        }
    }

    /// Whether the game has ended in a way that counts, which an abort does not.
    pub fn has_result(&self) -> bool {
        !matches!(self.ending(), None | Some(Ending::Abort { .. }))
    }

    /// The number of moves that nobody chose for themselves: the opening, or the discs of a swap.
    pub fn given(&self) -> usize {
        self.given
    }

    pub fn has_swapped(&self) -> bool {
        self.has_swapped
    }

    pub fn player_in(&self, seat: Seat) -> usize {
        self.seating[seat.index()]
    }

    pub fn seat_of(&self, player: usize) -> Seat {
        let mut seats = self.game.rules().all_seats();
        seats.find(|&seat| self.player_in(seat) == player).expect("every player has a seat")
    }

    /// The player whom the game waits for, unless it has ended.
    pub fn actor(&self) -> Option<usize> {
        match self.stage {
            Stage::Placing(_) => Some(self.player_in(Seat::FIRST)),
            Stage::ChoosingSide => Some(self.player_in(Seat::SECOND)),
            Stage::Playing => Some(self.player_in(self.game.to_move())),
            Stage::Ended(_) => None,
        }
    }

    /// A resignation or a forfeit has a winner only in a game of two.
    pub fn winner(&self) -> Option<usize> {
        match *self.ending()? {
            Ending::Line => self.game.outcome()?.winner().map(|seat| self.player_in(seat)),
            Ending::FullBoard | Ending::Agreement | Ending::Abort { .. } => None,
            Ending::Abandonment { claimant, .. } => Some(claimant),
            Ending::Resignation { player } | Ending::Forfeit { player, .. } => {
                (self.seating.len() == 2).then(|| 1 - player)
            }
        }
    }

    /// How the game has ended, as a games file says it, and the winner's seat.
    pub fn conclusion(&self) -> (End, Option<Seat>) {
        let end = match self.ending() {
            None => End::Unfinished,
            Some(Ending::Line) => End::Connect,
            Some(Ending::FullBoard) => End::Draw,
            Some(Ending::Agreement) => End::Agreed,
            Some(Ending::Resignation { .. }) => End::Resign,
            Some(Ending::Abort { .. }) => End::Aborted,
            Some(Ending::Abandonment { .. }) => End::Abandoned,
            Some(Ending::Forfeit { fault: Fault::Timeout, .. }) => End::Timeout,
            Some(Ending::Forfeit { fault: Fault::Illegal, .. }) => End::Illegal,
            Some(Ending::Forfeit { fault: Fault::Crash, .. }) => End::Crash,
        };
        (end, self.winner().map(|player| self.seat_of(player)))
    }

    /// The time that `player` has taken over its finished turns.
    pub fn time_used(&self, player: usize) -> Duration {
        self.used[player]
    }

    /// What `player`'s clock showed when this turn began.
    pub fn time_left(&self, player: usize) -> Option<Duration> {
        Some((self.clock?.time() + self.gained[player]).saturating_sub(self.used[player]))
    }

    /// Takes a step, or refuses it and stays as it was.
    pub(crate) fn take(&mut self, timed: &TimedStep) -> Result<(), Refusal> {
        let actor = self.actor().ok_or(Refusal::GameOver)?;
        self.stage = match (&timed.step, &self.stage) {
            (Step::Move(_), Stage::ChoosingSide) => return Err(Refusal::SideToChoose),
            (&Step::Move(number), stage) => {
                let column = numbered_column(number)?;
                self.game.play(column)?;
                self.gained[actor] += self.clock.map_or(Duration::ZERO, TimeControl::increment);
                self.given += usize::from(matches!(stage, Stage::Placing(_)));
                match stage {
                    Stage::Placing(1) => Stage::ChoosingSide,
                    Stage::Placing(left) => Stage::Placing(left - 1),
                    _ => stage_on_board(&self.game),
                }
            }
            (Step::Stay, Stage::ChoosingSide) => Stage::Playing,
            (Step::Swap, Stage::ChoosingSide) => {
                self.seating.reverse();
                self.has_swapped = true;
                Stage::Playing
            }
            (Step::Stay | Step::Swap, _) => return Err(Refusal::NoSideToChoose),
            (
                &(Step::Resign(player)
                | Step::Abort(player)
                | Step::Claim(player)
                | Step::Forfeit { player, .. }),
                _,
            ) if player >= self.seating.len() => {
                return Err(Refusal::NoSuchPlayer);
            }
            (&Step::Resign(player), _) => Stage::Ended(Ending::Resignation { player }),
            (&Step::Abort(player), _) => Stage::Ended(Ending::Abort { player }),
            (&Step::Claim(claimant), _) => {
                Stage::Ended(Ending::Abandonment { player: actor, claimant })
            }
            (Step::Agree, _) => Stage::Ended(Ending::Agreement),
            (Step::Forfeit { player, fault, cause }, _) => Stage::Ended(Ending::Forfeit {
                player: *player,
                fault: *fault,
                cause: cause.clone(),
            }),
        };
        let took = Duration::from_millis(timed.milliseconds);
        self.used[actor] = self.used[actor].saturating_add(took);
        Ok(())
    }
}

fn stage_on_board(game: &Game) -> Stage {
    match game.outcome() {
        Some(Outcome::Win(_)) => Stage::Ended(Ending::Line),
        Some(Outcome::Draw) => Stage::Ended(Ending::FullBoard),
        None => Stage::Playing,
    }
}
