//! A dry run of a node's proof, to see which move has the smallest.
//!
//! It goes where the search would go: into the likeliest move, and into the others as far as that
//! one may fail. But it stops wherever the guide expects less than a given cost, the *grain*, and
//! takes the guide's forecast for the rest. Costs then add up where every move must be refuted, so
//! errors even out, and what the table has proved is free. Each pass has a finer grain.

use connect4_net::forward::{Judgement, LOGIT};
use connect4_rules::Node;
use connect4_rules::bitboard::Geometry;

use super::forecast::Forecast;
use super::moves::{Move, Moves, Open};
use super::notes::{Note, UNREHEARSED};
use super::sequel::Sequel;
use super::{Guide, rough};
use crate::children::columns_of;
use crate::lanes::{ByColumn, MAX_COLUMNS};
use crate::search::{SMALL_TABLE_HORIZON, canonical};
use crate::table::{Table, fingerprint};

/// A node is rehearsed from this cost on, with so many nodes. They grow with this power of the cost.
pub const LEAST_COST: f32 = 7.0;
const LEAST_NODES: f32 = 5.0;
const GROWTH: f32 = 0.97;
/// The nodes shrink with this power of the lead that the best move has.
const CONTENT: f32 = 0.7;
/// How far the cost that the passes find replaces the one that they started with.
const TRUST: f32 = 0.3;
/// A pass is given up at this many times the nodes that the choice is worth.
const OVERRUN: f32 = 4.0;
const GRAIN_STEP: f32 = 0.5;
const FINEST_GRAIN: f32 = 2.5;
/// While one of the guide's favourites has these odds, a node's other moves are left out.
const SAFE_ODDS: f32 = 1.0;
/// A favourite's rank is at most this far below the best.
const FAVOURITE_DOUBT: i32 = 5 * LOGIT / 2;

pub struct Rehearsal<'a, G: Geometry> {
    pub geometry: G,
    pub columns: &'a ByColumn<G::Word>,
    pub guide: &'a Guide,
    pub proved: Table<'a>,
    /// Given the nodes so far, says whether to stop.
    pub must_stop: &'a mut dyn FnMut(u64) -> bool,
    pub nodes: u64,
}

impl<'a, G: Geometry> Rehearsal<'a, G> {
    /// Compares the moves in `columns` for as long as that is worth it. The search has `spent` nodes
    /// on the node so far, which may show that more is at stake than the guide thinks.
    pub fn compare(
        &mut self,
        node: &Node<G::Word>,
        beta: i32,
        columns: u32,
        spent: u64,
    ) -> Moves<'a, G::Word> {
        let mut moves = Moves::new();
        self.add(&mut moves, node, beta, columns);
        let first = moves.forecast().cost;
        let mut grain = first;
        loop {
            let cost = moves.forecast().cost;
            let stake = (first + TRUST * (cost - first)).max(rough::ln(spent as f32 + 1.0) - 0.5);
            let size = GROWTH * (stake - LEAST_COST) - CONTENT * moves.lead().min(40.0);
            let worth = LEAST_NODES * rough::exp(size);
            grain = grain.min(cost) - GRAIN_STEP;
            if self.nodes as f32 >= worth
                || grain < FINEST_GRAIN
                || self.refine(&mut moves, grain, (OVERRUN * worth) as u64 + 50).is_none()
            {
                return moves;
            }
        }
    }

    /// Rehearses each move that the search would spend more than `grain` on, unless it is stopped.
    fn refine(&mut self, moves: &mut Moves<'a, G::Word>, grain: f32, limit: u64) -> Option<()> {
        while let Some((index, grain)) = moves.most_pressing(grain) {
            let next = &mut moves.all[index];
            let open = next.open.as_mut()?;
            let forecast = self.rehearse(open, grain, limit)?;
            open.grain = grain;
            open.place.write(Note { forecast, grain, favourites: open.favourites });
            next.expect(forecast);
            moves.sort();
        }
        Some(())
    }

    fn rehearse(&mut self, open: &Open<'a, G::Word>, grain: f32, limit: u64) -> Option<Forecast> {
        if self.nodes >= limit || (self.must_stop)(self.nodes) {
            return None;
        }
        let (node, mut moves) = (&open.node, Moves::new());
        let is_safe =
            |moves: &Moves<'_, _>| moves.iter().any(|each| each.forecast.odds > SAFE_ODDS);
        let safe = self.safe_columns(node);
        let favourites = open.favourites.iter().fold(0, |set, column| set | 1 << column) & safe;
        self.add(&mut moves, node, open.beta, favourites);
        if is_safe(&moves) {
            self.refine(&mut moves, grain, limit)?;
        }
        if !is_safe(&moves) {
            self.add(&mut moves, node, open.beta, safe ^ favourites);
            self.refine(&mut moves, grain, limit)?;
        }
        Some(moves.forecast())
    }

    fn safe_columns(&self, node: &Node<G::Word>) -> u32 {
        self.guide.shape.columns_of(node.safe.into())
    }

    /// Adds the moves in `columns`, each with the best forecast that is at hand.
    fn add(
        &mut self,
        moves: &mut Moves<'a, G::Word>,
        node: &Node<G::Word>,
        beta: i32,
        columns: u32,
    ) {
        let old = moves.all.len();
        // All places are asked for before any is read, so that they arrive together.
        for column in columns_of(columns) {
            moves.all.push(self.play(node, beta, column));
        }
        for next in &mut moves.all[old..] {
            let Some(open) = &mut next.open else { continue };
            if let Some(value) = open.slot.and_then(|slot| slot.bounds().deciding(open.beta)) {
                let forecast = Forecast::known(value >= open.beta);
                next.expect(forecast);
                next.open = None;
            } else {
                let Note { forecast, grain, favourites } = self.note(open);
                (open.grain, open.favourites) = (grain, favourites);
                next.expect(forecast);
            }
        }
        moves.sort();
    }

    #[cfg_attr(optimized, inline(always))]
    fn play(&self, node: &Node<G::Word>, beta: i32, column: usize) -> Move<'a, G::Word> {
        let geometry = self.geometry;
        match Sequel::of(geometry, node, node.safe & self.columns.get(column), beta) {
            Sequel::Decided(reaches) => {
                let forecast = Forecast::known(reaches);
                Move { column, forecast, merit: forecast.merit(), open: None }
            }
            Sequel::Open { node, beta, is_own } => {
                let key = canonical(geometry, node.key(), node.empty);
                let is_shared = node.horizon(beta) > SMALL_TABLE_HORIZON;
                let slot = is_shared.then(|| self.proved.slot(geometry, key));
                slot.inspect(|slot| slot.prefetch());
                let hash = fingerprint(fingerprint(key).rotate_left(29) ^ beta as u64);
                let (place, grain) = (self.guide.notes.place(hash), UNREHEARSED);
                let open = Open { node, beta, is_own, slot, place, grain, favourites: [0; _] };
                Move { column, forecast: Forecast::default(), merit: 0.0, open: Some(open) }
            }
        }
    }

    fn note(&mut self, open: &Open<'a, G::Word>) -> Note {
        self.nodes += 1;
        open.place.read().unwrap_or_else(|| {
            let judgement = self.guide.judge(&open.node, open.beta);
            let favourites = favourites(&judgement, self.safe_columns(&open.node));
            let note = Note { forecast: Forecast::of(&judgement), grain: UNREHEARSED, favourites };
            open.place.write(note);
            note
        })
    }
}

fn favourites(judgement: &Judgement, columns: u32) -> [u8; 3] {
    let mut best = [i32::MIN; 3];
    for column in columns_of(columns) {
        let mut ranked = judgement.ranks[column] << MAX_COLUMNS.ilog2() | column as i32;
        for other in &mut best {
            (*other, ranked) = (ranked.max(*other), ranked.min(*other));
        }
    }
    let least = best[0].saturating_sub(FAVOURITE_DOUBT << MAX_COLUMNS.ilog2());
    best.map(|ranked| (if ranked >= least { ranked } else { best[0] } as usize % MAX_COLUMNS) as u8)
}
