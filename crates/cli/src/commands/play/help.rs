//! The help that a person has asked to have while playing.

use clap::ValueEnum;
use connect4_coach::{Advice, Hint, Names, Reason};
use connect4_engine::{Column, Game, PlayerError};

use super::words;

#[derive(clap::Args)]
pub struct CoachOption {
    /// Help while playing: all of it, or the parts that are listed with commas
    #[arg(long, value_name = "PARTS", num_args = 0..=1, require_equals = true, value_delimiter = ',')]
    coach: Option<Vec<Part>>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Part {
    /// Show the cells that would win
    Threats,
    /// Give a hint in steps: the idea, the place, the move
    Steps,
    /// Ask again before a move that loses at once
    Warnings,
    /// In line mode, tell the story of each game
    Story,
}

#[derive(Default)]
pub struct Help {
    parts: Vec<Part>,
    /// The move that was warned of, which is played if it is asked for again.
    warned: Option<(Game, Column)>,
    /// A hint, with its position and the steps that are still to be told, the last first.
    hinted: Option<(Game, Hint, Vec<String>)>,
}

impl From<&CoachOption> for Help {
    fn from(option: &CoachOption) -> Self {
        let parts = match option.coach.as_deref() {
            Some([]) => Part::value_variants(),
            parts => parts.unwrap_or_default(),
        };
        Self { parts: parts.to_vec(), ..Self::default() }
    }
}

impl Help {
    pub fn has(&self, part: Part) -> bool {
        self.parts.contains(&part)
    }

    pub fn toggle(&mut self, part: Part) {
        match self.has(part) {
            true => self.parts.retain(|&each| each != part),
            false => self.parts.push(part),
        }
    }

    /// What to say instead of playing `column`.
    pub fn warning(&mut self, game: &Game, column: Column, names: Names<'_>) -> Option<String> {
        let reason = Reason::of_loss_at_once(game, column).filter(|_| self.has(Part::Warnings))?;
        let attempt = (game.clone(), column);
        (self.warned.replace(attempt.clone()) != Some(attempt)).then(|| {
            format!("Careful! {} To play it anyway, choose it again.", reason.teaser(names))
        })
    }

    /// Takes a hint that has been found, and gives its first step.
    pub fn first_step(
        &mut self,
        game: &Game,
        hint: &Result<Hint, PlayerError>,
        names: Names<'_>,
    ) -> (String, Option<Column>) {
        self.hinted = hint.as_ref().ok().map(|&hint| {
            let advice =
                Advice::towards(game, hint.column, names).filter(|_| self.has(Part::Steps));
            let steps = advice.map(|advice| vec![advice.place_text(), advice.idea]);
            (game.clone(), hint, steps.unwrap_or_default())
        });
        self.next_step(game).unwrap_or_else(|| (words::hint(hint, game), None))
    }

    /// The next step of the hint for `game`, if one is under way. The last step has the column.
    pub fn next_step(&mut self, game: &Game) -> Option<(String, Option<Column>)> {
        let (_, hint, steps) = self.hinted.as_mut().filter(|(hinted, ..)| hinted == game)?;
        if let Some(step) = steps.pop() {
            return Some((format!("Hint: {step} Ask again for more."), None));
        }
        let last = (words::hint(&Ok(*hint), game), Some(hint.column));
        self.hinted = None;
        Some(last)
    }
}
