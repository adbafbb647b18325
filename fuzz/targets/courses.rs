//! What a teacher gives `class`: a course site's names, gradebook and lists, the settings, a formula and
//! a transcript.

#![no_main]

use connect4_class::{Figures, Formula, Settings, difference, parsers};

libfuzzer_sys::fuzz_target!(|text: &str| {
    parsers::file_name(text);
    parsers::gradebook(text);
    parsers::lists(text);
    let _ = Settings::parse(text, "absent".as_ref());
    if let Ok(formula) = text.parse::<Formula>() {
        let figures = Figures::from([("kept_outcome", 0.8), ("elo", 900.0), ("late", 0.0)]);
        assert!(formula.mark(&figures).ok().is_none_or(|mark| (0.0..=100.0).contains(&mark)));
    }
    let (expected, found) = text.split_once('|').unwrap_or((text, text));
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    assert_eq!(difference(expected, found).is_none(), squeezed(expected) == squeezed(found));
});
