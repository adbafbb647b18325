//! Each form of a position against `Game`, which the engine's tests check against a scan.

use super::{Bitboard, Grid, Position};
use crate::bitboard::{AnySize, Geometry, Layout, Standard, Word};
use crate::{Column, ColumnSet, DIRECTIONS, Game, Node, Outcome, Rng, Rules, Seat};

/// The rows of `column`, a bit each, in which a scan finds a threat of `seat`'s.
fn scan_threats(game: &Game, seat: Seat, column: Column) -> u128 {
    let owned = |x: isize, y: isize| {
        Column::from_index(x as usize)
            .is_some_and(|column| game.board().disc(column, y as usize) == Some(seat))
    };
    let is_threat = |&row: &usize| {
        let (x, y) = (column.index() as isize, row as isize);
        let run = |dx, dy| (1..).take_while(|n| owned(x + n * dx, y + n * dy)).count();
        DIRECTIONS.iter().any(|&(dx, dy)| run(dx, dy) + 1 + run(-dx, -dy) >= game.rules().connect())
    };
    (game.board().height(column)..game.rules().rows()).filter(is_threat).map(|row| 1 << row).sum()
}

/// The moves after which the rules give the next player no win, unless the mover has one.
fn safe_by_the_rules(game: &Game) -> Option<ColumnSet> {
    let is_safe = |&column: &Column| {
        let next = game.after(column).unwrap();
        next.winning_columns(next.to_move()).is_empty()
    };
    let safe = game.legal_columns().iter().filter(is_safe);
    game.winning_columns(game.to_move()).is_empty().then(|| safe.collect())
}

fn check_random_game(mut position: impl Position, rng: &mut Rng) -> Game {
    let rules = position.rules();
    let mut game = Game::new(rules);
    while let Some(column) = rng.pick(game.legal_columns()) {
        let undo = position.play(rng.pick(game.legal_columns()).unwrap());
        position.undo(undo);
        assert_eq!(position.open_columns(), game.legal_columns(), "{game:?}");
        assert!(safe_by_the_rules(&game).is_none_or(|safe| safe == position.safe_columns()));
        for seat in rules.all_seats() {
            assert_eq!(position.winning_columns(seat), game.winning_columns(seat), "{game:?}");
            for column in rules.all_columns() {
                let rows = position.threats(seat, column).into() % (1 << rules.rows());
                assert_eq!(rows, scan_threats(&game, seat, column), "{game:?}");
            }
        }
        position.play(column);
        game.play(column).unwrap();
        assert_eq!((position.outcome(), position.to_move()), (game.outcome(), game.to_move()));
    }
    let owner = |(column, row)| game.board().disc(Column::at(column), row);
    let discs = |seat| position.discs(seat).filter(|&cell| owner(cell) == Some(seat)).count();
    assert_eq!(rules.all_seats().map(discs).sum::<usize>(), game.ply());
    game
}

fn check_bitboards<G: Geometry>(geometry: G, rules: Rules, rng: &mut Rng) {
    check_random_game(Bitboard::<G, 9, 9>::new(geometry, rules), rng);
    let mut game = check_random_game(Bitboard::<G, 9>::new(geometry, rules), rng);
    let columns = |cells: G::Word| cells.singles().map(|cell| geometry.column_of(cell)).collect();
    while rules.seats() == 2 && game.undo().is_some() {
        let node = Node::of(geometry, &game);
        assert_eq!(game.winning_columns(game.to_move()), columns(node.wins(geometry)));
        assert!(safe_by_the_rules(&game).is_none_or(|safe| safe == columns(node.safe)));
        let mirrored = game.moves().iter().map(|own| Column::at(rules.columns() - own.number()));
        let mirrored = Node::of(geometry, &Game::from_moves(rules, mirrored).unwrap());
        assert_eq!(geometry.mirror(node.key()), mirrored.key());
    }
}

#[test]
fn every_board_agrees_with_a_scan_of_the_grid() {
    let mut rng = Rng::new(1);
    for (columns, rows) in (1..=26).flat_map(|columns| (1..=26).map(move |rows| (columns, rows))) {
        let longest = usize::max(columns, rows);
        for connect in [1, 2, 3, 4, 5, 1 + rng.below(longest), longest] {
            let Ok(rules) = Rules::new(columns, rows, connect) else { continue };
            let rules = rules.with_seats(2 + rng.below(4) / 3 * rng.below(8)).unwrap();
            let bits = columns * (rows + 1);
            match Layout::of(rules) {
                Some(Layout::Standard(geometry)) => {
                    (0..200).for_each(|_| check_bitboards(geometry, rules, &mut rng))
                }
                Some(Layout::Narrow(geometry)) => check_bitboards(geometry, rules, &mut rng),
                Some(Layout::Wide(geometry)) => check_bitboards(geometry, rules, &mut rng),
                None => assert!(bits > 128),
            }
            if bits <= 160 || connect <= 4 {
                check_random_game(Grid::<0>::new(rules), &mut rng);
                check_random_game(Grid::<9>::new(rules), &mut rng);
            }
            assert_eq!(AnySize::<u64>::new(rules).is_some(), bits <= 64);
        }
    }
}

#[test]
fn playouts_are_uniform() {
    fn first_seat_share(empty: impl Position) -> f64 {
        let (position, mut rng) =
            (empty.after(&[3, 3, 3, 3, 3, 3, 2, 2].map(Column::at)), Rng::new(3));
        let outcomes = (0..40_000).map(|_| position.clone().play_out(&mut rng));
        outcomes.filter(|&outcome| outcome == Outcome::Win(Seat::FIRST)).count() as f64 / 40_000.0
    }
    let bits = first_seat_share(Bitboard::<_, 2>::new(Standard, Rules::STANDARD));
    assert!((bits - first_seat_share(Grid::<0>::new(Rules::STANDARD))).abs() < 0.01);
}
