//! Elo ratings fitted to all results at once, by the Bradley-Terry model with a draw as half a win.
//!
//! The errors are the sandwich estimate with each set of games as one observation. For two players
//! that is the usual pentanomial error, and it assumes nothing about draws or the first move.

use std::collections::BTreeMap;

use super::matrix::{Matrix, dot};
use super::{ELO_PER_LOGIT, Z_95, logistic};

/// The variance of one even game without draws. Each pairing has this much added, so that a few
/// games that happen to agree cannot claim an error of zero.
const VARIANCE_FLOOR: f64 = 0.25;

/// One game's result between two players, as the points of `first`: 0, 1/2 or 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Duel {
    pub first: usize,
    pub second: usize,
    pub points: f64,
}

/// The results of a set of games, which may depend on each other, and how often they came.
#[derive(Debug, PartialEq)]
pub(crate) struct Sample {
    pub duels: Vec<Duel>,
    pub count: u64,
}

pub(crate) struct Fit {
    /// They average zero in each group of players who are linked by games, unless it has an anchor.
    pub elo: Vec<f64>,
    /// At 95%.
    pub error: Vec<f64>,
    /// For each player, the first player of its group.
    pub group: Vec<usize>,
    /// The pairings, winner first, whose gap the results leave unbounded. Each has a draw added.
    pub sweeps: Vec<(usize, usize)>,
}

/// The points of the lower player and the games, for each pair of players who met.
type Totals = BTreeMap<(usize, usize), (f64, f64)>;

/// The players whose Elo is given, and not fitted.
pub(crate) type Anchors = BTreeMap<usize, f64>;

impl Fit {
    pub fn new(players: usize, samples: &[Sample]) -> Self {
        Self::anchored(players, samples, &Anchors::new())
    }

    pub fn anchored(players: usize, samples: &[Sample], anchors: &Anchors) -> Self {
        let mut totals = totals(samples);
        let sweeps = bound_sweeps(players, &mut totals, anchors);
        let met = totals.keys().flat_map(|&(a, b)| [(a, b), (b, a)]);
        let links = closure(players, met.chain(ties_between(anchors)));
        let group: Vec<usize> =
            links.iter().map(|linked| linked.iter().position(|&is| is).unwrap_or(0)).collect();

        let start = |player| {
            let in_group = || anchors.iter().find(|&(&anchor, _)| group[anchor] == group[player]);
            anchors
                .get(&player)
                .or_else(|| Some(in_group()?.1))
                .map_or(0.0, |elo| elo / ELO_PER_LOGIT)
        };
        let mut logits: Vec<f64> = (0..players).map(start).collect();
        let inverse = newton(&totals, &group, anchors, &mut logits);
        let variance = residual_variance(samples, &totals, &logits);
        let error = (0..players).map(|player| {
            let influence = inverse.row(player);
            dot(influence, &variance.times(influence)).max(0.0).sqrt() * Z_95 * ELO_PER_LOGIT
        });
        let elo = logits.iter().map(|logit| logit * ELO_PER_LOGIT).collect();
        Self { elo, error: error.collect(), group, sweeps }
    }
}

fn totals(samples: &[Sample]) -> Totals {
    let mut totals = Totals::new();
    for Sample { duels, count } in samples {
        for &Duel { first, second, points } in duels {
            let total = totals.entry((first.min(second), first.max(second))).or_default();
            total.0 += *count as f64 * if first < second { points } else { 1.0 - points };
            total.1 += *count as f64;
        }
    }
    totals
}

/// Anchors are linked both ways, whatever their games.
fn ties_between(anchors: &Anchors) -> impl Iterator<Item = (usize, usize)> {
    anchors.keys().zip(anchors.keys().skip(1)).flat_map(|(&a, &b)| [(a, b), (b, a)])
}

/// A gap is bounded only if the loser took points off the winner, directly or through others.
fn bound_sweeps(players: usize, totals: &mut Totals, anchors: &Anchors) -> Vec<(usize, usize)> {
    let scored = totals.iter().flat_map(|(&(a, b), &(points, games))| {
        [(points > 0.0).then_some((a, b)), (points < games).then_some((b, a))]
    });
    let reaches = closure(players, scored.flatten().chain(ties_between(anchors)));
    let unbounded = totals.keys().filter(|&&(a, b)| !(reaches[a][b] && reaches[b][a]));
    let all: Vec<_> =
        unbounded.map(|&(a, b)| if reaches[a][b] { (a, b) } else { (b, a) }).collect();
    // A draw against every anchor would rate losing all games above winning one of them.
    let is_nearest = |&(winner, loser): &(usize, usize)| {
        let is_sweep =
            |a: usize, b: usize| totals.contains_key(&(a.min(b), a.max(b))) && !reaches[b][a];
        !anchors.iter().any(|(&other, elo)| {
            anchors.get(&winner).is_some_and(|own| elo < own && is_sweep(other, loser))
                || anchors.get(&loser).is_some_and(|own| elo > own && is_sweep(winner, other))
        })
    };
    let sweeps: Vec<_> = all.into_iter().filter(is_nearest).collect();
    for &(a, b) in &sweeps {
        let (points, games) = totals.entry((a.min(b), a.max(b))).or_default();
        (*points, *games) = (*points + 0.5, *games + 1.0);
    }
    sweeps
}

/// Which players can be reached from which along `arrows`.
fn closure(players: usize, arrows: impl Iterator<Item = (usize, usize)>) -> Vec<Vec<bool>> {
    let mut reaches: Vec<Vec<bool>> =
        (0..players).map(|from| (0..players).map(|to| from == to).collect()).collect();
    for (from, to) in arrows {
        reaches[from][to] = true;
    }
    for via in 0..players {
        let onward = reaches[via].clone();
        for row in reaches.iter_mut().filter(|row| row[via]) {
            row.iter_mut().zip(&onward).for_each(|(cell, &more)| *cell |= more);
        }
    }
    reaches
}

/// Maximises the likelihood, and gives the inverse of its curvature there.
fn newton(totals: &Totals, group: &[usize], anchors: &Anchors, logits: &mut [f64]) -> Matrix {
    let players = logits.len();
    let anchored_group = anchors.keys().next().map(|&anchor| group[anchor]);
    let floats_with = |a: usize, b: usize| group[a] == group[b] && Some(group[a]) != anchored_group;
    let mut steps_left = 200;
    loop {
        // Only differences have a likelihood. The block of ones pins the mean of a free group.
        let mut curvature = Matrix::from_fn(players, |a, b| f64::from(floats_with(a, b)));
        let mut surplus = vec![0.0; players];
        for (&(a, b), &(points, games)) in totals {
            let expected = logistic(logits[a] - logits[b]);
            curvature.link(a, b, games * expected * (1.0 - expected));
            surplus[a] += points - games * expected;
            surplus[b] -= points - games * expected;
        }
        anchors.keys().for_each(|&anchor| curvature.isolate(anchor, 1.0));
        let mut inverse = curvature.inverse();
        anchors.keys().for_each(|&anchor| inverse.isolate(anchor, 0.0));
        let step = inverse.times(&surplus);
        let longest = step.iter().fold(0.0, |longest, step| step.abs().max(longest));
        steps_left -= 1;
        if longest < 1e-9 || steps_left == 0 {
            return inverse;
        }
        // Far from the top, a whole step can overshoot.
        logits.iter_mut().zip(step).for_each(|(logit, step)| *logit += step / longest.max(1.0));
    }
}

/// The covariance of the players' points about what the ratings expect.
fn residual_variance(samples: &[Sample], totals: &Totals, logits: &[f64]) -> Matrix {
    let mut variance = Matrix::from_fn(logits.len(), |_, _| 0.0);
    for &(a, b) in totals.keys() {
        variance.link(a, b, VARIANCE_FLOOR);
    }
    for Sample { duels, count } in samples {
        let mut residuals = BTreeMap::<usize, f64>::new();
        for &Duel { first, second, points } in duels {
            let residual = points - logistic(logits[first] - logits[second]);
            *residuals.entry(first).or_default() += residual;
            *residuals.entry(second).or_default() -= residual;
        }
        for (&a, one) in &residuals {
            for (&b, other) in &residuals {
                variance[(a, b)] += *count as f64 * one * other;
            }
        }
    }
    variance
}
