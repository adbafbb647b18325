//! The systems that have no sandbox. [`Confinement::new`](super::Confinement::new) refuses there
//! whatever would lead here.

use std::io;
use std::process::{Child, Command};

use super::Sandbox;

pub fn check_sandbox() -> Result<(), String> {
    Err("there is one only on Linux".to_owned())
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
