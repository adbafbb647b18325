use std::io::Write;
use std::sync::atomic::AtomicBool;

use tar::{EntryType, Header};
use tempfile::TempDir;
use zip::write::{SimpleFileOptions, ZipWriter};

use super::*;
use crate::files::{Bundle, DEEPEST};

fn header(kind: EntryType, length: u64) -> Header {
    let mut header = Header::new_gnu();
    header.set_entry_type(kind);
    header.set_size(length);
    header.set_cksum();
    header
}

fn tar_of(members: &[(&str, usize)]) -> Vec<u8> {
    let mut tar = tar::Builder::new(Vec::new());
    for &(name, length) in members {
        let mut header = header(EntryType::Regular, length as u64);
        tar.append_data(&mut header, name, &vec![b'x'; length][..]).unwrap();
    }
    tar.into_inner().unwrap()
}

fn zip_of(members: &[(&str, usize)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(io::Cursor::new(Vec::new()));
    for &(name, length) in members {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(&vec![b'x'; length]).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// What came of these members as a zip and as a tar, and the folder with them.
fn unpacked(
    members: &[(&str, usize)],
    allowance: Allowance,
) -> [(Result<Vec<String>, String>, TempDir); 2] {
    [("in.zip", zip_of(members)), ("in.tar", tar_of(members))].map(|(name, bytes)| {
        let [desk, out] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let archive = desk.path().join(name);
        fs::write(&archive, bytes).unwrap();
        (unpack(&archive, out.path(), &mut { allowance }, &AtomicBool::new(false)), out)
    })
}

fn deep(folders: usize) -> String {
    "d/".repeat(folders) + "bot.py"
}

#[test]
fn an_endless_record_is_refused_after_its_start() {
    for kind in [EntryType::GNULongName, EntryType::GNULongLink, EntryType::XHeader] {
        let (header, mut allowance) = (header(kind, 1 << 40), Allowance::SUBMISSION);
        let (out, host) = (tempfile::tempdir().unwrap(), AtomicBool::new(false));
        let endless = header.as_bytes().chain(io::repeat(b'a'));
        let taken = take_tar(endless, &mut Target::new(out.path(), &mut allowance, &host));
        assert!(matches!(taken, Err(Trouble::Fatal(cause)) if cause.contains("limit of 1 MB")));
        assert_eq!(Allowance::SUBMISSION.tar_bytes - allowance.tar_bytes, LONGEST_RECORD);
    }
}

#[test]
fn large_members_are_not_taken_for_records() {
    let members = [(".git/pack", 3 << 20), ("weights", 3 << 20), (&*deep(DEEPEST), 1)];
    for (notes, out) in unpacked(&members, Allowance::SUBMISSION) {
        assert_eq!(notes, Ok(vec![]));
        assert_eq!(out.path().join("weights").metadata().unwrap().len(), 3 << 20);
        assert_eq!(Bundle::of(out.path()).files.len(), 2);
        assert!(Bundle::of(out.path()).spend(Allowance::SUBMISSION).is_ok());
    }
}

#[test]
fn a_path_beyond_the_limits_is_refused_before_it_is_made() {
    for (name, limit) in [
        (deep(DEEPEST + 1), "32 folders"),
        (deep(30_000), "32 folders"),
        ("n".repeat(60_000), "1024 bytes"),
    ] {
        for (refusal, out) in unpacked(&[(&name, 1)], Allowance::SUBMISSION) {
            assert!(refusal.unwrap_err().contains(limit));
            assert_eq!(out.path().read_dir().unwrap().count(), 0);
        }
    }
}

#[test]
fn folders_are_counted() {
    let members = [("a/b/c/1", 1), ("a/b/d/2", 1)];
    assert!(unpacked(&members, Allowance::of(9999, 4)).iter().all(|(notes, _)| notes.is_ok()));
    for (refusal, _) in unpacked(&members, Allowance::of(9999, 3)) {
        assert!(refusal.unwrap_err().contains("limit of 3 folders"));
    }
}

#[test]
fn in_a_class_such_a_path_costs_only_its_student() {
    let long = format!("{}/bot.py", "n".repeat(60_000));
    for inner in [deep(DEEPEST + 1), deep(30_000), long] {
        let members = [(&*format!("all/eve/{inner}"), 1), ("all/eve/a.py", 1), ("all/ann/a.py", 1)];
        for (notes, out) in unpacked(&members, Allowance::CLASS) {
            assert_eq!(notes, Ok(vec![]));
            let [ann, eve] = ["all/ann", "all/eve"]
                .map(|own| Bundle::of(&out.path().join(own)).spend(Allowance::SUBMISSION));
            assert!(ann.is_ok() && eve.unwrap_err().contains("32 folders"));
        }
    }
}

#[test]
fn a_name_that_is_taken_costs_a_note() {
    for (notes, _) in unpacked(&[("a", 1), ("a/b", 1), ("c/d", 1), ("c", 1)], Allowance::SUBMISSION)
    {
        assert_eq!(notes.unwrap().len(), 2);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error_in_the_systems_words() {
    let [desk, out] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let members = [("bot.py", 10)];
    for (name, bytes) in [("in.zip", zip_of(&members)), ("in.tar", tar_of(&members))] {
        let (archive, host) = (desk.path().join(name), AtomicBool::new(false));
        fs::write(&archive, bytes).unwrap();
        let _ = std::os::unix::fs::symlink("/dev/full", out.path().join("bot.py"));
        let taken = extract(&archive, out.path(), &mut { Allowance::SUBMISSION }, &host);
        assert!(matches!(taken, Err(Trouble::Fatal(cause)) if cause.contains("No space left")));
        let bundle = Bundle { files: vec![("bot.py".into(), archive)], ..Bundle::default() };
        assert!(bundle.copy_to(out.path()).unwrap_err().contains("No space left"));
    }
}
