//! The pages for the students. Each is one file without scripts, since course sites block those.

mod board;
mod feedback;
mod index;
mod reasons;

use connect4_arena::inner::printable;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::marks::Rating;
use crate::matches::Tally;

pub use self::feedback::feedback;
pub use self::index::index;

const STYLE: &str = include_str!("style.css");
const GENERATOR: &str = "connect4 class";

fn page(title: &str, body: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="generator" content=(GENERATOR);
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(STYLE)) }
            }
            body { main { h1 { (title) } (body) } }
        }
    };
    page.into_string() + "\n"
}

fn log(text: &str) -> Markup {
    html! { pre tabindex="0" { (Vec::from_iter(text.lines().map(printable)).join("\n")) } }
}

fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

fn rating(Rating { elo, error }: Rating) -> Markup {
    html! { (elo.round() + 0.0) @if let Some(error) = error { small { " ± " (error.round()) } } }
}

fn results(Tally { wins, draws, losses, .. }: Tally) -> String {
    format!("{wins}–{draws}–{losses}")
}
