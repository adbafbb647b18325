//! Favours a move that leads into what is already proved.
//!
//! The table rarely has the position after a move, but often those after some of the replies,
//! which were reached in another order. Each of them is a part of the move's proof that is free.

use connect4_rules::Node;
use connect4_rules::bitboard::{Geometry, Word};

use super::negamax::child_slot;
use crate::children::{Children, columns_of};
use crate::guide::forecast::Forecast;
use crate::table::Table;

/// The merit for each reply that is proved to fail, and for one that is proved to work.
const PROVED_REPLY: i32 = 300;
const REFUTATION: i32 = -5000;
/// A move that is further behind the best is not looked at.
const REACH: i32 = 1000;
const LEAST_COST: f32 = 4.5;
/// Where every move will fail, their order hardly matters.
const LEAST_ODDS: f32 = -1.0;

#[cfg_attr(optimized, inline(always))]
pub fn is_worth_rating(forecast: Forecast) -> bool {
    forecast.cost > LEAST_COST && forecast.odds > LEAST_ODDS
}

/// Adds to the merit of the children in `columns`. `table` is that of their own children.
#[inline(never)]
pub fn rate<G: Geometry>(
    geometry: G,
    table: Table<'_>,
    node: &Node<G::Word>,
    beta: i32,
    children: &mut Children<G::Word>,
    columns: u32,
) {
    let close = children.near_the_best(columns, REACH) & !children.forcing;
    let replies = |child: Node<G::Word>| {
        child.safe.singles().map(move |cell| child_slot(geometry, table, &child, cell))
    };
    for column in columns_of(close) {
        replies(children.node(node, column)).for_each(|slot| slot.prefetch());
    }
    for column in columns_of(close) {
        let merits = replies(children.node(node, column)).map(|slot| match slot.bounds() {
            known if known.lower >= beta => PROVED_REPLY,
            known if known.upper < beta => REFUTATION,
            _ => 0,
        });
        children.merit[column] += merits.sum::<i32>();
    }
}
