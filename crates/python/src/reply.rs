//! Finds the move in an answer written as prose. Where the text leaves a doubt, it finds none.

/// Words after which a number is the answer, whatever else the text says.
const VERDICTS: [&str; 4] = ["answer", "boxed", "decision", "final"];
const INTENTS: [&str; 17] = [
    "action", "choice", "choose", "choosing", "chose", "drop", "dropping", "go", "move", "pick",
    "place", "play", "playing", "put", "select", "take", "try",
];
/// What may stand between one of those and its number.
const LINKS: [&str; 23] = [
    "a", "an", "at", "be", "col", "column", "disc", "for", "i", "in", "into", "is", "it", "ll",
    "my", "number", "piece", "text", "the", "to", "will", "with", "would",
];
/// A move that follows one of these in its clause is not the writer's.
const DENIALS: [&str; 11] =
    ["avoid", "cannot", "could", "if", "might", "never", "not", "opponent", "t", "they", "you"];
/// A number after or before one of these counts something else.
const OTHER_NOUNS: [&str; 6] = ["connect", "player", "row", "rows", "step", "turn"];
const COUNTED: [&str; 5] = ["columns", "discs", "moves", "pieces", "rows"];
const NUMBERS: [&str; 10] =
    ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
const ORDINALS: [&str; 10] =
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];

/// How plainly a number is given as the move.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Weight {
    Mentioned,
    Intended,
    Final,
}

/// The number of the column that `reply` plays, as it is written. The board may have no such column.
pub fn column_number(reply: &str) -> Option<i64> {
    let reply = reply.to_lowercase();
    let said = reply.rsplit("</think>").next()?;
    let said = said.split("<think>").next()?;
    let (mut mentions, mut waits) = (Vec::new(), false);
    for line in said.lines().filter(|line| !line.trim().is_empty()) {
        let all = words(line);
        // A heading such as "Answer:" may have its number on the next line.
        match all[..] {
            [only] | ["column", only] if let Some(number) = number(only, true) => {
                mentions.push((if waits { Weight::Final } else { Weight::Intended }, Some(number)));
            }
            _ => clauses(line).for_each(|clause| read_clause(&words(clause), &mut mentions)),
        }
        waits = all.last().is_some_and(|word| VERDICTS.contains(word));
    }
    let weight = mentions.iter().map(|&(weight, _)| weight).max()?;
    let mut numbers = mentions.iter().filter(|own| own.0 == weight).map(|own| own.1);
    let last = numbers.next_back()?;
    if weight > Weight::Mentioned || numbers.all(|number| number == last) { last } else { None }
}

fn clauses(line: &str) -> impl Iterator<Item = &str> {
    let sentences = line.split(". ").flat_map(|sentence| sentence.split(['!', '?', ';']));
    sentences.flat_map(|sentence| sentence.split(", so ")).flat_map(|part| part.split(" but "))
}

/// A sign or a decimal point stays in its word, so that neither -1 nor 0.4 passes for a column.
fn words(text: &str) -> Vec<&str> {
    let words = text.split(|letter: char| !letter.is_alphanumeric() && !"-.".contains(letter));
    words.map(|word| word.trim_end_matches(['-', '.'])).filter(|word| !word.is_empty()).collect()
}

fn number(word: &str, may_be_spelled: bool) -> Option<i64> {
    let spelled = NUMBERS.iter().zip(1..).find(|(name, _)| may_be_spelled && **name == word);
    spelled.map(|(_, number)| number).or_else(|| word.parse().ok())
}

fn ordinal(word: &str) -> Option<i64> {
    let spelled = ORDINALS.iter().zip(1..).find(|(name, _)| **name == word);
    let digits = ["st", "nd", "rd", "th"].iter().find_map(|ending| word.strip_suffix(ending));
    spelled.map(|(_, number)| number).or_else(|| digits?.parse().ok())
}

/// Adds each number that may be the move. It is `None` where another is offered beside it, or
/// where the columns may be counted from the right.
fn read_clause(words: &[&str], mentions: &mut Vec<(Weight, Option<i64>)>) {
    let (mut weight, mut is_denied) = (Weight::Mentioned, false);
    for (place, &word) in words.iter().enumerate() {
        let (before, after) = (words[..place].last().unwrap_or(&""), &words[place + 1..]);
        let names_a_column = after.starts_with(&["column"]);
        let nth = ordinal(word).filter(|_| names_a_column);
        if let Some(found) = nth.or_else(|| number(word, *before == "column")) {
            let is_other = OTHER_NOUNS.contains(before)
                || (*before == "move" && names_a_column && nth.is_none())
                || after.starts_with(&["in", "a", "row"])
                || after.first().is_some_and(|next| COUNTED.contains(next));
            let is_in_doubt = match after {
                ["column", ..] if nth.is_some() => {
                    ["or", "and"].contains(before) || after.contains(&"right")
                }
                ["or" | "and", "column", next, ..] | ["or" | "and", next, ..] | [next, ..] => {
                    number(next, false).is_some()
                }
                [] => false,
            };
            if !is_other && !is_denied {
                mentions.push((weight, Some(found).filter(|_| !is_in_doubt)));
            }
            weight = Weight::Mentioned;
        } else if VERDICTS.contains(&word) {
            (weight, is_denied) = (Weight::Final, false);
        } else if INTENTS.contains(&word) {
            weight = weight.max(Weight::Intended);
        } else if word == "i" && !["if", "could", "might"].contains(before) {
            is_denied = false;
        } else if !LINKS.contains(&word) {
            weight = Weight::Mentioned;
            is_denied |= DENIALS.contains(&word);
        }
    }
}
