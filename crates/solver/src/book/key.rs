//! A position as a short number: for each column from the left, `10` or `11` for each disc of the
//! first or second player from the bottom, then `0`. A position and its mirror image share the
//! smaller of their two numbers.

use std::collections::HashSet;

use connect4_rules::{Column, Game, Rules, Seat};

/// The length of the keys of positions with `plies` discs.
pub fn bits(rules: Rules, plies: usize) -> usize {
    rules.columns() + 2 * plies
}

pub fn key(game: &Game) -> u128 {
    let append = |key: u128, column: Column| {
        let discs = (0..).map_while(|row| game.board().disc(column, row));
        discs.fold(key, |key, seat| key << 2 | 2 | seat.index() as u128) << 1
    };
    let columns = || game.rules().all_columns();
    columns().fold(0, append).min(columns().rev().fold(0, append))
}

/// An unfinished game that reaches the position of `key`, if there is one.
pub fn game(rules: Rules, key: u128) -> Option<Game> {
    let stacks = (0..=rules.cells())
        .take_while(|&plies| bits(rules, plies) <= 128)
        .find_map(|plies| stacks(rules, plies, key))?;
    reaching(rules, &stacks)
}

/// An unfinished game after which the columns hold `stacks`, if there is one.
pub fn reaching(rules: Rules, stacks: &[Vec<Seat>]) -> Option<Game> {
    let mut game = Game::new(rules);
    replay(&mut game, stacks, &mut HashSet::new()).then_some(game)
}

/// Each column's discs, if `key` reads as a position with exactly `plies` of them.
fn stacks(rules: Rules, plies: usize, key: u128) -> Option<Vec<Vec<Seat>>> {
    let length = bits(rules, plies);
    if (u128::BITS - key.leading_zeros()) as usize > length {
        return None;
    }
    let mut bits = (0..length).rev().map(|bit| key >> bit & 1);
    let mut stacks = vec![Vec::new(); rules.columns()];
    for stack in &mut stacks {
        while bits.next()? == 1 {
            stack.push(rules.mover_at(bits.next()? as usize));
        }
    }
    bits.next().is_none().then_some(stacks)
}

/// Plays on until the columns hold `stacks`, backing out of orders that lead nowhere.
fn replay(game: &mut Game, stacks: &[Vec<Seat>], dead_ends: &mut HashSet<Vec<usize>>) -> bool {
    let heights: Vec<usize> =
        game.rules().all_columns().map(|column| game.board().height(column)).collect();
    if stacks.iter().map(Vec::len).eq(heights.iter().copied()) {
        return !game.is_over();
    }
    if dead_ends.contains(&heights) {
        return false;
    }
    for column in game.rules().all_columns() {
        if stacks[column.index()].get(heights[column.index()]) == Some(&game.to_move())
            && game.play(column).is_ok()
        {
            if replay(game, stacks, dead_ends) {
                return true;
            }
            game.undo();
        }
    }
    dead_ends.insert(heights);
    false
}
