//! Lints and builds the firmware, and runs the real program in an emulator.

use anyhow::{Result, ensure};
use xshell::cmd;

use super::Context;
use crate::firmware;

/// Settings away from their defaults show that the variables reach the program.
const UNUSUAL_SETTINGS: [(&str, &str); 8] = [
    ("debounce-delay", "30"),
    ("brightness", "200"),
    ("current-limit", "500"),
    ("search-depth", "7"),
    ("wiring", "serpentine"),
    ("rotation", "90"),
    ("mirror", "yes"),
    ("encoder-direction", "reversed"),
];

pub fn check(context: &Context) -> Result<()> {
    let shell = context.shell;
    cmd!(shell, "cargo fmt --manifest-path firmware/Cargo.toml --check").run()?;
    firmware::cargo(shell, "clippy")?
        .args(["--bins", "--examples", "--", "-D", "warnings"])
        .run()?;

    let simulator = context.binary()?;
    firmware::play_session(shell, &simulator, &UNUSUAL_SETTINGS)?;
    let refused =
        firmware::cargo(shell, "build")?.env("BRIGHTNESS", "256").ignore_status().output()?;
    let message = String::from_utf8_lossy(&refused.stderr);
    ensure!(
        !refused.status.success() && message.contains("BRIGHTNESS must be from 0 to 255"),
        "a bad setting should fail the build, and say why:\n{message}"
    );
    firmware::play_session(shell, &simulator, &[])?;
    firmware::run(shell, firmware::Args {})
}
