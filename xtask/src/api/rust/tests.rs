//! Small crates go through the real rustdoc, before and after a change.

use super::*;

const RELEASED: &str = "
    pub fn score(depth: u8) -> i16 { depth.into() }
    pub const fn width() -> u8 { 7 }
    pub trait Player { fn choose(&self) -> u8; fn reset(&self) {} }
    pub enum Outcome { Win { by: u8 }, Draw }
    #[non_exhaustive] pub enum Kind { Greedy }
    pub struct Cell { pub row: u8 }
    #[derive(Clone)] pub struct Game(u8);
";

fn list(lister: &mut Lister, folder: &Path, name: &str, source: &str) -> Facts {
    let shell = Shell::new().unwrap();
    shell.change_dir(folder);
    shell.write_file(format!("{name}.rs"), source).unwrap();
    let flags = ["--edition=2024", "--crate-type=lib", "-Awarnings", "-L."];
    cmd!(shell, "rustdoc {name}.rs {flags...} -o. -Zunstable-options --output-format=json")
        .env("RUSTC_BOOTSTRAP", "1")
        .quiet()
        .run()
        .unwrap();
    lister.list(&folder.join(format!("{name}.json"))).unwrap()
}

fn facts(source: &str) -> Facts {
    list(&mut Lister::default(), tempfile::tempdir().unwrap().path(), "game", source)
}

#[test]
fn each_kind_of_break_is_named() {
    let released = Facts::parse(&facts(RELEASED).to_string());
    for (old, new, message) in [
        ("pub fn score", "fn score", "gone or changed: pub fn game::score(u8)"),
        ("-> i16", "-> i32", "gone or changed: pub fn game::score(u8) -> i16"),
        ("const fn", "fn", "gone or changed: pub const fn game::width"),
        ("fn reset", "fn name(&self); fn reset", "game::Player now demands name"),
        ("reset(&self) {}", "reset(&self);", "game::Player now demands reset"),
        ("fn reset", "fn of<T>(&self) {} fn reset", "gone or changed: dyn game::Player"),
        ("trait Player", "trait Player: Send", "gone or changed: pub trait game::Player"),
        ("Draw", "Draw, Loss", "game::Outcome now demands Loss"),
        ("Draw", "Draw, #[doc(hidden)] Loss", "game::Outcome is gone, or demands"),
        ("by: u8", "by: u8, ply: u8", "game::Outcome::Win now demands ply"),
        ("Greedy", "Greedy { depth: u8 }", "game::Kind::Greedy now demands depth"),
        ("pub enum Outcome", "#[non_exhaustive] pub enum Outcome", "pub enum game::Outcome"),
        ("pub row: u8", "pub row: u8, pub column: u8", "game::Cell now demands column"),
        ("pub row: u8", "pub row: u8, column: u8", "game::Cell is gone, or demands"),
        ("#[derive(Clone)]", "", "impl std::clone::Clone for game::Game"),
        ("Game(u8)", "Game(std::rc::Rc<u8>)", "impl std::marker::Send for game::Game"),
    ] {
        let breaks: Vec<_> = facts(&RELEASED.replace(old, new)).breaks(&released).collect();
        assert!(breaks.iter().any(|own| own.contains(message)), "{new}: {breaks:?}");
    }
}

#[test]
fn additions_and_private_changes_pass() {
    let mut source = RELEASED.to_owned();
    for (old, new) in [
        (
            "pub fn score(depth: u8) -> i16 { depth.into() }",
            "pub const fn score(_: u8) -> i16 { 0 }",
        ),
        ("fn choose(&self) -> u8;", "fn choose(&self) -> u8 { 0 } fn name(&self) {}"),
        ("Greedy", "Random, Greedy"),
        ("Game(u8);", "Game { moves: Vec<u8> } pub trait New { fn needed(); }"),
    ] {
        assert!(source.contains(old));
        source = source.replace(old, new);
    }
    let moved = format!("mod file {{ {source} }} pub use file::*;");
    assert_eq!(facts(&moved).breaks(&facts(RELEASED)).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_file_of_another_crate_may_be_renamed() {
    let [before, after] = ["series", "matches"].map(|file| {
        let (mut lister, folder) = (Lister::default(), tempfile::tempdir().unwrap());
        let engine = format!("mod {file} {{ pub struct Match; }} pub use {file}::Match;");
        list(&mut lister, folder.path(), "engine", &engine);
        let shell = Shell::new().unwrap();
        shell.change_dir(folder.path());
        cmd!(shell, "rustc engine.rs --crate-type=lib --edition=2024 --emit=metadata")
            .run()
            .unwrap();
        let arena = "extern crate engine; pub fn play(_: engine::Match) {}";
        list(&mut lister, folder.path(), "arena", arena).to_string()
    });
    assert!(before.contains("pub fn arena::play(engine::Match)"), "{before}");
    assert_eq!(before, after);
}
