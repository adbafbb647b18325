//! Ratings on a scale that some players fix.

use std::collections::HashSet;

use super::Standings;
use super::rate::rounded;
use crate::ArenaError;
use crate::rating::{Anchors, Fit};
use crate::text::listed;

const FARTHEST_ELO: f64 = 10_000.0;

impl Standings {
    /// The same results, rated with each named player held at its Elo. One anchor shifts the
    /// scale, and several also fix the gaps between them. Errors are then relative to the anchors.
    ///
    /// ```
    /// use connect4_arena::{Entrant, Factory, Tournament};
    /// use connect4_engine::Rules;
    /// use std::sync::atomic::AtomicBool;
    ///
    /// let entrant = |name: &str| Entrant::from_spec(&name.parse().unwrap(), &Factory::new());
    /// let tournament = Tournament::new(Rules::STANDARD, ["random", "greedy"].map(entrant));
    /// let standings = tournament.run(&AtomicBool::new(false), |_status| {})?;
    /// let standings = standings.anchored(&[("random", 1000.0)])?;
    /// assert_eq!(standings.players()[0].elo(), 1000.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn anchored(mut self, anchors: &[(impl AsRef<str>, f64)]) -> Result<Self, ArenaError> {
        let players = self.tables().flat_map(|table| &table.players);
        let mut seen = HashSet::new();
        let names =
            players.map(|player| player.name.clone()).filter(|name| seen.insert(name.clone()));
        places(&Vec::from_iter(names), anchors)?;
        self.other_rules.iter_mut().try_for_each(|table| table.hold(anchors))?;
        self.hold(anchors).map(|()| self)
    }

    /// Rates this table again, with those of the anchors that play in it.
    fn hold(&mut self, anchors: &[(impl AsRef<str>, f64)]) -> Result<(), ArenaError> {
        let names: Vec<_> = self.players.iter().map(|player| player.name.clone()).collect();
        let anchors = anchors.iter().map(|(name, elo)| (name.as_ref().to_owned(), *elo));
        let anchors = Vec::from_iter(anchors.filter(|(name, _)| names.contains(name)));
        if anchors.is_empty() {
            return Ok(());
        }
        let fit = Fit::anchored(names.len(), &self.samples, &places(&names, &anchors)?);
        for (place, player) in self.players.iter_mut().enumerate() {
            player.elo = rounded(fit.elo[place]);
            player.elo_error = player.elo_error.and(Some(rounded(fit.error[place])));
        }
        self.assign_ranks();
        self.notes.retain(|note| !self.fit_notes.contains(note));
        self.fit_notes = self.notes_on(&fit);
        let held = anchors.iter().map(|(name, elo)| format!("{name} at {elo}"));
        self.fit_notes.push(format!("The scale is fixed by {}.", listed(&Vec::from_iter(held))));
        self.notes.extend(self.fit_notes.iter().cloned());
        Ok(())
    }

    /// Refuses now what [`Self::anchored`] would refuse after a tournament between `names`.
    pub fn check_anchors(
        names: &[impl AsRef<str>],
        anchors: &[(impl AsRef<str>, f64)],
    ) -> Result<(), ArenaError> {
        places(&connect4_engine::record::unique_names(names), anchors).map(drop)
    }
}

fn places(names: &[String], anchors: &[(impl AsRef<str>, f64)]) -> Result<Anchors, ArenaError> {
    let mut places = Anchors::new();
    for (name, elo) in anchors {
        let name = name.as_ref();
        let fault = match names.iter().position(|own| own == name) {
            None => format!("is none of the players, who are {}", listed(names)),
            Some(_) if !(-FARTHEST_ELO..=FARTHEST_ELO).contains(elo) => {
                format!("needs an Elo from -{FARTHEST_ELO} to {FARTHEST_ELO}, not {elo}")
            }
            Some(place) if places.insert(place, *elo).is_some() => "is given twice".to_owned(),
            Some(_) => continue,
        };
        return Err(ArenaError::Settings(format!("the anchor {name} {fault}")));
    }
    Ok(places)
}
