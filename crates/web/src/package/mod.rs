//! The calls behind the classes of the npm package. `npm/calls.d.ts` is generated from their list.
//!
//! Columns count from 0 here. No server answers these calls, since they set their own limits.

mod fault;
mod findings;
mod game;
mod player;
mod position;
mod solver;

use connect4_engine::Host;
use connect4_engine::solver::Solver;
use serde::Serialize;
use serde::de::DeserializeOwned;

use fault::{Code, Fault};

/// What is kept between calls. The first call to each instance of a module makes it.
#[derive(Default)]
pub struct Kept {
    solver: Option<Solver>,
    player: Option<player::KeptPlayer>,
}

/// What was made once can only fail to be made again, in a new worker, for lack of memory.
fn made<T>(kept: &mut Option<T>) -> Result<&mut T, Fault> {
    kept.as_mut().ok_or_else(|| Code::Memory.because("there was no memory to start again with"))
}

pub trait Call: DeserializeOwned {
    type Answer: Serialize;

    fn answer(self, kept: &mut Kept, host: &dyn Host) -> Result<Self::Answer, Fault>;
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
enum Reply<T> {
    Answer(T),
    Fault(Fault),
}

macro_rules! calls {
    ($($feature:literal { $($name:literal: $call:ty,)* })*) => {
        /// Answers the call `name` with `{"answer": ...}` or `{"fault": ...}`.
        pub fn respond(kept: &mut Kept, name: &str, fields: &str, host: &dyn Host) -> String {
            match name {
                $($($name if cfg!(feature = $feature) => reply::<$call>(kept, fields, host),)*)*
                _ => unreachable!("the package makes no call {name:?} to this module"),
            }
        }

        #[cfg(test)]
        pub fn declare(types: &mut crate::tests::types::Declarations) {
            $($(types.request::<$call, <$call as Call>::Answer>($name);)*)*
            types.add::<Fault>();
        }
    };
}

calls! {
    "query" {
        "read": game::Read,
        "play": game::Play,
        "undo": game::Undo,
        "draw": game::Draw,
        "svg": game::DrawSvg,
    }
    "search" {
        "prepareSolver": solver::SolverSettings,
        "score": solver::AskScore,
        "scores": solver::AskScores,
        "bestColumns": solver::AskBestColumns,
        "bestLine": solver::AskBestLine,
        "analyze": solver::AskAnalysis,
        "review": solver::AskReview,
        "story": solver::AskStory,
        "preparePlayer": player::PlayerSettings,
        "choose": player::Choose,
    }
}

fn reply<C: Call>(kept: &mut Kept, fields: &str, host: &dyn Host) -> String {
    let call = serde_json::from_str::<C>(fields).map_err(Code::Argument.fault());
    let reply = call.and_then(|call| call.answer(kept, host));
    serde_json::to_string(&reply.map_or_else(Reply::Fault, Reply::Answer))
        .expect("replies have only text as keys")
}
