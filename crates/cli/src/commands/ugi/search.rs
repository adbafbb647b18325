//! A search on a thread of its own, so that `stop` and `isready` are heard meanwhile.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use connect4_engine::{Decision, Evaluation, Game, Host, Outlook, Player};

use super::limits::Limits;
use super::moves::Notation;
use super::{complain, say};

pub type Engine = Box<dyn Player + Send>;

pub struct Search {
    thread: JoinHandle<io::Result<Engine>>,
    stop: Arc<AtomicBool>,
    is_infinite: bool,
}

impl Search {
    pub fn start(mut player: Engine, game: Game, limits: Limits, notation: Notation) -> Self {
        let stop = Arc::new(AtomicBool::new(false));
        let host = Arc::clone(&stop);
        let thread = thread::spawn(move || {
            let start = Instant::now();
            let decision = player.choose(&game, &limits.budget().with_host(&*host));
            match &decision {
                Ok(decision) => say(&info(decision, &game, start.elapsed(), notation))?,
                Err(error) => complain(&error.to_string())?,
            }
            while limits.is_infinite && !host.should_stop() {
                thread::park();
            }
            let best =
                decision.map_or("none".to_owned(), |own| notation.write(&game, &[own.column()]));
            say(&format!("bestmove {best}"))?;
            Ok(player)
        });
        Self { thread, stop, is_infinite: limits.is_infinite }
    }

    pub fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
        self.thread.thread().unpark();
    }

    /// Waits for the answer, and gives the player back. A search without an end is stopped.
    pub fn finish(self) -> io::Result<Engine> {
        if self.is_infinite {
            self.stop();
        }
        self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

fn info(decision: &Decision, game: &Game, time: Duration, notation: Notation) -> String {
    let line = if decision.line().is_empty() { &[decision.column()] } else { decision.line() };
    let depth = decision.depth().map_or(line.len(), |depth| depth as usize);
    let nodes = decision.nodes().unwrap_or(0);
    let speed = (nodes as f64 / time.as_secs_f64().max(1e-6)) as u64;
    let mut text =
        format!("info depth {depth} nodes {nodes} time {} nps {speed}", time.as_millis());
    let seats = game.rules().seats();
    text.extend(decision.evaluation().map(|evaluation| match evaluation {
        Evaluation::Proven(Outlook::Win(moves)) => {
            format!(" score mate {}", moves.saturating_sub(1) * seats + 1)
        }
        Evaluation::Proven(Outlook::Loss(moves)) => format!(" score mate -{}", moves * seats),
        Evaluation::Estimate(centipawns) => format!(" score cp {centipawns}"),
        _ => " score cp 0".to_owned(),
    }));
    text + " pv " + &notation.write(game, line)
}
