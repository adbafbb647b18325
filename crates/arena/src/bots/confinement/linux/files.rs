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

pub fn restrict(sandbox: &Sandbox) -> Result<(), Failure> {
    let (access, read) = (&sandbox.access, AccessFs::from_read(NEWEST));
    // Without links and pipes, whoever copies a folder afterwards cannot be led out of it.
    let special = AccessFs::MakeSym | AccessFs::MakeFifo | AccessFs::MakeSock;
    let write = AccessFs::from_all(NEWEST) & !(special | AccessFs::MakeChar | AccessFs::MakeBlock);
    let own = access.writes.iter().map(PathBuf::as_path);
    let status = Ruleset::default()
        .handle_access(AccessFs::from_all(NEWEST))?
        .scope(Scope::from_all(NEWEST))?
        .create()?
        .add_rules(path_beneath_rules(installed(sandbox), read))?
        .add_rules(path_beneath_rules(&access.reads, read))?
        .add_rules(path_beneath_rules(&access.lists, BitFlags::from(AccessFs::ReadDir)))?
        .add_rules(path_beneath_rules(
            own.chain([sandbox.home.path(), "/dev/null".as_ref()]),
            write,
        ))?
        .restrict_self()?;
    match status.ruleset {
        RulesetStatus::NotEnforced => {
            Err("the kernel has no Landlock, or has it turned off".into())
        }
        _ => Ok(()),
    }
}

/// Whether Landlock keeps signals inside the sandbox, as it does from Linux 6.12.
pub fn covers_signals() -> bool {
    Ruleset::default().set_compatibility(CompatLevel::HardRequirement).scope(Scope::Signal).is_ok()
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
