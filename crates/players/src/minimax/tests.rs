use core::cell::Cell;
use core::sync::atomic::AtomicBool;

use connect4_rules::{Column, Evaluation, Host, Outcome, Outlook, Rules, Seat};

use super::evaluation::{LUCKY_THREAT, STACKED_THREAT, THREAT, WIN, WINDOW};
use super::state::MAX_EXTENSION;
use super::*;

fn position(moves: &str) -> Game {
    let columns = moves.bytes().filter_map(|digit| Column::from_number((digit - b'0').into()));
    Game::from_moves(Rules::STANDARD, columns).unwrap()
}

fn rules(columns: usize, rows: usize, connect: usize, seats: usize) -> Rules {
    Rules::new(columns, rows, connect).unwrap().with_seats(seats).unwrap()
}

/// Up to `plies` random moves that block where they must, and stop short of a win.
fn random_position(rules: Rules, plies: usize, rng: &mut Rng) -> Game {
    let mut game = Game::new(rules);
    for _ in 0..plies {
        game.play(rng.pick(urgent_columns(&game)).unwrap()).unwrap();
        if game.is_over() {
            game.undo();
            game.undo();
        }
    }
    game
}

/// The evaluation, from a scan of every window of the grid.
fn plain_guess(game: &Game, root: Seat) -> i32 {
    let rules = game.rules();
    let (columns, rows, length) = (rules.columns(), rules.rows(), rules.connect());
    let disc = |(column, row)| game.board().disc(Column::from_index(column).unwrap(), row);
    let mut worths = [0; Rules::MAX_SEATS];
    let mut threats = std::collections::BTreeSet::new();
    for (start, (across, up)) in
        (0..rules.cells()).flat_map(|start| connect4_rules::DIRECTIONS.map(|step| (start, step)))
    {
        let window = (0..length as isize).map(|steps| {
            let column = (start / rows).wrapping_add_signed(across * steps);
            (column, (start % rows).wrapping_add_signed(up * steps))
        });
        if window.clone().any(|(column, row)| column >= columns || row >= rows) {
            continue;
        }
        for seat in window.clone().filter_map(disc) {
            worths[seat.index()] += WINDOW;
            if window.clone().filter(|&cell| disc(cell) == Some(seat)).count() == length - 1 {
                threats.extend(window.clone().find(|&cell| disc(cell).is_none()).zip(Some(seat)));
            }
        }
    }
    for &((column, row), seat) in &threats {
        let has = |row, seat| threats.contains(&((column, row), seat));
        if row > 0 && !has(row - 1, seat) && rules.all_seats().any(|other| has(row - 1, other)) {
            continue;
        }
        let is_lucky = ((columns - 1) * rows + row) % rules.seats() == seat.index();
        worths[seat.index()] += THREAT
            + LUCKY_THREAT * i32::from(is_lucky)
            + STACKED_THREAT * i32::from(has(row + 1, seat));
    }
    let own = worths[root.index()];
    own - (worths.iter().sum::<i32>() - own) / (rules.seats() as i32 - 1)
}

/// Minimax without pruning, tables or bitboards.
fn plain_value(game: &mut Game, root: Seat, ply: u32, depth: u32) -> i32 {
    match game.outcome() {
        Some(Outcome::Win(seat)) if seat == root => return WIN - ply as i32,
        Some(Outcome::Win(_)) => return ply as i32 - WIN,
        Some(Outcome::Draw) => return 0,
        None => {}
    }
    let can_win = |seat| !game.winning_columns(seat).is_empty();
    let is_forced = can_win(game.to_move())
        || ply < depth + MAX_EXTENSION && game.rules().all_seats().any(can_win);
    if ply >= depth && !is_forced {
        return plain_guess(game, root);
    }
    let maximises = game.to_move() == root;
    let values = urgent_columns(game).iter().map(|column| {
        game.play(column).unwrap();
        let value = plain_value(game, root, ply + 1, depth);
        game.undo();
        value
    });
    if maximises { values.max() } else { values.min() }.unwrap()
}

fn plain_column_value(game: &Game, column: Column, depth: u32) -> i32 {
    plain_value(&mut game.after(column).unwrap(), game.to_move(), 1, depth)
}

fn assert_describes(evaluation: Evaluation, value: i32, game: &Game) {
    let expected = match evaluation {
        Evaluation::Estimate(estimate) => estimate,
        Evaluation::Proven(Outlook::Win(moves)) => WIN + 1 - 2 * moves as i32,
        Evaluation::Proven(Outlook::Loss(moves)) => 2 * moves as i32 - WIN,
        Evaluation::Proven(Outlook::Draw) => 0,
        _ => unreachable!(),
    };
    assert_eq!(expected, value, "{evaluation:?} in {game:?}");
}

#[test]
fn agrees_with_plain_minimax_on_every_kind_of_board() {
    let mut rng = Rng::new(1);
    for (rules, depth, cases) in [
        (Rules::STANDARD, 4, 25),
        (rules(4, 5, 4, 2), 7, 15),
        (rules(5, 4, 3, 2), 5, 15),
        (rules(8, 7, 5, 2), 3, 8),
        (rules(8, 15, 4, 2), 3, 6),
        (rules(5, 26, 4, 2), 4, 10),
        (rules(26, 26, 4, 2), 1, 6),
        (rules(7, 6, 4, 3), 4, 10),
        (rules(5, 26, 3, 4), 4, 10),
        (rules(4, 4, 2, 9), 4, 10),
    ] {
        for _ in 0..cases {
            let game = random_position(rules, rng.below(rules.cells()), &mut rng);
            let ranked = Minimax::new().with_depth(depth).choose(&game, &Budget::new()).unwrap();
            let values: Vec<i32> = ranked.ranking()[..urgent_columns(&game).len()]
                .iter()
                .map(|&column| plain_column_value(&game, column, ranked.depth().unwrap()))
                .collect();
            assert!(values.is_sorted_by(|a, b| a >= b), "{values:?} in {game:?}");
            assert_eq!(ranked.ranking().len(), game.legal_columns().len());
            assert_describes(ranked.evaluation().unwrap(), values[0], &game);

            let mut search = Minimax::new().with_depth(depth).start(&game);
            while !search.advance(1000) {}
            let sliced = search.decision().unwrap();
            assert_eq!(sliced.evaluation(), ranked.evaluation(), "{game:?}");
            let value = plain_column_value(&game, sliced.column(), sliced.depth().unwrap());
            assert_eq!(value, values[0], "{game:?}");
        }
    }
}

#[test]
fn the_line_leads_to_the_position_that_was_judged() {
    let mut rng = Rng::new(2);
    let mut checked = 0;
    for plies in 0..30 {
        let mut game = random_position(Rules::STANDARD, plies, &mut rng);
        let (root, decision) = (game.to_move(), Minimax::new().choose(&game, &Budget::new()));
        let decision = decision.unwrap();
        assert_eq!(decision.line()[0], decision.column());
        for &column in decision.line() {
            game.play(column).unwrap();
        }
        if let Some(Evaluation::Estimate(estimate)) = decision.evaluation() {
            assert_eq!(plain_guess(&game, root), estimate, "{game:?}");
            checked += 1;
        }
    }
    assert!(checked >= 10);
}

#[test]
fn slicing_changes_nothing() {
    let decisions = [1, 7, u32::MAX].map(|slice| {
        let mut search = Minimax::new().start(&position("4453"));
        while !search.advance(slice) {}
        search.decision().unwrap()
    });
    assert_eq!(decisions[0].depth(), Some(8));
    assert!(decisions.iter().all(|decision| *decision == decisions[0]));
}

#[test]
fn wins_and_blocks_whatever_its_budget_and_randomness() {
    let stop = AtomicBool::new(true);
    for budget in [Budget::new(), Budget::new().with_nodes(0), Budget::new().with_host(&stop)] {
        for mut player in [Minimax::new(), Minimax::new().with_randomness(1.0)] {
            let mut play = |moves| player.choose(&position(moves), &budget).unwrap().column();
            assert_eq!(play("12121").number(), 1);
            assert!([2, 6].contains(&play("445533").number()));
            assert!([2, 6].contains(&play("44553").number()), "blocks though it is lost");
        }
    }
}

#[test]
fn randomness_replaces_its_share_of_the_moves() {
    let mut player = Minimax::new().with_depth(1).with_randomness(0.25);
    let decisions = (0..2000).map(|_| player.choose(&Game::default(), &Budget::new()).unwrap());
    let unsearched = decisions.filter(|decision| decision.depth().is_none()).count();
    assert!((430..570).contains(&unsearched), "{unsearched}");
}

#[test]
fn a_budget_replaces_the_players_own_limits() {
    let mut player = Minimax::new().with_depth(2);
    let mut choose = |budget| player.choose(&Game::default(), &budget).unwrap();
    assert_eq!(choose(Budget::new()).depth(), Some(2));
    assert_eq!(choose(Budget::new().with_depth(5)).depth(), Some(5));
    assert_eq!(choose(Budget::new().with_nodes(5000)).nodes(), Some(5000));
}

#[test]
fn stops_by_the_hosts_clock() {
    struct Ticking(Cell<Duration>);
    impl Host for Ticking {
        fn now(&self) -> Duration {
            self.0.replace(self.0.get() + Duration::from_millis(1))
        }
    }
    let host = Ticking(Cell::default());
    let mut player = Minimax::new().with_time(Duration::from_millis(400));
    let decision = player.choose(&Game::default(), &Budget::new().with_host(&host)).unwrap();
    assert_eq!(decision.nodes(), Some(400 * NODES_PER_POLL));
    assert!(decision.depth() > Some(DEFAULT_DEPTH));
}

#[test]
fn the_default_gives_up_depth_where_the_tree_is_too_wide() {
    for rules in [rules(26, 26, 4, 2), rules(26, 26, 4, 9)] {
        let decision = Minimax::new().choose(&Game::new(rules), &Budget::new()).unwrap();
        assert_eq!(decision.nodes(), Some(QUICK_NODES));
        assert!(decision.depth() >= Some(3));
    }
}

#[test]
fn proves_the_draw_on_four_by_four() {
    let decision =
        Minimax::new().with_depth(99).choose(&Game::new(rules(4, 4, 4, 2)), &Budget::new());
    assert_eq!(decision.unwrap().evaluation(), Some(Evaluation::Proven(Outlook::Draw)));
}

#[test]
fn a_finished_game_has_no_move() {
    for game in [position("1212121"), {
        let rules = rules(2, 1, 2, 2);
        Game::from_moves(rules, rules.all_columns()).unwrap()
    }] {
        assert!(Minimax::new().with_randomness(1.0).choose(&game, &Budget::new()).is_err());
    }
}
