//! Zip and tar archives, which write nothing outside their folder and no more than is allowed.

#![no_main]

use std::fs;
use std::path::Path;
use std::sync::atomic::AtomicBool;

use connect4_class::{Allowance, unpack};

const BYTES: u64 = 1 << 16;
/// The allowance has room for more folders than this, so that the limit on depth is what holds.
const DEEPEST: usize = 32;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    for name in ["in.zip", "in.tar", "in.tar.gz"] {
        let desk = tempfile::tempdir().unwrap();
        let (archive, folder) = (desk.path().join(name), desk.path().join("a/b/out"));
        fs::write(&archive, data).unwrap();
        fs::create_dir_all(&folder).unwrap();
        let _ = unpack(&archive, &folder, &mut Allowance::of(BYTES, 40), &AtomicBool::new(false));
        assert!(bytes_in(&folder, 0) <= BYTES);
        let entries = |place: &str| desk.path().join(place).read_dir().unwrap().count();
        assert_eq!(["", "a", "a/b"].map(entries), [2, 1, 1]);
    }
});

fn bytes_in(path: &Path, depth: usize) -> u64 {
    assert!(!path.is_symlink() && depth <= DEEPEST + 1);
    match path.read_dir() {
        Ok(entries) => entries.map(|entry| bytes_in(&entry.unwrap().path(), depth + 1)).sum(),
        Err(_) => path.metadata().map_or(0, |file| file.len()),
    }
}
