use std::borrow::Cow;
use std::sync::{Mutex, PoisonError};

use connect4_engine::solver::{Solver, SolverError};
use connect4_engine::{Budget, Column, Game, Host, Rules, Score, derive_seed, random_position};

use crate::boards::SeenBoards;
use crate::{ArenaError, Stage, Status};

/// More rounds than this go through the openings again.
const MOST_OPENINGS: u64 = 1 << 15;
/// After this many useless draws in a row, openings get a move longer.
const PATIENCE: u32 = 60;
/// An opening that takes more nodes than this to judge is too short for the board.
const NODES: u64 = 300_000;

/// Where the games of a tournament start; by default, on the empty board.
///
/// Collecting [`Game`]s gives those positions in order, and then again.
#[derive(Clone, Debug, Default)]
pub struct Openings(Kind);

#[derive(Clone, Debug, Default)]
enum Kind {
    #[default]
    None,
    Random,
    Balanced,
    List(Vec<Listed>),
}

/// Far smaller than a [`Game`], since a list may be long.
#[derive(Clone, Debug)]
struct Listed {
    rules: Rules,
    moves: Box<[Column]>,
    is_over: bool,
}

impl FromIterator<Game> for Openings {
    fn from_iter<I: IntoIterator<Item = Game>>(games: I) -> Self {
        let listed = |game: Game| Listed {
            rules: game.rules(),
            moves: game.moves().into(),
            is_over: game.is_over(),
        };
        Self(Kind::List(games.into_iter().map(listed).collect()))
    }
}

impl Openings {
    /// A few random moves, after which nobody can win at once; a new position for each round.
    pub fn random() -> Self {
        Self(Kind::Random)
    }

    /// The same, and scored -1, 0 or 1 by the solver.
    pub fn balanced() -> Self {
        Self(Kind::Balanced)
    }

    pub(super) fn check(&self, rules: Rules) -> Result<(), ArenaError> {
        let refusal = match &self.0 {
            Kind::None | Kind::Random => None,
            Kind::Balanced => Solver::check_rules(rules)
                .err()
                .map(|error| format!("balanced openings need the solver, and {error}")),
            Kind::List(list) if list.is_empty() => Some("the list of openings is empty".into()),
            Kind::List(list) => list.iter().zip(1..).find_map(|(opening, number)| {
                let fault = match opening.rules == rules {
                    true => opening.is_over.then_some("is a finished game"),
                    false => Some("has other rules than the tournament"),
                };
                Some(format!("opening {number} {}", fault?))
            }),
        };
        refusal.map(ArenaError::Settings).map_or(Ok(()), Err)
    }

    /// Tells these openings from any others.
    pub(super) fn description(&self) -> String {
        match &self.0 {
            Kind::None => "none".to_owned(),
            Kind::Random => "random".to_owned(),
            Kind::Balanced => "balanced".to_owned(),
            Kind::List(list) => {
                let moves = list
                    .iter()
                    .flat_map(|opening| opening.moves.iter().map(|own| own.number()).chain([0]));
                let digest = moves.fold(0, |digest, number| derive_seed(digest, number as u64));
                format!("a list of {} with digest {digest:016x}", list.len())
            }
        }
    }

    /// At least one opening, and if possible one for each of `rounds`. Only the first `at_once` are
    /// drawn now, since a run that may end early should not wait for openings that it never plays.
    pub(super) fn choose(
        &self,
        rules: Rules,
        (rounds, at_once): (u64, u64),
        seed: u64,
        host: &dyn Host,
        watch: &mut dyn FnMut(Status),
    ) -> Result<Chosen, ArenaError> {
        let solver = match &self.0 {
            Kind::None => return Ok(Chosen::All(vec![Vec::new()])),
            Kind::List(list) => {
                let reached = list.iter().take(rounds.try_into().unwrap_or(usize::MAX));
                return Ok(Chosen::All(reached.map(|opening| opening.moves.to_vec()).collect()));
            }
            Kind::Random => None,
            Kind::Balanced => Some(Solver::new(rules).map_err(failed)?),
        };
        let mut draw = Draw::new(rules, solver, rounds.min(MOST_OPENINGS), seed);
        draw.extend_to(at_once, host, watch)?;
        if draw.openings.is_empty() {
            let kind = self.description();
            return Err(ArenaError::Positions(format!("no {kind} opening was found on {rules}")));
        }
        Ok(match at_once < draw.wanted {
            true => Chosen::Growing(Box::new(Mutex::new(draw))),
            false => Chosen::All(draw.openings),
        })
    }
}

/// The openings of one run. A round has the same one however late it is drawn.
pub(super) enum Chosen {
    All(Vec<Vec<Column>>),
    Growing(Box<Mutex<Draw>>),
}

impl Chosen {
    pub fn of_round(&self, round: u64, host: &dyn Host) -> Result<Cow<'_, [Column]>, ArenaError> {
        let place = |openings: &[Vec<Column>]| (round % openings.len() as u64) as usize;
        match self {
            Self::All(openings) => Ok(Cow::Borrowed(&openings[place(openings)])),
            Self::Growing(draw) => {
                let mut draw = draw.lock().unwrap_or_else(PoisonError::into_inner);
                draw.extend_to(round + 1, host, &mut |_| {})?;
                Ok(Cow::Owned(draw.openings[place(&draw.openings)].clone()))
            }
        }
    }
}

/// A seeded search for distinct openings, which a solver also requires to be balanced.
pub(super) struct Draw {
    rules: Rules,
    solver: Option<Solver>,
    wanted: u64,
    seed: u64,
    openings: Vec<Vec<Column>>,
    seen: SeenBoards,
    plies: usize,
    misses: u32,
}

impl Draw {
    fn new(rules: Rules, solver: Option<Solver>, wanted: u64, seed: u64) -> Self {
        Self {
            rules,
            solver,
            wanted,
            seed: derive_seed(seed, 0),
            openings: Vec::new(),
            seen: SeenBoards::default(),
            plies: (2 * rules.seats()).min(rules.cells() / 4),
            misses: 0,
        }
    }

    /// Draws until there are `count` openings, or all that are wanted, or the board has no more.
    fn extend_to(
        &mut self,
        count: u64,
        host: &dyn Host,
        watch: &mut dyn FnMut(Status),
    ) -> Result<(), ArenaError> {
        let budget = Budget::new().with_nodes(NODES).with_host(host);
        let (count, longest) = (count.min(self.wanted), self.rules.cells() * 3 / 4);
        while (self.openings.len() as u64) < count && self.plies <= longest {
            if host.should_stop() {
                return Err(ArenaError::Interrupted);
            }
            watch(Stage::Choosing.at(self.openings.len() as u64, count));
            self.misses += 1;
            self.seed = derive_seed(self.seed, 0);
            let game = random_position(self.rules, self.plies..=self.plies, self.seed);
            if game.winning_columns(game.to_move()).is_empty() && self.seen.insert(&game) {
                let solver = self.solver.as_mut();
                match solver.map_or(Ok(true), |solver| is_balanced(solver, &game, &budget)) {
                    Ok(true) => {
                        self.openings.push(game.moves().to_vec());
                        self.misses = 0;
                    }
                    Ok(false) => {}
                    Err(SolverError::Stopped { .. }) => self.misses += PATIENCE / 4,
                    Err(error) => return Err(failed(error)),
                }
            }
            if self.misses >= PATIENCE {
                (self.plies, self.misses) = (self.plies + 1, 0);
            }
        }
        Ok(())
    }
}

fn failed(error: SolverError) -> ArenaError {
    ArenaError::Positions(error.to_string())
}

fn is_balanced(solver: &mut Solver, game: &Game, budget: &Budget) -> Result<bool, SolverError> {
    Ok(!solver.reaches(game, Score::new(2), budget)?
        && solver.reaches(game, Score::new(-1), budget)?)
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicBool;

    use super::*;

    #[test]
    fn openings_drawn_late_are_those_drawn_at_once() {
        let host = AtomicBool::new(false);
        // The smallest board runs out of openings, so its rounds go through them again.
        let cases = [(Openings::balanced(), 5, 4, 40), (Openings::random(), 2, 2, 30)];
        for (openings, columns, rows, rounds) in cases {
            let rules = Rules::new(columns, rows, rows).unwrap();
            let choose = |at_once| {
                let mut drawn = 0;
                let mut count = |status: Status| drawn = drawn.max(status.done() + 1);
                let chosen = openings.choose(rules, (rounds, at_once), 7, &host, &mut count);
                (chosen.unwrap(), drawn)
            };
            let ((all, _), (late, drawn)) = (choose(rounds), choose(1));
            assert_eq!(drawn, 1);
            for round in (0..rounds).map(|round| round * 7 % rounds) {
                assert_eq!(
                    late.of_round(round, &host).unwrap(),
                    all.of_round(round, &host).unwrap()
                );
            }
        }
    }
}
