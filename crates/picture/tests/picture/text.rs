use std::collections::BTreeMap;

use connect4_engine::Rules;
use connect4_engine::notation::parse_position;
use connect4_picture::{Picture, emoji};

use crate::{cells, games, standard};

/// The fill of the topmost large circle in each cell.
fn filled(svg: &str, rows: usize) -> BTreeMap<[usize; 2], u32> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let disc = |node: roxmltree::Node<'_, '_>| {
        let length = |name| node.attribute(name)?.parse::<f32>().ok();
        length("r").filter(|&radius| radius > 35.0)?;
        let place = [length("cx")? as usize / 100 + 1, rows - length("cy")? as usize / 100];
        Some((place, u32::from_str_radix(node.attribute("fill")?.strip_prefix('#')?, 16).ok()?))
    };
    document.descendants().filter_map(disc).collect()
}

#[test]
fn an_svg_has_every_disc_on_any_board() {
    for game in games(500) {
        assert_eq!(filled(&Picture::of(&game).svg(), game.rules().rows()), cells(&game).collect());
    }
}

#[test]
fn an_svg_has_a_size_and_says_what_it_shows() {
    let svg = Picture::of(&standard("4453")).with_cell(40).svg();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let root = document.root_element();
    assert!(root.has_tag_name(("http://www.w3.org/2000/svg", "svg")));
    assert_eq!(
        ["width", "height", "aria-label"].map(|name| root.attribute(name).unwrap()),
        ["290", "270", "Connect Four after the moves 4453"]
    );
}

#[test]
fn the_layers_add_a_disc_at_a_time() {
    let layers = Picture::of(&standard("445")).svg_layers();
    assert_eq!(filled(&layers.board, 6), cells(&standard("start")).collect());
    let discs: Vec<_> = layers.discs.iter().flat_map(|layer| filled(layer, 6)).collect();
    assert_eq!(discs, [([4, 1], 0xea3634), ([4, 2], 0xffcb21), ([5, 1], 0xea3634)]);
}

#[test]
fn emoji_show_the_winning_line_as_squares() {
    let game =
        parse_position("1,2,11,1,3,11,1", Rules::new(11, 3, 3).unwrap().with_seats(3).unwrap());
    let expected = "🟥⚪⚪⚪⚪⚪⚪⚪⚪⚪⚪\n🟥⚪⚪⚪⚪⚪⚪⚪⚪⚪🟢\n🟥🟡🟡⚪⚪⚪⚪⚪⚪⚪🟢\n1️⃣2️⃣3️⃣4️⃣5️⃣6️⃣7️⃣8️⃣9️⃣0️⃣1️⃣";
    assert_eq!(emoji(&game.unwrap()), expected);
}
