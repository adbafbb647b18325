//! Scripts that take the place of tools which the sandbox would break.
//!
//! The filter cannot tell a bot's own files from others, so no mode can be changed. But a new file
//! can be created runnable, and moved over the old one. The scripts do that inside the sandbox, so
//! they can do nothing that the bot could not do by itself.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::{env, iter};

use super::super::Toolchain;
use super::files;

const MAKE_RUNNABLE: &str = include_str!("make_runnable.sh");
const CHMOD: &str = include_str!("chmod.sh");
const LD: &str = include_str!("ld.sh");
const RUSTC: &str = include_str!("rustc.sh");

/// Writes the scripts into `home`, and has the toolchain find them first.
pub(in super::super) fn add_stand_ins(toolchain: &mut Toolchain, home: &Path) -> io::Result<()> {
    let path = toolchain.environment.iter().find(|(name, _)| *name == "PATH");
    let path: Vec<PathBuf> = path.iter().flat_map(|(_, path)| env::split_paths(path)).collect();
    let folder = home.join(".stand-ins");
    fs::create_dir(&folder)?;
    // Gold, lld and mold create their output runnable.
    let tools = [("chmod", CHMOD), ("ld", LD), ("ld.bfd", LD)];
    let rustc = (!files::allows_renaming()).then_some(("rustc", RUSTC));
    for (name, script) in tools.into_iter().chain(rustc) {
        let places = path.iter().filter(|folder| folder.is_absolute());
        // What the bot cannot read, it would have passed over.
        let is_usable =
            |tool: &PathBuf| tool.is_file() && files::is_installed(tool, &toolchain.folders);
        if let Some(real) = places.map(|folder| folder.join(name)).find(is_usable) {
            write(&folder.join(name), &real, script)?;
        }
    }
    if let Ok(path) = env::join_paths(iter::once(&folder).chain(&path)) {
        // Compilers look for the linker beside themselves before they look on the PATH.
        toolchain.environment.extend([("PATH", path), ("COMPILER_PATH", OsString::from(folder))]);
    }
    Ok(())
}

fn write(stand_in: &Path, real: &Path, script: &str) -> io::Result<()> {
    let pieces = real.as_os_str().as_bytes().split(|&byte| byte == b'\'');
    let quoted = pieces.collect::<Vec<_>>().join(&br"'\''"[..]);
    let text =
        [b"#!/bin/sh\nreal='", &*quoted, b"'\n", MAKE_RUNNABLE.as_bytes(), script.as_bytes()];
    File::options()
        .write(true)
        .create_new(true)
        .mode(0o755)
        .open(stand_in)?
        .write_all(&text.concat())
}
