//! The query of a link, as a server reads it for a preview. Every board that it names can be drawn.

#![no_main]

use connect4_picture::Picture;
use connect4_web::linked_board;

libfuzzer_sys::fuzz_target!(|query: &[u8]| {
    let parameter = |name: &str| {
        let mut pairs = url::form_urlencoded::parse(query);
        pairs.find(|(key, _)| key == name).map(|(_, value)| value.into())
    };
    if let Ok(game) = linked_board(parameter) {
        let svg = Picture::of(&game).svg();
        assert!(!svg.contains("NaN") && !svg.contains("inf"));
    }
});
