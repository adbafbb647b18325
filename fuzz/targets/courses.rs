//! What a teacher gives `class`: the names of submissions, a gradebook, the settings and a formula.

#![no_main]

use connect4_class::parsers::{Gradebook, Origin};
use connect4_class::{Formula, Settings};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(origin) = Origin::of(text, false) {
        assert!(text.contains(&origin.id) && !origin.id.is_empty() && origin.own_name != "..");
    }
    for column in [None, Some("Bots")] {
        let _ = Gradebook::parse(text, column);
    }
    let _ = Settings::parse(text, "absent".as_ref());
    if let Ok(formula) = text.parse::<Formula>() {
        let mark = formula.mark([0.8, 0.6, 0.5, 900.0, 0.0, 1.0, 950.0]);
        assert!(mark.is_none_or(|mark| (0.0..=100.0).contains(&mark)));
    }
});
