//! What a teacher gives `class`: a course site's names, gradebook and lists, the settings and a formula.

#![no_main]

use connect4_class::{Formula, Settings, parsers};

libfuzzer_sys::fuzz_target!(|text: &str| {
    parsers::file_name(text);
    parsers::gradebook(text);
    parsers::lists(text);
    let _ = Settings::parse(text, "absent".as_ref());
    if let Ok(formula) = text.parse::<Formula>() {
        let mark = formula.mark([0.8, 0.6, 0.5, 900.0, 0.0, 1.0, 950.0]);
        assert!(mark.is_none_or(|mark| (0.0..=100.0).contains(&mark)));
    }
});
