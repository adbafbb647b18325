//! The program behind `cargo xtask train net`.

use std::error::Error;
use std::{env, fs};

use connect4_engine::net::training;

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = env::args().collect();
    let [_, seed, rounds, threads, work, weights] = &args[..] else {
        return Err("usage: train_net SEED ROUNDS THREADS WORK_FOLDER WEIGHTS_FILE".into());
    };
    let report = |message: &str| eprintln!("{message}");
    let (seed, rounds, threads) = (seed.parse()?, rounds.parse()?, threads.parse()?);
    Ok(fs::write(weights, training::train(seed, rounds, threads, work.as_ref(), &report)?)?)
}
