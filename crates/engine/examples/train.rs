//! The program behind `cargo xtask train`.

use std::error::Error;
use std::{env, fs};

use connect4_engine::solver::training;

fn main() -> Result<(), Box<dyn Error>> {
    let report = &|message: &str| eprintln!("{message}");
    let (weights, bytes) = match &env::args().collect::<Vec<_>>()[..] {
        [_, seed, weights] => (weights.clone(), training::retune(seed.parse()?, report)),
        [_, seed, weights, work] => {
            (weights.clone(), training::train(seed.parse()?, work.as_ref(), report)?)
        }
        _ => return Err("usage: train SEED WEIGHTS_FILE [WORK_FOLDER, to start afresh]".into()),
    };
    Ok(fs::write(weights, bytes)?)
}
