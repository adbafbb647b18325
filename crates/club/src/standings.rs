//! The table, and how its ties are broken.

use std::cmp::Reverse;

use crate::{Attendance, Format, Points, Stage, Tournament};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Standing {
    pub player: usize,
    pub points: Points,
    /// The sum of the opponents' points. It counts only in a Swiss, and other formats have none.
    pub buchholz: Option<Points>,
    /// To a hundredth, so that the order agrees with what a reader sees.
    pub sonneborn_berger: f64,
    /// The pairings that have ended.
    pub played: usize,
    /// The round of a knockout that the player is in or went out in. Its winner has one more.
    reached: usize,
}

impl Tournament {
    /// The best first. Before the start, it is the order of joining.
    pub fn standings(&self) -> Vec<Standing> {
        let buchholz = (self.plan.format == Format::Swiss).then_some(Points::ZERO);
        let blank = |player| Standing { player, buchholz, ..Standing::default() };
        let mut table = Vec::from_iter((0..self.entrants.len()).map(blank));
        let ended = || self.counted().filter_map(|pairing| Some((pairing, pairing.outcome()?)));
        for (pairing, outcome) in ended() {
            for (player, points) in pairing.players().zip(outcome.points) {
                table[player].points += points;
                table[player].played += 1;
            }
        }
        for (pairing, outcome) in ended() {
            let whole = (outcome.points[0] + outcome.points[1]).as_f64();
            for (player, points) in pairing.players().zip(outcome.points) {
                let Some(opponent) = pairing.opponent_of(player) else { continue };
                let (theirs, own) = (table[opponent].points, &mut table[player]);
                own.buchholz = own.buchholz.map(|sum| sum + theirs);
                own.sonneborn_berger += theirs.as_f64() * points.as_f64() / whole.max(0.5);
            }
        }
        for pairing in self.counted().filter(|_| self.plan.format == Format::Knockout) {
            for player in pairing.players() {
                let reached = pairing.round + usize::from(pairing.winner() == Some(player));
                table[player].reached = table[player].reached.max(reached);
            }
        }
        table.retain(|standing| self.entrants[standing.player].has_place);
        let hundredths = |standing: &Standing| (standing.sonneborn_berger * 100.0).round();
        table.iter_mut().for_each(|own| own.sonneborn_berger = hundredths(own) / 100.0);
        if self.stage != Stage::Waiting {
            table.sort_by_key(|own| {
                let merit = (own.reached, own.points, own.buchholz, hundredths(own) as u64);
                let is_removed = self.entrants[own.player].attendance == Attendance::Removed;
                (is_removed, Reverse(merit), self.lot(own.player))
            });
        }
        table
    }
}
