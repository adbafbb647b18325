//! The names of rooms and people, and their tokens, from the system's source of randomness.

use sha2::{Digest, Sha256};

/// Crockford's base 32, which leaves out the letters that look like digits.
const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
const CODE_LENGTH: usize = 8;

/// Five bits for each letter.
fn letters<const N: usize>() -> String {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the system gives random bytes");
    spelled(&bytes)
}

fn spelled(bytes: &[u8]) -> String {
    bytes.iter().map(|&byte| char::from(ALPHABET[usize::from(byte) % ALPHABET.len()])).collect()
}

pub fn id() -> String {
    letters::<20>()
}

pub fn code() -> String {
    letters::<CODE_LENGTH>().to_uppercase()
}

pub fn token() -> String {
    letters::<32>()
}

/// The token of a person's seat, which can be told again although it is not stored.
pub fn seat_token(person_token: &str, room: &str) -> String {
    spelled(&Sha256::digest(format!("{room} {person_token}")))
}

pub fn below(bound: usize) -> usize {
    seed() as usize % bound
}

pub fn seed() -> u64 {
    getrandom::u64().expect("the system gives random bytes")
}

/// A token has 160 random bits, so its hash needs no salt.
pub fn hash(token: &str) -> String {
    base16ct::lower::encode_string(&Sha256::digest(token))
}

/// The code that somebody means, however they have typed it.
pub fn as_code(typed: &str) -> Option<String> {
    let letters = typed.chars().filter(|letter| !" -".contains(*letter));
    let meant = |letter: char| match letter.to_ascii_uppercase() {
        'O' => '0',
        'I' | 'L' => '1',
        other => other,
    };
    Some(letters.map(meant).collect::<String>()).filter(|code| code.len() == CODE_LENGTH)
}
