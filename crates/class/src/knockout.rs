//! The final among the best bots.

use connect4_engine::Rules;

use crate::ClassError;
use crate::matches::{Match, Tally};

/// A match of the final. The better seed is side 0, and goes on if it ends level.
pub struct Tie {
    pub students: [usize; 2],
    pub played: Match,
    pub winner: usize,
}

/// The rounds, from the first to the last. `seeds` has the best student first. If their number is
/// no power of two, the best of them sit out the first round.
pub fn play(
    mut seeds: Vec<usize>,
    rules: Rules,
    mut play_round: impl FnMut(&[[usize; 2]]) -> Result<Vec<Match>, ClassError>,
) -> Result<Vec<Vec<Tie>>, ClassError> {
    let (ranking, mut rounds) = (seeds.clone(), Vec::new());
    let rank = |student: &usize| ranking.iter().position(|own| own == student);
    while seeds.len() > 1 {
        let places = seeds.len().next_power_of_two();
        let byes = places - seeds.len();
        let pair = |place: usize| {
            let mut pair = [seeds[place], seeds[places - 1 - place]];
            pair.sort_by_key(rank);
            pair
        };
        let pairs: Vec<_> = (byes..places / 2).map(pair).collect();
        let tie = |(&students, played): (&[usize; 2], Match)| {
            let tally = Tally::of([&played], rules);
            let winner = students[usize::from(tally.losses > tally.wins)];
            Tie { students, played, winner }
        };
        let round: Vec<_> = pairs.iter().zip(play_round(&pairs)?).map(tie).collect();
        seeds.truncate(byes);
        seeds.extend(round.iter().map(|tie| tie.winner));
        rounds.push(round);
    }
    Ok(rounds)
}

#[test]
fn the_best_seeds_meet_last() {
    let level = |pairs: &[[usize; 2]]| Ok(vec![Match::default(); pairs.len()]);
    let mut rounds = play((1..=6).collect(), Rules::STANDARD, level).unwrap().into_iter();
    let mut next = || Vec::from_iter(rounds.next().unwrap().iter().map(|tie| tie.students));
    assert_eq!(
        (next(), next(), next()),
        (vec![[3, 6], [4, 5]], vec![[1, 4], [2, 3]], vec![[1, 2]])
    );
}
