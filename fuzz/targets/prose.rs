//! What a language model replies. A number is found only if it is there, and a last word decides.

#![no_main]

#[path = "../../crates/python/src/reply.rs"]
mod reply;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(number) = reply::column_number(text) {
        let is_spelled = (1..=10).contains(&number);
        assert!(is_spelled || text.contains(&number.unsigned_abs().to_string()));
    }
    assert_eq!(reply::column_number(&format!("{text}</think>Answer: 5")), Some(5));
});
