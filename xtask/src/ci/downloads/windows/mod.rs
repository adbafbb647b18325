//! Unpacks the zip for Windows, and uses its program under Wine.

mod bots;
mod console;
mod games;
mod servers;
mod wine;

use std::fs::File;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context as _, Result, ensure};
use xshell::{Shell, cmd};
use zip::ZipArchive;

use self::wine::{Wine, own_source};
use crate::ci::Context;
use crate::dist::notices;
use crate::tools;

type Check = fn(&Wine) -> Result<()>;

const CHECKS: &[(&str, Check)] = &[
    ("a game is played, saved and resumed", games::play),
    ("positions are solved", games::solve),
    ("results are resumed and found by wildcards", games::results),
    ("a room outlasts a kill", servers::room),
    ("a player's identity is kept", servers::identity),
    ("the page is served", servers::page),
    ("a bot that hangs forfeits, and leaves nothing", bots::hanging),
    ("bots end with a connect4 that is killed", bots::orphans),
    ("bots are named as on Windows", bots::commands),
    ("a bot's failure is explained", bots::failures),
    ("a class is marked", bots::class),
    ("a double click gives a game", console::double_click),
    ("a key acts once, and a prompt comes back", console::full_screen),
    ("Ctrl-C costs no bot a game", console::interrupt),
];

/// Every Windows 10 has these.
const SYSTEM_LIBRARIES: &str = "advapi32 api-ms-win-core-synch-l1-2-0 \
    api-ms-win-core-winrt-error-l1-1-0 bcrypt bcryptprimitives iphlpapi kernel32 msvcrt ntdll \
    ole32 oleaut32 rpcrt4 shlwapi user32 userenv ws2_32";

pub fn check(context: &Context) -> Result<()> {
    let python =
        tools::conda(context.shell, "windows-python", &["--platform=win-64", "python=3.11"])
            .context("this step needs micromamba, for a Python that is built for Windows")?;
    let python = python.parent().context("an environment has a folder")?;
    super::as_user(context, "windows", |shell, zip| {
        ZipArchive::new(File::open(zip)?)?.extract(shell.current_dir())?;
        let folder = shell.current_dir().join(zip.file_stem().context("the zip has no name")?);
        for licence in ["LICENSE-MIT", "LICENSE-APACHE", notices::THIRD_PARTY] {
            ensure!(folder.join(licence).is_file(), "the zip lacks {licence}");
        }
        check_headers(shell, &folder.join("connect4.exe"))?;
        check_under_wine(&Wine::boot(shell, &[&folder, python])?)
    })
}

fn check_headers(shell: &Shell, program: &Path) -> Result<()> {
    let headers = cmd!(shell, "x86_64-w64-mingw32-objdump --private-headers {program}").read()?;
    let field = |name| headers.lines().filter_map(move |line| line.trim().strip_prefix(name));
    let libraries = Vec::from_iter(field("DLL Name: ").map(str::to_lowercase));
    ensure!(!libraries.is_empty(), "objdump names no library");
    for library in libraries {
        let is_it = |own| library == format!("{own}.dll");
        ensure!(SYSTEM_LIBRARIES.split(' ').any(is_it), "Windows may lack {library}");
    }
    let stack = field("SizeOfStackReserve").next().context("objdump names no stack")?;
    ensure!(u64::from_str_radix(stack.trim(), 16)? >= 8 << 20, "the stack is smaller than Linux's");
    Ok(())
}

/// Runs every check, also after one has failed.
fn check_under_wine(wine: &Wine) -> Result<()> {
    wine.compile(&own_source("person.c"), &wine.file("person.exe"), &[])?;
    wine.compile(&own_source("stubborn.c"), &wine.file("stubborn.exe"), &[])?;
    wine.compile(&tools::root().join("examples/bots/bot.c"), &wine.file("my bots/bot.exe"), &[])?;
    let mut failures = 0;
    for (claim, check) in CHECKS {
        let start = Instant::now();
        match check(wine) {
            Ok(()) => println!("Under Wine, {claim} ({:.1?})", start.elapsed()),
            Err(error) => {
                eprintln!("Under Wine, it is not so that {claim}: {error:#}");
                failures += 1;
            }
        }
    }
    ensure!(failures == 0, "{failures} checks failed under Wine");
    Ok(())
}
