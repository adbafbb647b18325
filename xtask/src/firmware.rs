//! Builds the ESP32-C3 firmware, and an image to flash.

use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::{Cmd, Shell, cmd};

use crate::{cross, tools};

const TARGET: &str = "riscv32imc-unknown-none-elf";
pub const PROGRAM: &str = "connect4-firmware";

/// Build the LED cabinet's firmware, with the settings in the environment (see docs/cabinet.md)
#[derive(clap::Args)]
pub struct Args {}

pub fn run(shell: &Shell, _: Args) -> Result<()> {
    cargo(shell, "build")?.run()?;
    let (program, image) = (output(PROGRAM), output("connect4-firmware.bin"));
    println!("Program: {}", program.display());
    if cmd!(shell, "espflash --version").quiet().output().is_ok() {
        cmd!(shell, "espflash --skip-update-check save-image --chip esp32c3 --merge --skip-padding {program} {image}").run()?;
        println!("Flash it with: espflash write-bin 0x0 {}", image.display());
    } else {
        application_image(shell, &image)?;
        println!("Flash it with: esptool --chip esp32c3 write-flash 0x10000 {}", image.display());
        println!(
            "The board must have a bootloader. With espflash installed, the image has its own."
        );
    }
    Ok(())
}

/// Makes the built program into an `image` for a bootloader to start, and gives its size.
pub fn application_image(shell: &Shell, image: &Path) -> Result<u64> {
    let (python, program) = (tools::python(shell, "led", &["esptool>=5,<6"])?, output(PROGRAM));
    cmd!(shell, "{python} -m esptool --chip esp32c3 elf2image --flash-mode dio --flash-size 4MB --output {image} {program}")
        .ignore_stdout()
        .run()?;
    Ok(image.metadata()?.len())
}

/// A cargo `subcommand` for the firmware's release build.
pub fn cargo<'s>(shell: &'s Shell, subcommand: &str) -> Result<Cmd<'s>> {
    // The firmware's own flags name the linker script, and either variable would replace them.
    Ok(cross::cargo(shell, TARGET)?
        .env_remove("RUSTFLAGS")
        .env_remove("CARGO_ENCODED_RUSTFLAGS")
        .env_remove("CARGO_TARGET_DIR")
        .args([subcommand, "--release", "--locked", "--manifest-path", "firmware/Cargo.toml"])
        .args(["--config", "firmware/.cargo/config.toml"]))
}

/// The path of a file that the build makes.
pub fn output(name: &str) -> PathBuf {
    tools::root().join("firmware/target").join(TARGET).join("release").join(name)
}

/// A command that runs one of the emulator's scripts.
pub fn emulator<'s>(shell: &'s Shell, script: &str) -> Result<Cmd<'s>> {
    let python = emulator_python(shell)?;
    Ok(cmd!(shell, "{python} firmware/emulator/{script}"))
}

fn emulator_python(shell: &Shell) -> Result<PathBuf> {
    tools::python(shell, "led", &["unicorn==2.1.4", "pyelftools"])
}

/// Builds the firmware with `settings`, plays a session on it in the emulator, and fails unless
/// it agrees with the simulator in `binary`. A setting is named as its flag is.
pub fn play_session(shell: &Shell, binary: &Path, settings: &[(&str, &str)]) -> Result<()> {
    let settings = || [("idle-timeout", "2500")].iter().chain(settings);
    let variables = settings().map(|(flag, value)| (flag.to_uppercase().replace('-', "_"), value));
    cargo(shell, "build")?.envs(variables).run()?;
    Ok(emulator(shell, "session.py")?
        .arg(output(PROGRAM))
        .arg(binary)
        .arg("led")
        .args(settings().map(|(flag, value)| format!("--{flag}={value}")))
        .run()?)
}
