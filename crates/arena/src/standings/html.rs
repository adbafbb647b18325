//! The standings as one page that needs no script and no other file.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::tables::{Rows, percent};
use super::{Forfeit, Standings};
use crate::text::printable;

const STYLE: &str = include_str!("report.css");

impl Standings {
    /// A self-contained HTML page with a plot of the ratings, the tables and the forfeits.
    pub fn to_html(&self) -> String {
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (self.title()) }
                    style { (PreEscaped(STYLE)) }
                }
                body { main { @for table in self.tables() { (table.sections()) } } }
            }
        };
        page.into_string() + "\n"
    }

    fn sections(&self) -> Markup {
        html! {
            h1 { "Connect Four tournament" }
            p { (self.title()) }
            @for conclusion in self.conclusions() { p { b { (conclusion) } } }
            @for note in &self.notes { p.note { (printable(note)) } }

            h2 { "Ratings" }
            (self.plot())
            (table(&self.rating_rows(), plain_cell))

            h2 { "Cross table" }
            p { "The score of the row, and its wins-draws-losses." }
            (self.cross_table())

            h2 { "By seat" }
            p { "Wins-draws-losses." }
            (table(&self.seat_rows(), plain_cell))

            h2 { "Forfeits" }
            @match self.forfeit_rows() {
                Some(rows) => (table(&rows, plain_cell)),
                None => p { "None." },
            }
            @for forfeit in &self.first_forfeits { (details(forfeit)) }
        }
    }

    fn cross_table(&self) -> Markup {
        let (ranked, between) = (self.ranked(), self.between());
        let score = |row: usize, column: usize| between(ranked[row], ranked[column])?.score(2);
        let rows = self.cross_rows(|results| Some(results.to_string()));
        table(&rows, |row, column, text| match score(row, column) {
            Some(score) => {
                let side = if score < 0.5 { "behind" } else { "ahead" };
                let tint = format!("--tint:{:.0}%", 90.0 * (score - 0.5).abs());
                html! { td class=(side) style=(tint) { (percent(score)) small { (text) } } }
            }
            None => plain_cell(row, column, text),
        })
    }
}

/// `cell` gets the places of the player and of the figure, and the figure's text.
fn table(rows: &Rows, cell: impl Fn(usize, usize, &str) -> Markup) -> Markup {
    html! {
        div.wide { table {
            tr { @for heading in &rows[0] { th { (heading) } } }
            @for (place, row) in rows[1..].iter().enumerate() {
                tr {
                    td { (row[0]) }
                    th scope="row" { (row[1]) }
                    @for (column, text) in row[2..].iter().enumerate() { (cell(place, column, text)) }
                }
            }
        } }
    }
}

fn plain_cell(_: usize, _: usize, text: &str) -> Markup {
    html! { td { (text) } }
}

fn details(forfeit: &Forfeit) -> Markup {
    let cause: Vec<_> = forfeit.cause.lines().map(printable).collect();
    html! {
        details {
            summary { (forfeit.headline()) }
            pre { (cause.join("\n")) }
            div.wide { (PreEscaped(&forfeit.board)) }
        }
    }
}
