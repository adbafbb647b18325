//! The systems that have no sandbox. [`Confinement::new`](super::Confinement::new) refuses there
//! whatever would lead here.

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::{Child, Command};

use super::{Sandbox, Toolchain};

pub fn check_sandbox() -> Result<(), String> {
    Err("there is one only on Linux".to_owned())
}

pub(super) fn offer_launcher() {}

pub(super) fn add_stand_ins(_: &mut Toolchain, _: &Path) -> io::Result<()> {
    Ok(())
}

pub(super) fn command(_: &Sandbox, program: &Path, _: Vec<(&str, OsString)>) -> Command {
    Command::new(program)
}

pub(super) fn spawn(_: &Sandbox, _: &mut Command, _: u32) -> io::Result<Child> {
    Err(io::ErrorKind::Unsupported.into())
}

pub struct Watch;

impl Watch {
    pub fn over(_: u32, _: usize) -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }

    #[cfg(unix)]
    pub fn breach(&self) -> Option<String> {
        None
    }
}
