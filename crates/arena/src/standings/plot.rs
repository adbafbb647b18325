//! The page's plot of the ratings.

use maud::{Markup, html};

use super::{Standing, Standings};
use crate::text::printable;

const ROW_HEIGHT: usize = 40;
const LABEL: &str = "Elo ratings with their 95% intervals, as in the table below";

impl Standings {
    /// A dot for each rating on a line for its interval.
    pub(super) fn plot(&self) -> Markup {
        let players: Vec<_> = self.ranked().into_iter().filter(|own| own.games > 0).collect();
        let axis = Axis::spanning(&players);
        let bottom = ROW_HEIGHT * players.len() + 8;
        html! {
            svg role="img" aria-label=(LABEL) width="100%" height=(bottom + 28) {
                @for tick in axis.ticks() {
                    @let x = axis.place(tick);
                    line.grid x1=(x) x2=(x) y2=(bottom) {}
                    text.tick x=(x) y=(bottom + 18) { (tick) }
                }
                @for (row, player) in players.iter().enumerate() {
                    @let (from, to) = interval(player);
                    @let (x, y) = (axis.place(player.elo), ROW_HEIGHT * row + 30);
                    @let anchor = if axis.share(player.elo) < 0.5 { "start" } else { "end" };
                    line.interval x1=(axis.place(from)) x2=(axis.place(to)) y1=(y) y2=(y) {}
                    circle.rating cx=(x) cy=(y) r="5" {}
                    text x=(x) y=(y - 11) text-anchor=(anchor) { (printable(&player.name)) }
                }
            }
        }
    }
}

fn interval(player: &Standing) -> (f64, f64) {
    let error = player.elo_error.unwrap_or(0.0);
    (player.elo - error, player.elo + error)
}

/// A scale of Elo that runs from `first` to `last` steps of a round size.
struct Axis {
    step: f64,
    first: f64,
    last: f64,
}

impl Axis {
    fn spanning(players: &[&Standing]) -> Self {
        let (low, high) = (players.iter().map(|own| interval(own)))
            .fold((-10.0, 10.0), |(low, high), (from, to)| (from.min(low), to.max(high)));
        let mut steps = (0..9).flat_map(|power| [1.0, 2.0, 5.0].map(|own| own * 10f64.powi(power)));
        let step = steps.find(|step| (high - low) / step <= 7.0).unwrap_or(high - low);
        Self { step, first: (low / step).floor(), last: (high / step).ceil() }
    }

    fn ticks(&self) -> impl Iterator<Item = f64> {
        (self.first as i64..=self.last as i64).map(|tick| tick as f64 * self.step)
    }

    /// How far along the axis `elo` lies, from 0 to 1.
    fn share(&self, elo: f64) -> f64 {
        (elo / self.step - self.first) / (self.last - self.first)
    }

    /// Places are in percent, so that the plot fits any screen without scaling its text.
    fn place(&self, elo: f64) -> String {
        format!("{:.2}%", 5.0 + 90.0 * self.share(elo))
    }
}
