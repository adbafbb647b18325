use std::collections::BTreeSet;

use connect4_engine::{Game, Rules, Seat};
use connect4_picture::{Format, Mark, Picture, Place};

use crate::decoded::{self, Grid, Image};
use crate::{COLOURS, cells, games, standard};

fn png(picture: &Picture<'_>) -> Image {
    decoded::png(&picture.file(Format::Png))
}

#[track_caller]
fn assert_shows(grid: &Grid<'_>, game: &Game) {
    for (place, colour) in cells(game) {
        assert_eq!(grid.disc(place), colour, "{place:?} of {} at ply {}", game.rules(), game.ply());
    }
}

fn ringed(image: &Image, game: &Game) -> Vec<[usize; 2]> {
    let grid = Grid::filling(image, game.rules());
    cells(game).map(|(place, _)| place).filter(|&place| grid.is_ringed(place)).collect()
}

#[test]
fn a_png_has_every_disc_on_any_board() {
    for game in games(500) {
        assert_shows(&Grid::filling(&png(&Picture::of(&game)), game.rules()), &game);
    }
}

#[test]
fn bare_pixels_are_the_cells_alone() {
    for game in games(500) {
        let (rules, bytes) = (game.rules(), Picture::of(&game).with_cell(30).rgb());
        let (width, height) = (30 * rules.columns(), 30 * rules.rows());
        assert_eq!(bytes.len(), 3 * width * height);
        let image = Image { width, height, pixels: bytes.chunks(3).map(decoded::colour).collect() };
        assert_shows(
            &Grid { image: &image, rows: rules.rows(), corner: [0.0; 2], cell: 30.0 },
            &game,
        );
    }
}

#[test]
fn a_card_holds_any_board_and_is_small_enough_for_every_chat() {
    for game in games(usize::MAX) {
        let file = Picture::of(&game).card();
        let (image, rules) = (decoded::png(&file), game.rules());
        assert_eq!((image.width, image.height), (1200, 630));
        assert!(file.len() < 300_000, "{} bytes", file.len());
        let board = (0..image.pixels.len()).filter(|&at| image.pixels[at] != image.pixels[0]);
        let (xs, ys): (BTreeSet<_>, BTreeSet<_>) = board.map(|at| (at % 1200, at / 1200)).unzip();
        let cell = (xs.len() as f32 / (rules.columns() as f32 + 0.25)).floor();
        let corner = [xs, ys].map(|all| *all.first().unwrap() as f32 + cell / 8.0);
        assert_shows(&Grid { image: &image, rows: rules.rows(), corner, cell }, &game);
    }
}

#[test]
fn the_last_disc_is_ringed_or_else_the_winning_ones() {
    let rings = |moves, has_order| {
        let game = standard(moves);
        ringed(&png(&Picture::of(&game).with_move_order(has_order)), &game)
    };
    assert_eq!(rings("start", true), [[0; 2]; 0]);
    assert_eq!(rings("4454", true), [[4, 3]]);
    assert_eq!(rings("4454", false), [[0; 2]; 0]);
    for has_order in [true, false] {
        assert_eq!(rings("112244553", has_order), [1, 2, 3, 4, 5].map(|column| [column, 1]));
    }
}

#[test]
fn a_line_ties_the_winning_discs_and_no_others() {
    let game = standard("12234334544");
    let image = png(&Picture::of(&game));
    let grid = Grid::filling(&image, game.rules());
    let places = cells(&game).map(|(place, _)| place);
    let tied: Vec<_> = places.filter(|&place| grid.at(place, [0.5, -0.5]) == 0xffffff).collect();
    assert_eq!(tied, [[1, 1], [2, 2], [3, 3]]);
}

#[test]
fn the_discs_of_nine_seats_differ_in_shape() {
    let rules = Rules::new(10, 2, 4).unwrap().with_seats(9).unwrap();
    let game = Game::from_moves(rules, rules.all_columns()).unwrap();
    let image = png(&Picture::of(&game).with_cell(200));
    let grid = Grid::filling(&image, rules);
    let shape = |seat: usize| -> Vec<_> {
        grid.samples([seat + 1, 1]).iter().map(|&pixel| pixel == COLOURS[seat]).collect()
    };
    for (a, b) in (0..9).flat_map(|a| (0..a).map(move |b| (a, b))) {
        let differences = shape(a).iter().zip(shape(b)).filter(|(a, b)| *a != b).count();
        assert!(differences > 50, "seats {a} and {b} differ in {differences} samples");
    }
}

#[test]
fn every_mark_and_pair_of_marks_looks_different_and_keeps_to_its_cell() {
    let game = standard("4453");
    let (red, yellow) = (Seat::FIRST, Seat::SECOND);
    let kinds = [
        Mark::Outline(red),
        Mark::Win(Some(red)),
        Mark::Win(Some(yellow)),
        Mark::Step(yellow, 2),
        Mark::Played(red),
        Mark::Best,
    ];
    let alone = [Mark::Win(None), Mark::Outline(yellow), Mark::Step(red, 2), Mark::Played(yellow)];
    let alone = alone.into_iter().chain((1..=10).chain([100]).map(|it| Mark::Step(red, it + 2)));
    let pairs = (0..kinds.len()).flat_map(|a| (0..=a).map(move |b| vec![kinds[a], kinds[b]]));
    let plain = png(&Picture::of(&game));
    let plain = Grid::filling(&plain, game.rules());
    let mut seen = BTreeSet::from([plain.samples([6, 2])]);
    for marks in pairs.chain(alone.map(|mark| vec![mark])) {
        let placed = marks.iter().map(|&mark| (mark, Place { column: 6, row: 2 }));
        let image = png(&Picture::of(&game).with_marks(placed));
        let grid = Grid::filling(&image, game.rules());
        assert!(seen.insert(grid.samples([6, 2])), "{marks:?}");
        for neighbour in [[5, 2], [7, 2], [6, 1], [6, 3]] {
            assert!(grid.samples(neighbour) == plain.samples(neighbour), "{marks:?}");
        }
    }
}

#[test]
fn a_mark_off_the_board_is_left_out() {
    let game = standard("4");
    let marks = [[0, 1], [8, 1], [1, 0], [1, 7], [usize::MAX; 2]].map(|it| (Mark::Best, it.into()));
    assert!(png(&Picture::of(&game).with_marks(marks)) == png(&Picture::of(&game)));
}

#[test]
fn a_gif_shows_each_position_in_turn_and_rests_on_the_last() {
    for game in games(60).chain([standard("start"), standard("4")]) {
        let times = decoded::gif(&Picture::of(&game).file(Format::Gif), |ply, image| {
            let then = Game::from_moves(game.rules(), game.moves()[..ply].iter().copied()).unwrap();
            assert_shows(&Grid::filling(image, game.rules()), &then);
            if then.winning_cells().next().is_none() {
                let last = then.last_cell().map(|it| [it.column().number(), it.row() + 1]);
                assert_eq!(ringed(image, &then), Vec::from_iter(last));
            }
        });
        assert_eq!(times, [vec![60; game.ply()], vec![400]].concat());
    }
}

#[test]
fn a_gif_has_its_marks_in_the_last_frame_only() {
    let game = standard("4453");
    let picture = Picture::of(&game).with_marks([(Mark::Played(Seat::FIRST), [1, 1].into())]);
    let mut marked = Vec::new();
    decoded::gif(&picture.file(Format::Gif), |_, image| {
        marked.push(Grid::filling(image, game.rules()).at([1, 1], [0.0, 0.33]) == COLOURS[0]);
    });
    assert_eq!(marked, [false, false, false, false, true]);
}

#[test]
fn the_longest_game_takes_a_minute() {
    let game = games(usize::MAX).last().unwrap();
    let times = decoded::gif(&Picture::of(&game).with_cell(1).file(Format::Gif), |_, _| {});
    assert_eq!(times.len(), 677);
    assert!(times[0] > 2 && times[..676].iter().sum::<u16>() <= 6000);
}
