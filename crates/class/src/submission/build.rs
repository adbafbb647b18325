//! How a program in each language is built and started.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::source::{Language, Source, usual_name};
use crate::files::{extension, places_in, slashed};

const PROGRAM: &str = if cfg!(windows) { "connect4-bot.exe" } else { "connect4-bot" };
/// Not every MinGW has a `cc`.
const C_COMPILER: &str = if cfg!(windows) { "gcc -x c" } else { "cc -x c" };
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
    /// The build that the student wrote, in a Makefile or for Cargo.
    pub fn of_project(root: &Path, main: &Source) -> Option<Self> {
        let cargo = format!("cargo build --quiet --release --offline --target-dir {CARGO_OUTPUT}");
        let (names, command) = match main.language {
            Language::Rust => (&["Cargo.toml"][..], cargo.as_str()),
            // Objects and programs that were handed in may be older than their sources.
            Language::C | Language::Cpp => (&MAKEFILES[..], "make -B"),
            _ => return None,
        };
        let has_one =
            |folder: &&Path| names.iter().any(|name| root.join(folder).join(name).is_file());
        let folder = main.folder().ancestors().find(has_one)?.to_owned();
        Some(Self { folder, build: words(command), run: None })
    }

    /// `flags` are for a compiler of C or C++.
    pub fn of_sources(root: &Path, main: &Source, sources: &[Source], flags: &str) -> Self {
        let folder = top_folder(main);
        let build = match main.language {
            Language::Rust => {
                let command = format!("rustc -O --edition 2021 --crate-name bot -o {PROGRAM}");
                words(&command).into_iter().chain(argument(&main.place, folder)).collect()
            }
            _ => c_or_cpp(root, main, sources, folder, flags),
        };
        let run = Some(vec![format!("./{PROGRAM}")]);
        Self { folder: folder.to_owned(), build, run }
    }
}

/// What runs a teacher's `command` in `folder`, in the system's shell.
pub fn in_shell(command: &str, folder: &Path) -> Result<Vec<String>, String> {
    const SCRIPT: &str = "connect4-build.bat";
    if cfg!(not(windows)) {
        return Ok(["sh", "-c", command].map(String::from).into());
    }
    // cmd.exe would misread the quotes of a command that came as an argument.
    let lines = ["@echo off"].into_iter().chain(command.lines());
    let script = String::from_iter(lines.flat_map(|line| [line, "\r\n"]));
    fs::write(folder.join(SCRIPT), script).map_err(|error| error.to_string())?;
    Ok(words(&format!(r"cmd /d /c .\{SCRIPT}")))
}

/// The folder of the project that `main` is in.
pub fn top_folder(main: &Source) -> &Path {
    let source_folder = main.folder().ancestors().find(|folder| folder.ends_with("src"));
    source_folder.and_then(Path::parent).unwrap_or(main.folder())
}

fn c_or_cpp(
    root: &Path,
    main: &Source,
    sources: &[Source],
    folder: &Path,
    flags: &str,
) -> Vec<String> {
    // A starter kit or an old version that lies in a folder of its own would define all twice.
    let is_another_project = |source: &Source| {
        let is_beside = |other: &&Source| other.folder() == source.folder() && other.has_main();
        source.folder() != main.folder() && sources.iter().any(|other| is_beside(&other))
    };
    let is_part = |source: &&Source| {
        source.language.goes_with(main.language)
            && source.place != main.place
            && source.place.starts_with(folder)
            && !source.has_main()
            && !main.uses(source)
            && !source.text.contains("gtest")
            && !is_another_project(source)
    };
    let parts: Vec<_> = [main].into_iter().chain(sources.iter().filter(is_part)).collect();
    let is_cpp = parts.iter().any(|part| part.language == Language::Cpp);
    let compiler = if is_cpp { "c++ -std=gnu++20 -x c++" } else { C_COMPILER };
    let mut build = words(&format!("{compiler} {flags} -w -pthread -o {PROGRAM}"));
    let headers = with_extension(&root.join(folder), &["h", "hpp"]);
    let folders: BTreeSet<_> = headers.iter().filter_map(|header| header.parent()).collect();
    build.extend(folders.into_iter().map(|folder| format!("-I./{}", slashed(folder))));
    build.extend(parts.iter().filter_map(|part| argument(&part.place, folder)));
    build.push("-lm".to_owned());
    build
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

/// The command of each program that a build has made, likeliest first. `before` is what was there.
pub fn made_programs(
    folder: &Path,
    before: &BTreeSet<(PathBuf, Option<SystemTime>)>,
) -> Result<Vec<Vec<String>>, String> {
    let likeliest_first = |place: &PathBuf| {
        (
            slashed(place).contains("test"),
            usual_name(&place.with_extension("c")).unwrap_or(usize::MAX),
        )
    };
    let made = programs_in(folder).into_iter().filter(|own| !before.contains(own));
    let mut made: Vec<_> = made.map(|(place, _)| place).collect();
    made.sort_by_cached_key(likeliest_first);
    for place in made.iter_mut().filter(|place| place.starts_with(CARGO_OUTPUT)) {
        let kept = format!("connect4-bot-{}", place.file_name().unwrap_or_default().display());
        fs::rename(folder.join(&place), folder.join(&kept)).map_err(|error| error.to_string())?;
        *place = kept.into();
    }
    // The rest of cargo's output would be copied for every match.
    let _ = fs::remove_dir_all(folder.join(CARGO_OUTPUT));
    match made.is_empty() {
        true => Err("the build made no program".to_owned()),
        false => Ok(made.iter().map(|place| vec![format!("./{}", slashed(place))]).collect()),
    }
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
pub fn argument(place: &Path, folder: &Path) -> Option<String> {
    Some(format!("./{}", slashed(place.strip_prefix(folder).ok()?)))
}

pub fn with_extension(folder: &Path, extensions: &[&str]) -> Vec<PathBuf> {
    places_in(folder)
        .into_iter()
        .filter(|place| extensions.contains(&extension(place).as_str()))
        .collect()
}

pub fn words(command: &str) -> Vec<String> {
    command.split(' ').map(String::from).collect()
}
