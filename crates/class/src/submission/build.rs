//! How a program in each language is built and started.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs};

use connect4_arena::Confinement;

use super::source::{Language, Source, usual_name};
use crate::files::{extension, places_in, slashed};

const PROGRAM: &str = "connect4-bot";
const CLASSES: &str = "connect4-classes";
const CARGO_OUTPUT: &str = "connect4-target";
const MAKEFILES: [&str; 3] = ["Makefile", "makefile", "GNUmakefile"];

/// A command that builds, and one that plays. Both start in `folder`.
pub struct Recipe {
    pub folder: PathBuf,
    pub build: Vec<String>,
    /// `None` where the build decides what the program is called.
    pub run: Option<Vec<String>>,
}

impl Recipe {
    pub fn of(root: &Path, main: &Source, sources: &[Source], confinement: &Confinement) -> Self {
        let with_file = |names: &[&str]| {
            let has_one =
                |folder: &&Path| names.iter().any(|name| root.join(folder).join(name).is_file());
            main.folder().ancestors().find(has_one)
        };
        let (make, cargo) = (with_file(&MAKEFILES), with_file(&["Cargo.toml"]));
        let above_src = main.folder().ancestors().find(|folder| folder.ends_with("src"));
        let folder = above_src.and_then(Path::parent).unwrap_or(main.folder());
        let program = Some(vec![format!("./{PROGRAM}{}", env::consts::EXE_SUFFIX)]);
        let (folder, build, run) = match (main.language, make, cargo) {
            (Language::Rust, _, Some(folder)) => (
                folder,
                words(&format!(
                    "cargo build --quiet --release --offline --target-dir {CARGO_OUTPUT}"
                )),
                None,
            ),
            (Language::Rust, ..) => {
                let mut build =
                    words(&format!("rustc -O --edition 2021 --crate-name bot -o {PROGRAM}"));
                build.extend(argument(&main.place, folder));
                (folder, build, program)
            }
            (Language::Java, ..) => return java(root, main, sources, folder, confinement),
            (_, Some(folder), _) => (folder, words("make -B"), None),
            _ => (folder, c_or_cpp(root, main, sources, folder), program),
        };
        Self { folder: folder.to_owned(), build, run }
    }
}

fn c_or_cpp(root: &Path, main: &Source, sources: &[Source], folder: &Path) -> Vec<String> {
    let is_part = |source: &&Source| {
        source.language.goes_with(main.language)
            && source.place != main.place
            && source.place.starts_with(folder)
            && !source.has_main()
            && !main.uses(source)
    };
    let parts: Vec<_> = [main].into_iter().chain(sources.iter().filter(is_part)).collect();
    let is_cpp = parts.iter().any(|part| part.language == Language::Cpp);
    let compiler = if is_cpp { "c++ -std=gnu++20 -x c++" } else { "cc -x c" };
    let mut build = words(&format!("{compiler} -O2 -w -pthread -o {PROGRAM}"));
    let headers = with_extension(&root.join(folder), &["h", "hpp"]);
    let folders: BTreeSet<_> = headers.iter().filter_map(|header| header.parent()).collect();
    build.extend(folders.into_iter().map(|folder| format!("-I./{}", slashed(folder))));
    build.extend(parts.iter().filter_map(|part| argument(&part.place, folder)));
    build.push("-lm".to_owned());
    build
}

fn java(
    root: &Path,
    main: &Source,
    sources: &[Source],
    folder: &Path,
    confinement: &Confinement,
) -> Recipe {
    // A class in a package lies as many folders deep as its name has dots.
    let top = main.folder().ancestors().nth(main.class_name().matches('.').count());
    let folder = top.filter(|top| folder.starts_with(top)).unwrap_or(folder);
    let jars = with_extension(&root.join(folder), &["jar"]);
    let path =
        env::join_paths([PathBuf::from(CLASSES)].into_iter().chain(jars)).unwrap_or(CLASSES.into());
    let path = path.to_string_lossy().into_owned();
    // Tests need libraries that are not handed in, and the compiler finds by itself what is used.
    let is_part =
        |source: &&Source| source.language == Language::Java && !source.text.contains("org.junit");
    let parts = sources.iter().filter(is_part).filter_map(|part| argument(&part.place, folder));
    let mut build = words(&format!(
        "javac -J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1 -encoding UTF-8 -nowarn -d {CLASSES} -cp"
    ));
    build.extend([path.clone()].into_iter().chain(parts));
    let mut run = words("java -XX:+UseSerialGC -XX:-UsePerfData");
    // Java collects its garbage only as it nears its own limit.
    run.extend(confinement.memory().map(|bytes| format!("-Xmx{}m", (bytes >> 20) * 3 / 4)));
    run.extend(["-cp".to_owned(), path, main.class_name()]);
    Recipe { folder: folder.to_owned(), build, run: Some(run) }
}

/// The files in `folder` that could be programs, each with the time of its last change.
pub fn programs_in(folder: &Path) -> BTreeSet<(PathBuf, Option<SystemTime>)> {
    let released = Path::new(CARGO_OUTPUT).join("release");
    let of_cargo = folder.join(&released).read_dir().into_iter().flatten().flatten();
    let places =
        places_in(folder).into_iter().chain(of_cargo.map(|entry| released.join(entry.file_name())));
    let could_be = |place: &PathBuf| {
        let is_hidden =
            place.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        ["", "exe", "out"].contains(&extension(place).as_str()) && !is_hidden
    };
    let with_time = |place: PathBuf| {
        let found = folder.join(&place).symlink_metadata().ok().filter(|found| found.is_file())?;
        Some((place, found.modified().ok()))
    };
    places.filter(could_be).filter_map(with_time).collect()
}

/// The command of the program that a build has made, where `before` is what was there.
pub fn made_program(
    folder: &Path,
    before: &BTreeSet<(PathBuf, Option<SystemTime>)>,
) -> Result<Vec<String>, String> {
    let likeliest_first = |place: &PathBuf| {
        (
            slashed(place).contains("test"),
            usual_name(&place.with_extension("c")).unwrap_or(usize::MAX),
        )
    };
    let made = programs_in(folder).into_iter().filter(|own| !before.contains(own));
    let mut made = made
        .map(|(place, _)| place)
        .min_by_key(likeliest_first)
        .ok_or("the build made no program")?;
    if made.starts_with(CARGO_OUTPUT) {
        // The rest of cargo's output would be copied for every match.
        let kept = PathBuf::from(format!("{PROGRAM}{}", env::consts::EXE_SUFFIX));
        fs::rename(folder.join(&made), folder.join(&kept)).map_err(|error| error.to_string())?;
        let _ = fs::remove_dir_all(folder.join(CARGO_OUTPUT));
        made = kept;
    }
    Ok(vec![format!("./{}", slashed(&made))])
}

/// A sandboxed linker cannot set the mode of its output, and an archive's modes are not kept.
pub fn make_executable(program: &Path) {
    #[cfg(unix)]
    if program.symlink_metadata().is_ok_and(|found| found.is_file()) {
        // A failure shows when the program is started.
        let _ = fs::set_permissions(program, std::os::unix::fs::PermissionsExt::from_mode(0o755));
    }
    #[cfg(not(unix))]
    let _ = program;
}

/// The dot keeps a file's name from being read as an option.
fn argument(place: &Path, folder: &Path) -> Option<String> {
    Some(format!("./{}", slashed(place.strip_prefix(folder).ok()?)))
}

fn with_extension(folder: &Path, extensions: &[&str]) -> Vec<PathBuf> {
    places_in(folder)
        .into_iter()
        .filter(|place| extensions.contains(&extension(place).as_str()))
        .collect()
}

fn words(command: &str) -> Vec<String> {
    command.split(' ').map(String::from).collect()
}
