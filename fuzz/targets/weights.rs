//! The net's weights: any bytes, and the built-in file with those bytes in it and its hash made right.

#![no_main]

use connect4_net::weights::Weights;

const BUILT_IN: &[u8] = include_bytes!("../../crates/net/src/weights.bin");
/// The kind and the version come before the hash.
const HASH_START: usize = 14;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let _ = Weights::from_bytes(data).map_err(|error| error.to_string());
    let (head, old) = (&BUILT_IN[..HASH_START], &BUILT_IN[HASH_START + 4..]);
    let kept = data.first().map_or(0, |&first| data.len() + usize::from(first % 2));
    let body = [data, old.get(kept..).unwrap_or_default()].concat();
    let sealed = [head, &crc32fast::hash(&body).to_le_bytes(), &body].concat();
    assert_eq!(Weights::from_bytes(&sealed).is_ok(), body.len() == old.len());
});
