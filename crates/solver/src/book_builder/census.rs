//! Tells from a sample, in a moment, that a book would have too many positions.
//!
//! The ways to stack discs in the columns are easy to count. Only some of those stackings are
//! unfinished positions that a game can reach, and a random sample shows what share they are.

use connect4_rules::{Rng, Rules, Seat};

use crate::book::key;

/// Stackings are sampled so densely that `limit` positions would give about this many hits.
const HITS_AT_THE_LIMIT: f64 = 4000.0;
/// The most samples for one number of discs.
const MOST_SAMPLES: f64 = 20_000.0;
/// Each count of hits is lowered by this many standard deviations, so no book that fits is refused.
const DOUBT: f64 = 4.0;

/// The least depth, up to `plies`, at which a book surely has more than `limit` positions.
///
/// A book that is only just too large passes, and is found out when its positions are listed.
pub fn first_too_deep(rules: Rules, plies: usize, limit: usize) -> Option<usize> {
    let (shapes, mut rng) = (Shapes::new(rules, plies), Rng::new(0));
    let (mut colourings, mut estimate, mut variance) = (1.0, 0.0, 0.0);
    for discs in 1..=plies {
        colourings *= discs as f64 / discs.div_ceil(2) as f64;
        // A position and its mirror image count as one.
        let stackings = shapes.count(rules.columns(), discs) * colourings / 2.0;
        let samples = (stackings / limit as f64 * HITS_AT_THE_LIMIT).ceil().min(MOST_SAMPLES);
        let hits = (0..samples as usize)
            .filter(|_| key::reaching(rules, &shapes.random_stacking(discs, &mut rng)).is_some())
            .count() as f64;
        if hits == 0.0 && samples == MOST_SAMPLES {
            // Deeper positions are rarer still, so a sample would find none of them either.
            return None;
        }
        let weight = stackings / samples;
        estimate += hits * weight;
        variance += hits * weight * weight;
        if estimate - DOUBT * variance.sqrt() > limit as f64 {
            return Some(discs);
        }
    }
    None
}

/// The ways to share discs among columns, by the number of columns and then of discs.
struct Shapes {
    rules: Rules,
    counts: Vec<Vec<f64>>,
}

impl Shapes {
    fn new(rules: Rules, plies: usize) -> Self {
        let mut counts = vec![vec![0.0; plies + 1]; rules.columns() + 1];
        counts[0][0] = 1.0;
        for columns in 1..=rules.columns() {
            for discs in 0..=plies {
                let fewer = &counts[columns - 1][discs.saturating_sub(rules.rows())..=discs];
                counts[columns][discs] = fewer.iter().sum();
            }
        }
        Self { rules, counts }
    }

    fn count(&self, columns: usize, discs: usize) -> f64 {
        self.counts[columns][discs]
    }

    /// Each column's discs from the bottom. Every stacking of that many discs is as likely.
    fn random_stacking(&self, discs: usize, rng: &mut Rng) -> Vec<Vec<Seat>> {
        let mut left: Vec<Seat> = (0..discs).map(|ply| self.rules.mover_at(ply)).collect();
        rng.shuffle(&mut left);
        let stack = |others: usize| {
            let discs = left.len();
            let mut draw = rng.bits() as f64 / u64::MAX as f64 * self.count(others + 1, discs);
            let tallest = discs.min(self.rules.rows());
            let height = (0..tallest).find(|height| {
                draw -= self.count(others, discs - height);
                draw < 0.0
            });
            left.split_off(discs - height.unwrap_or(tallest))
        };
        (0..self.rules.columns()).rev().map(stack).collect()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use connect4_rules::Game;

    #[test]
    fn the_verdict_agrees_with_a_count_of_every_position() {
        for (columns, rows, connect) in [(7, 6, 4), (4, 4, 4), (12, 2, 4), (2, 20, 4), (5, 4, 3)] {
            let rules = Rules::new(columns, rows, connect).unwrap();
            let (mut level, mut plies, mut total) = (vec![Game::new(rules)], 0, 1);
            while total < 3000 {
                let mut next_level = HashMap::new();
                for game in &level {
                    for column in game.legal_columns().iter() {
                        let mut next = game.clone();
                        next.play(column).unwrap();
                        next_level.insert(key::key(&next), next);
                    }
                }
                level = next_level.into_values().filter(|game| !game.is_over()).collect();
                (plies, total) = (plies + 1, total + level.len());
            }
            assert_eq!(first_too_deep(rules, plies, total), None, "{rules}");
            assert!(first_too_deep(rules, plies, total * 4 / 5).is_some(), "{rules}");
        }
    }
}
