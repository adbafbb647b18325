//! Runs the tests of the vector code for 64-bit Arm, under QEMU.

use anyhow::{Context as _, Result};

use super::Context;
use crate::{cross, tools};

const TARGET: &str = "aarch64-unknown-linux-gnu";

pub fn check(&Context { shell, .. }: &Context) -> Result<()> {
    cross::cargo(shell, TARGET)?
        .args(["test", "--locked", "--lib", "--target", TARGET])
        .args(["--package=connect4-net", "--package=connect4-solver", "--", "--skip=::tests::"])
        .env("CARGO_TARGET_DIR", tools::target_dir().join("arm"))
        .env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", "aarch64-linux-gnu-gcc")
        .env(
            "CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER",
            "qemu-aarch64 -L /usr/aarch64-linux-gnu",
        )
        .run()
        .context(
            "this step needs Debian's qemu-user, gcc-aarch64-linux-gnu and libc6-dev-arm64-cross",
        )
}
