//! The processor time and the memory that a command takes, as Linux's `/proc` shows them.

use std::fs;
use std::io::{self, Seek};
use std::process::Command;
use std::thread::sleep;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

const TICKS_PER_SECOND: f64 = 100.0;

pub struct Usage {
    /// User and system time together, which other work on the machine disturbs little.
    pub seconds: f64,
    pub peak_mb: f64,
}

impl Usage {
    /// Runs `command`, and gives what it printed too.
    pub fn of(command: &mut Command) -> Result<(Self, String)> {
        let mut output = tempfile::tempfile()?;
        let before = seconds_of_ended_children()?;
        let mut child = command.stdout(output.try_clone()?).spawn()?;
        let mut peak_mb = 0.0;
        while child.try_wait()?.is_none() {
            peak_mb = high_water_mb(child.id()).unwrap_or(peak_mb);
            sleep(Duration::from_millis(1));
        }
        ensure!(child.wait()?.success(), "{} failed", command.get_program().display());
        let seconds = seconds_of_ended_children()? - before;
        output.rewind()?;
        Ok((Self { seconds, peak_mb }, io::read_to_string(output)?))
    }
}

/// The fields `cutime` and `cstime`, which are the 14th and the 15th after the program's name.
fn seconds_of_ended_children() -> Result<f64> {
    let line = fs::read_to_string("/proc/self/stat").context("this measurement needs Linux")?;
    let (_, fields) = line.rsplit_once(')').context("/proc/self/stat names no program")?;
    let ticks = fields.split_whitespace().skip(13).take(2).map(str::parse::<f64>);
    Ok(ticks.sum::<Result<f64, _>>()? / TICKS_PER_SECOND)
}

/// A process that has ended shows none.
fn high_water_mb(process: u32) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let mark = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(mark.split_whitespace().next()?.parse::<f64>().ok()? / 1024.0)
}
