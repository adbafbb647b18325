//! Checkpoints, as they come and with each record's checksum made right.

#![no_main]

use connect4_engine::solver::{BookBuilder, Solver, SolverOptions};
use connect4_engine::{Budget, Game, Rules};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    for (columns, rows) in [(6, 6), (9, 7)] {
        let game = Game::new(Rules::new(columns, rows, 4).unwrap());
        let mut sealed = format!("connect4-checkpoint 1 {columns} {rows} 4 start\n").into_bytes();
        for fields in data.chunks_exact(28).take(100) {
            sealed.extend([fields, &crc32fast::hash(fields).to_le_bytes()].concat());
        }
        for contents in [data, &sealed] {
            let file = tempfile::NamedTempFile::new().unwrap();
            std::fs::write(&file, contents).unwrap();
            let paths = [file.path().into()];
            let _ = BookBuilder::new(game.rules(), 2).gather(&paths, Budget::new().host());
            let options = SolverOptions::new().with_memory(1 << 16);
            let mut solver = Solver::with_options(game.rules(), &options).unwrap();
            match solver.keep_checkpoint(&file, &game).map_err(|error| error.to_string()) {
                Ok(_) => drop(solver.solve(&game, &Budget::new().with_nodes(100))),
                Err(_) => assert_eq!(std::fs::read(&file).unwrap(), contents),
            }
        }
    }
});
