//! Every request of the page. `requests.d.ts` is generated from this list.

use connect4_engine::Host;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::position::Position;
use crate::study::{analysis, editor, practice, puzzles, reasons, review, variations};
use crate::{Engine, Result, matches, pictures};

pub trait Request: DeserializeOwned {
    type Answer: Serialize;

    fn answer(self, engine: &Engine, host: &dyn Host) -> Result<Self::Answer>;
}

#[derive(Deserialize)]
struct Envelope {
    op: String,
}

macro_rules! requests {
    (queries { $($query:literal: $query_type:ty,)* } searches { $($search:literal: $search_type:ty,)* }) => {
        /// The JSON of the answer to `request`.
        pub fn answer(engine: &Engine, request: &[u8], host: &dyn Host) -> Result<String> {
            match serde_json::from_slice::<Envelope>(request)?.op.as_str() {
                $($query if cfg!(feature = "query") => {
                    answer_as::<$query_type>(engine, request, host)
                })*
                $($search if cfg!(feature = "search") => {
                    answer_as::<$search_type>(engine, request, host)
                })*
                op => Err(format!("this engine has no request {op:?}").into()),
            }
        }

        /// Whether answering `request` may take long, and much memory.
        pub fn is_search(request: &[u8]) -> bool {
            serde_json::from_slice(request).is_ok_and(|Envelope { op }| [$($search),*].contains(&&*op))
        }

        #[cfg(test)]
        pub fn declare(types: &mut crate::tests::types::Declarations) {
            $(types.request::<$query_type, <$query_type as Request>::Answer>($query);)*
            $(types.request::<$search_type, <$search_type as Request>::Answer>($search);)*
        }
    };
}

requests! {
    queries {
        "settings": matches::setup::AskSettings,
        "view": Position,
        "start": matches::start::Start,
        "act": matches::act::Act,
        "table": matches::table::AskTable,
        "variations": matches::table::AskVariations,
        "list": matches::files::List,
        "take": matches::files::Take,
        "compare": matches::files::Compare,
        "save": matches::files::Save,
        "picture": pictures::Draw,
        "emoji": pictures::AskEmoji,
        "review": review::BeginReview,
        "explore": variations::Explore,
        "arrange": editor::Arrange,
        "warn": reasons::Warn,
        "prompt": practice::AskPrompt,
        "lessons": practice::AskLessons,
        "rate": practice::Rate,
    }
    searches {
        "think": matches::act::Think,
        "hint": analysis::AskHint,
        "analyse": analysis::Analyse,
        "line": analysis::AskLine,
        "likelyLine": analysis::AskLikelyLine,
        "judge": review::Judge,
        "explain": reasons::Explain,
        "tell": reasons::Tell,
        "themed": practice::FindThemed,
        "try": practice::Try,
        "answer": practice::AskAnswer,
        "puzzle": puzzles::FindPuzzle,
        "pose": puzzles::Pose,
        "attempt": puzzles::Attempt,
        "solution": puzzles::AskSolution,
    }
}

fn answer_as<R: Request>(engine: &Engine, request: &[u8], host: &dyn Host) -> Result<String> {
    let request = serde_json::from_slice::<R>(request).map_err(|error| {
        format!("reload the page, which may be older than its server ({error})")
    })?;
    Ok(serde_json::to_string(&request.answer(engine, host)?)?)
}
