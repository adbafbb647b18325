//! The files that a sandboxed program may touch.

use std::env;
use std::path::{Path, PathBuf};

use landlock::{
    ABI, Access, AccessFs, BitFlags, CompatLevel, Compatible, Ruleset, RulesetAttr,
    RulesetCreatedAttr, RulesetStatus, Scope, path_beneath_rules,
};

use super::{Failure, Sandbox};

const NEWEST: ABI = ABI::V6;
const SYSTEM: [&str; 14] = [
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/nix/store",
    "/proc",
    "/sys/devices/system",
    "/sys/fs/cgroup",
    "/sys/kernel/mm",
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
];
/// How the names in `/etc` start that compilers and interpreters read.
const SETTINGS: [&str; 14] = [
    "alternatives",
    "fonts",
    "group",
    "java",
    "ld.so",
    "locale",
    "localtime",
    "matplotlib",
    "mime.types",
    "nsswitch.conf",
    "octave",
    "os-release",
    "passwd",
    "python",
];

/// `launcher` may be run too, until it calls [`narrow_reading_to`].
pub fn restrict(sandbox: &Sandbox, launcher: Option<&Path>) -> Result<(), Failure> {
    let (access, read) = (&sandbox.access, AccessFs::from_read(NEWEST));
    // Without links and pipes, whoever copies a folder afterwards cannot be led out of it.
    let special = AccessFs::MakeSym | AccessFs::MakeFifo | AccessFs::MakeSock;
    let write = AccessFs::from_all(NEWEST) & !(special | AccessFs::MakeChar | AccessFs::MakeBlock);
    let status = Ruleset::default()
        .handle_access(AccessFs::from_all(NEWEST))?
        .scope(Scope::from_all(NEWEST))?
        .create()?
        .add_rules(path_beneath_rules(installed(sandbox), read))?
        .add_rules(path_beneath_rules(&access.reads, read))?
        .add_rules(path_beneath_rules(&access.lists, BitFlags::from(AccessFs::ReadDir)))?
        .add_rules(path_beneath_rules(launcher, read))?
        .add_rules(path_beneath_rules(writable(sandbox), write))?
        .restrict_self()?;
    enforced(status.ruleset)
}

/// All the places in which the program may read a file.
pub fn readable(sandbox: &Sandbox) -> impl Iterator<Item = PathBuf> {
    let own = sandbox.access.reads.iter().cloned().chain(writable(sandbox).map(Path::to_owned));
    installed(sandbox).into_iter().chain(own)
}

/// Takes away the right to read and run any other file.
pub fn narrow_reading_to(places: impl IntoIterator<Item = PathBuf>) -> Result<(), Failure> {
    // Rules that are silent on renaming between folders forbid it.
    let rights = AccessFs::ReadFile | AccessFs::Execute | AccessFs::Refer;
    let rules = Ruleset::default().handle_access(rights)?.create()?;
    enforced(rules.add_rules(path_beneath_rules(places, rights))?.restrict_self()?.ruleset)
}

fn enforced(status: RulesetStatus) -> Result<(), Failure> {
    match status {
        RulesetStatus::NotEnforced => {
            Err("the kernel has no Landlock, which came with Linux 5.13, or has it turned off"
                .into())
        }
        _ => Ok(()),
    }
}

fn writable(sandbox: &Sandbox) -> impl Iterator<Item = &Path> {
    let own = sandbox.access.writes.iter().map(PathBuf::as_path);
    own.chain([sandbox.home.path(), "/dev/null".as_ref()])
}

/// Whether Landlock can let a file move to another folder, as it can from Linux 5.19.
pub fn allows_renaming() -> bool {
    let rules = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    rules.handle_access(AccessFs::Refer).is_ok()
}

/// Whether Landlock keeps signals inside the sandbox, as it does from Linux 6.12.
pub fn covers_signals() -> bool {
    Ruleset::default().set_compatibility(CompatLevel::HardRequirement).scope(Scope::Signal).is_ok()
}

/// Whether `file` is part of the system, or lies in one of the `toolchains`' folders.
pub fn is_installed(file: &Path, toolchains: &[PathBuf]) -> bool {
    let mut roots = SYSTEM.iter().map(Path::new).chain(toolchains.iter().map(PathBuf::as_path));
    let Ok(file) = file.canonicalize() else { return false };
    roots.any(|root| root.canonicalize().is_ok_and(|root| file.starts_with(root)))
}

/// The system and the toolchains, without the user's own folders that may lie among them.
fn installed(sandbox: &Sandbox) -> Vec<PathBuf> {
    let is_setting = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        SETTINGS.iter().any(|start| name.starts_with(start))
    };
    let own = [env::current_dir().ok(), env::home_dir(), Some(env::temp_dir())];
    let hidden = sandbox.hidden.iter().chain(own.iter().flatten());
    let hidden: Vec<_> = hidden.filter_map(|path| path.canonicalize().ok()).collect();
    let roots = SYSTEM.map(PathBuf::from).into_iter().chain(sandbox.installed.iter().cloned());
    let roots = roots.chain(children("/etc".as_ref()).filter(is_setting));
    roots
        .filter_map(|root| root.canonicalize().ok())
        .flat_map(|root| around(root, &hidden))
        .collect()
}

/// Landlock can only allow, so a folder with something hidden in it is allowed piece by piece.
fn around(path: PathBuf, hidden: &[PathBuf]) -> Vec<PathBuf> {
    if hidden.contains(&path) {
        Vec::new()
    } else if hidden.iter().any(|own| own.starts_with(&path)) {
        let pieces = children(&path).filter(|child| !child.is_symlink());
        pieces.flat_map(|child| around(child, hidden)).collect()
    } else {
        vec![path]
    }
}

fn children(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path())
}

#[test]
fn a_hidden_folder_is_cut_out_of_a_readable_one() {
    let root = tempfile::tempdir().unwrap();
    for folder in ["lib", "src/course", "src/other"] {
        std::fs::create_dir_all(root.path().join(folder)).unwrap();
    }
    let mut allowed = around(root.path().into(), &[root.path().join("src/course")]);
    allowed.sort();
    assert_eq!(allowed, ["lib", "src/other"].map(|folder| root.path().join(folder)));
}
