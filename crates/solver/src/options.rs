use connect4_rules::Rules;

use super::Book;
use super::cpu::InstructionSet;

/// How a [`Solver`](super::Solver) may use the machine. No option changes a score.
#[derive(Clone, Debug)]
pub struct SolverOptions {
    pub(super) memory: usize,
    pub(super) threads: usize,
    pub(super) instructions: InstructionSet,
    book: BookChoice,
}

#[derive(Clone, Debug)]
enum BookChoice {
    BuiltIn,
    Given(Book),
    None,
}

impl SolverOptions {
    /// A 64 MB table, one thread, and the built-in book if the rules have one.
    pub fn new() -> Self {
        Self {
            memory: 64 << 20,
            threads: 1,
            instructions: InstructionSet::best(),
            book: BookChoice::BuiltIn,
        }
    }

    /// The size of the shared table, in bytes. Each thread adds a small table of its own.
    #[must_use]
    pub fn with_memory(self, bytes: usize) -> Self {
        Self { memory: bytes, ..self }
    }

    /// The most threads that work on one hard position.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: threads.max(1), ..self }
    }

    /// Answers openings from `book`, in place of the built-in one.
    #[must_use]
    pub fn with_book(self, book: Book) -> Self {
        Self { book: BookChoice::Given(book), ..self }
    }

    /// Searches every position, even those of the built-in book.
    #[must_use]
    pub fn without_book(self) -> Self {
        Self { book: BookChoice::None, ..self }
    }

    /// The name of the code that searches will run, as `CONNECT4_CPU` spells it.
    pub fn instruction_set(&self) -> &'static str {
        let named = InstructionSet::available().find(|&(_, set)| set == self.instructions);
        named.map_or("portable", |(name, _)| name)
    }

    pub(super) fn book_for(&self, rules: Rules) -> Option<Book> {
        match &self.book {
            BookChoice::BuiltIn => Book::built_in_for(rules),
            BookChoice::Given(book) => Some(book.clone()),
            BookChoice::None => None,
        }
    }
}

impl Default for SolverOptions {
    fn default() -> Self {
        Self::new()
    }
}
