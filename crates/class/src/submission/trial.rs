//! Chooses the bot among the candidates by trying them.

use connect4_arena::inner::Entry;
use connect4_engine::{Budget, Game, Host, Player, random_position};

use super::candidates::Candidate;
use super::{CALL_ADVICE, Certainty, Failure, Prepared, Ready, no_bot};
use crate::bot::{Fault, FaultKind};
use crate::courses::Marking;
use crate::venue::{Record, Venue};
use crate::{Status, assessment, grade, machine, transcripts};

const MOST_TRIED: usize = 12;
/// A bot must give a legal move on one board that is about this full, in eighths.
const FULLNESS: [usize; 3] = [3, 2, 0];
/// A name such as `agent.py` counts for this share of the positions, since so few prove little.
const HEAD_START: f64 = 0.15;

pub struct Trial<'a> {
    pub found: &'a mut Prepared,
    pub venue: &'a Venue,
    pub host: &'a dyn Host,
}

/// A candidate that does not play.
struct Setback {
    name: String,
    failure: Failure,
    /// If it starts, it is marked where nothing else plays.
    ready: Option<Ready>,
}

impl Trial<'_> {
    /// With `pick`, an earlier run has chosen already.
    pub fn choose(
        mut self,
        candidates: &[Candidate],
        pick: Option<&str>,
        mut prepare: impl FnMut(&Candidate) -> Result<Vec<Ready>, Failure>,
    ) -> Result<Ready, Failure> {
        if let Some(pick) = pick {
            let named = candidates.iter().filter(|own| pick.starts_with(&own.name()));
            let named = named.max_by_key(|own| own.name().len());
            let ways = named.map(&mut prepare).transpose()?.unwrap_or_default();
            let gone = || no_bot(format!("{pick} is no longer found"));
            return ways.into_iter().find(|own| own.name == pick).ok_or_else(gone);
        }
        let candidates = &candidates[..candidates.len().min(MOST_TRIED)];
        let (best, mut setbacks) = (candidates[0].standing, Vec::<Setback>::new());
        for equals in candidates.chunk_by(|a, b| a.standing == b.standing) {
            // A sample or a helper must not earn the mark of a bot that is broken.
            let own = equals[0].standing;
            let is_lesser = (own.wanted, own.is_own_work, own.likeness, own.is_no_helper)
                < (best.wanted, best.is_own_work, best.likeness, best.is_no_helper);
            if is_lesser && setbacks.iter().any(Setback::is_a_bots) || self.host.should_stop() {
                break;
            }
            let mut ways = Vec::new();
            for candidate in equals {
                match prepare(candidate) {
                    Ok(own) => ways.extend(own),
                    Err(failure) => {
                        setbacks.push(Setback { name: candidate.name(), failure, ready: None })
                    }
                }
            }
            ways.sort_by_key(|own| own.certainty);
            if let [only] = &ways[..]
                && candidates.len() == 1
                && only.certainty != Certainty::Guess
            {
                return Ok(only.clone());
            }
            let playing = self.playing(&ways, &mut setbacks);
            if !playing.is_empty() {
                return self.among(&playing, &setbacks);
            }
        }
        let first = setbacks.iter().position(Setback::is_a_bots).unwrap_or(0);
        let Some(Setback { name, failure, ready }) = setbacks.into_iter().nth(first) else {
            return Err(no_bot("it was interrupted".to_owned()));
        };
        self.found.bot = Some(name).filter(|_| failure.status != Status::NoBot);
        ready.ok_or(failure)
    }

    /// The surest of `ways` that play. A file's other bots are tried too if one that was meant is
    /// broken, but a guess only if there is no bot at all.
    fn playing<'w>(&self, ways: &'w [Ready], setbacks: &mut Vec<Setback>) -> Vec<&'w Ready> {
        let mut playing = Vec::new();
        for ways in ways.chunk_by(|a, b| a.certainty == b.certainty) {
            let is_one_broken = setbacks.iter().any(Setback::is_a_bots);
            let is_worth_trying = match ways[0].certainty {
                Certainty::Meant => true,
                Certainty::Other => playing.is_empty() || is_one_broken,
                Certainty::Guess => playing.is_empty() && !is_one_broken,
            };
            for way in ways.iter().filter(|_| is_worth_trying) {
                match self.setback(way) {
                    Some(setback) => setbacks.push(setback),
                    None => playing.push(way),
                }
            }
        }
        playing
    }

    fn setback(&self, way: &Ready) -> Option<Setback> {
        if way.course.marking == Marking::Transcripts {
            return None;
        }
        let setback = |failure, ready| Some(Setback { name: way.name.clone(), failure, ready });
        let mut player = match self.venue.start(way, false, &Record::default(), self.host) {
            Ok(player) => player,
            Err(failure) => return setback(failure, None),
        };
        let (rules, mut first) = (self.venue.rules, None);
        for eighths in FULLNESS {
            let discs = rules.cells() * eighths / 8;
            let game: Game = random_position(rules, discs..=discs, eighths as u64);
            player.new_game(0);
            let error = player.choose(&game, &Budget::new().with_host(self.host)).err()?;
            first.get_or_insert(Fault::of(&error));
        }
        let Fault { kind, cause } = first?;
        let is_compiled =
            matches!(way.submission.entry, Entry::Program(_)) && !way.kind.contains("Python");
        let is_chatter = cause.contains("not a column number") || cause.contains("unasked");
        if way.certainty == Certainty::Guess && (!is_compiled || is_chatter) {
            let cause = format!(
                "{} is neither a Kaggle agent nor a program of the line protocol. {CALL_ADVICE}\n\nWhen it was asked for a move, {cause}",
                way.name
            );
            return setback(no_bot(cause), None);
        }
        let blamed = way.blame(&cause).filter(|_| kind == FaultKind::Crash);
        setback(blamed.unwrap_or(Failure { status: Status::StartFailed, cause }), Some(way.clone()))
    }

    /// The best of the bots that play, with a doubt wherever another could have been meant.
    fn among(&mut self, playing: &[&Ready], setbacks: &[Setback]) -> Result<Ready, Failure> {
        // What the machine kept from playing may be the real bot.
        if let Some(own) =
            setbacks.iter().find(|own| machine::trouble_in(&own.failure.cause).is_some())
        {
            return Err(own.failure.clone());
        }
        let mut chosen = playing[0];
        if playing.len() > 1 {
            let results: Vec<_> = playing.iter().map(|own| self.audition(own)).collect();
            let file = chosen.name.split(" (").next().unwrap_or_default();
            let head_start = if super::has_usual_name(file.as_ref()) { HEAD_START } else { 0.0 };
            let worth = |place: usize| results[place].0 + if place == 0 { head_start } else { 0.0 };
            let best = (0..playing.len()).rev().max_by(|&a, &b| worth(a).total_cmp(&worth(b)));
            let best = best.unwrap_or_default();
            chosen = playing[best];
            let rivals = playing.iter().zip(&results).filter(|(_, own)| own.1 != results[best].1);
            let rivals = Vec::from_iter(
                rivals.map(|(own, result)| format!("{} {:.0}%", own.name, 100.0 * result.0)),
            );
            if !rivals.is_empty() {
                let (name, percent) = (&chosen.name, 100.0 * results[best].0);
                self.found.doubts.push(format!(
                    "It holds several bots, and {name} was marked. In a short trial it scored {percent:.0}%, and {}.",
                    rivals.join(", ")
                ));
            }
        }
        for Setback { name, failure, .. } in setbacks.iter().filter(|own| own.is_a_bots()).take(3) {
            let cause = assessment::headline(failure.status, &failure.cause);
            self.found
                .doubts
                .push(format!("{name} was passed over, since it does not play: {cause}."));
            self.found.is_a_fallback = true;
        }
        Ok(chosen.clone())
    }

    /// Its share of right answers, and the answers.
    fn audition(&self, way: &Ready) -> (f64, String) {
        if way.course.marking == Marking::Transcripts {
            let found = transcripts::compare(way, self.venue, self.host);
            return (
                found.share(),
                format!("{:?}", Vec::from_iter(found.cases.iter().map(|own| &own.difference))),
            );
        }
        let started = self.venue.start(way, false, &Record::default(), self.host);
        let (Some(exam), Ok(mut player)) = (self.venue.audition(self.host), started) else {
            return (0.0, way.name.clone());
        };
        let games: Vec<_> = exam.positions().map(|(game, ..)| game).collect();
        let answers = grade::answers(grade::ask(&mut player, &games, 0, self.host));
        let grade = exam.mark("", &answers, 0);
        let columns = Vec::from_iter(answers.iter().map(|own| own.as_ref().ok()));
        ((grade.kept_outcome() + grade.perfect()) / 2.0, format!("{columns:?}"))
    }
}

impl Setback {
    /// Whether the candidate was a bot, though a broken one.
    fn is_a_bots(&self) -> bool {
        self.failure.status != Status::NoBot
    }
}
