//! LED scripts, played on the cabinet, and the text of the cabinet's settings.

#![no_main]

#[path = "../../crates/cli/src/commands/led/command.rs"]
mod command;

use command::ScriptCommand;
use connect4_led::{Setting, Settings, Simulator};

/// Longer waits only play more games, which the fuzzer would spend all its time on.
const LONGEST_WAIT: u64 = 700;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    for setting in [Setting::IdleTimeout, Setting::CurrentLimit, Setting::Rotation] {
        let _ = Settings::new().with(setting, &String::from_utf8_lossy(data));
    }
    let Ok(commands) = command::read(data) else { return };
    let quick = Settings::new().with(Setting::SearchDepth, "1").unwrap();
    let settings = quick.with(Setting::IdleTimeout, "1s").unwrap();
    let mut simulator = Simulator::new(settings, 0);
    for command in commands {
        match command {
            ScriptCommand::Left => simulator.turn_left(),
            ScriptCommand::Right => simulator.turn_right(),
            ScriptCommand::Press => simulator.press(100),
            ScriptCommand::Wait(milliseconds) => simulator.wait(milliseconds.min(LONGEST_WAIT)),
            ScriptCommand::Frame => {
                assert!(simulator.cabinet().frame().milliamps(&settings) <= 400)
            }
        }
    }
});
