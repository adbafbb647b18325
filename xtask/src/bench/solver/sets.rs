//! Sets of positions with their scores. Those of 7x6 are in the classes of Pascal Pons's benchmark.
//!
//! L3, L2 and L1 are the end, the middle and the opening. R1, R2 and R3 have under 14, 14 to 27,
//! and 28 or more moves left with perfect play.

use std::fs;
use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use connect4_engine::notation::format_moves;
use connect4_engine::solver::Solver;
use connect4_engine::{Budget, Game, Outlook, Rules, Score, derive_seed, random_position};

pub struct Set {
    pub name: String,
    /// Moves as digits, and the score.
    pub positions: Vec<(String, i16)>,
}

impl Set {
    /// The first player wins with the last disc but one (Allis; Allen).
    pub fn empty_board() -> Self {
        Self { name: "Empty board".into(), positions: vec![(String::new(), 1)] }
    }

    pub fn read(path: &Path) -> Result<Self> {
        let text = fs::read_to_string(path).with_context(|| path.display().to_string())?;
        let position = |line: &str| {
            let (moves, score) = line.trim().split_once(' ')?;
            Some((moves.to_owned(), score.trim().parse().ok()?))
        };
        let lines = text.lines().filter(|line| !line.trim().is_empty());
        let positions = lines.map(|line| {
            position(line)
                .with_context(|| format!("{}: {line:?} is not MOVES SCORE", path.display()))
        });
        let positions: Vec<_> = positions.collect::<Result<_>>()?;
        ensure!(!positions.is_empty(), "{} has no positions", path.display());
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        Ok(Self { name: name.trim_start_matches("Test_").into(), positions })
    }
}

struct Class {
    name: &'static str,
    plies: RangeInclusive<usize>,
    moves_left: RangeInclusive<usize>,
    /// As many positions as the rivals solve in under a minute.
    usual_size: usize,
}

const WHOLE_SIZE: usize = 1000;

const CLASSES: [Class; 6] = [
    Class { name: "L3_R1", plies: 29..=41, moves_left: 0..=13, usual_size: WHOLE_SIZE },
    Class { name: "L2_R1", plies: 15..=28, moves_left: 0..=13, usual_size: WHOLE_SIZE },
    Class { name: "L2_R2", plies: 15..=28, moves_left: 14..=27, usual_size: WHOLE_SIZE },
    Class { name: "L1_R1", plies: 4..=14, moves_left: 0..=13, usual_size: WHOLE_SIZE },
    Class { name: "L1_R2", plies: 4..=14, moves_left: 14..=27, usual_size: 100 },
    Class { name: "L1_R3", plies: 4..=14, moves_left: 28..=42, usual_size: 10 },
];

/// Every file of `folder`, those named after a class in the order of the classes.
pub fn read(folder: &Path, whole: bool) -> Result<Vec<Set>> {
    let files = fs::read_dir(folder).with_context(|| folder.display().to_string())?;
    let mut sets: Vec<Set> = files.map(|file| Set::read(&file?.path())).collect::<Result<_>>()?;
    let class_of = |set: &Set| CLASSES.iter().position(|class| class.name == set.name);
    sets.sort_by_key(|set| (class_of(set), set.name.clone()));
    for set in sets.iter_mut().filter(|_| !whole) {
        set.positions.truncate(class_of(set).map_or(usize::MAX, |class| CLASSES[class].usual_size));
    }
    Ok(sets)
}

/// A set for each class, from random play. The scores are ours, so the rivals are what checks them.
pub fn generate(seed: u64, whole: bool) -> Result<Vec<Set>> {
    let mut solver = Solver::new(Rules::STANDARD)?;
    let mut sets = Vec::new();
    for (class, part) in CLASSES.iter().zip(0..) {
        let mut positions = Vec::new();
        for game in random_games(class.plies.clone(), derive_seed(seed, part)) {
            if positions.len() == if whole { WHOLE_SIZE } else { class.usual_size } {
                break;
            }
            if ends_within(&mut solver, &game, *class.moves_left.end())? {
                let score = solver.solve(&game, &Budget::new())?;
                if class.moves_left.contains(&moves_left(&game, score)) {
                    positions.push((format_moves(game.rules(), game.moves()), score.value()));
                }
            }
        }
        sets.push(Set { name: class.name.into(), positions });
    }
    Ok(sets)
}

/// Middle games and openings of another board, from random play, after a position to warm up on.
pub fn generate_for(rules: Rules, seed: u64) -> Result<(String, Vec<Set>)> {
    let mut solver = Solver::new(rules)?;
    let mut set = |name: &str, empty: RangeInclusive<usize>, size: usize| {
        let [first, last] =
            [empty.end(), empty.start()].map(|own| rules.cells().saturating_sub(*own));
        let scored = |game: Game| {
            anyhow::Ok((
                format_moves(rules, game.moves()),
                solver.solve(&game, &Budget::new())?.value(),
            ))
        };
        let games = random_games_of(rules, first..=last, derive_seed(seed, size as u64));
        let positions = games.take(size).map(scored).collect::<Result<_>>()?;
        anyhow::Ok(Set { name: name.into(), positions })
    };
    let warm_up = set("", 33..=33, 1)?.positions.remove(0).0;
    Ok((warm_up, vec![set("Middle game", 22..=29, 1000)?, set("Opening", 30..=34, 50)?]))
}

/// Rules out a long game for much less than solving it costs.
fn ends_within(solver: &mut Solver, game: &Game, moves: usize) -> Result<bool> {
    let spare = game.rules().cells().saturating_sub(game.ply() + moves) as i16 / 2;
    let mut reaches = |score| solver.reaches(game, Score::new(score), &Budget::new());
    Ok(spare == 0 || reaches(spare)? || !reaches(1 - spare)?)
}

fn moves_left(game: &Game, score: Score) -> usize {
    match score.outlook(game) {
        Outlook::Win(moves) => 2 * moves - 1,
        Outlook::Loss(moves) => 2 * moves,
        Outlook::Draw => game.rules().cells() - game.ply(),
    }
}

/// Games of random moves in which nobody can win at once.
pub fn random_games(plies: RangeInclusive<usize>, seed: u64) -> impl Iterator<Item = Game> {
    random_games_of(Rules::STANDARD, plies, seed)
}

fn random_games_of(
    rules: Rules,
    plies: RangeInclusive<usize>,
    seed: u64,
) -> impl Iterator<Item = Game> {
    let least = *plies.start();
    (0..)
        .map(move |draw| random_position(rules, plies.clone(), derive_seed(seed, draw)))
        .filter(move |game| game.ply() >= least && game.winning_columns(game.to_move()).is_empty())
}
