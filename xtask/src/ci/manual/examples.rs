//! Finds the `connect4` commands of a page, or of a command's help.

pub struct Example {
    pub command: String,
    /// What the page shows it printing, in which `...` ends what is compared of a line.
    pub output: Option<Vec<String>>,
}

impl Example {
    fn new(command: &str) -> Self {
        Self { command: command.to_owned(), output: None }
    }

    /// Whether the command is meant to run until it is stopped.
    pub fn is_server(&self) -> bool {
        let words: Vec<_> = self.without_remark().split_whitespace().collect();
        let is_server = |pair: &[&str]| matches!(pair, ["connect4", "web" | "serve"]);
        words.windows(2).any(is_server) && !words.contains(&"--help")
    }

    fn is_runnable(&self) -> bool {
        let is_ours = |part: &str| part.split_whitespace().next() == Some("connect4");
        self.without_remark().split('|').any(is_ours) && !self.has_placeholder()
    }

    /// Words in capitals stand for what the reader fills in.
    fn has_placeholder(&self) -> bool {
        let is_placeholder = |word: &str| {
            let word = word.trim_matches(['[', ']', '.']);
            !word.is_empty() && word.chars().all(|letter| letter.is_ascii_uppercase())
        };
        self.without_remark().split_whitespace().any(is_placeholder)
    }

    fn without_remark(&self) -> &str {
        self.command.split(" #").next().unwrap_or_default()
    }
}

/// The lines of `sh` blocks, the transcripts that start with `$`, and whole commands in the text.
pub fn of_page(text: &str) -> Vec<Example> {
    let mut examples: Vec<Example> = Vec::new();
    for (index, part) in text.replace("\\\n", "").split("```").enumerate() {
        if index % 2 == 0 {
            let spans = part.split('`').skip(1).step_by(2);
            // Two words only name a command.
            examples.extend(spans.filter(|span| span.split(' ').count() > 2).map(Example::new));
        } else if let Some(script) = part.strip_prefix("sh\n") {
            examples.extend(script.lines().map(Example::new));
        } else {
            examples.extend(part.split("\n$ ").skip(1).map(|transcript| {
                let (command, output) = transcript.split_once('\n').unwrap_or((transcript, ""));
                let output = Some(output.lines().map(String::from).collect());
                Example { output, ..Example::new(command) }
            }));
        }
    }
    examples.retain(Example::is_runnable);
    examples
}

/// An example's remark stands two spaces or more after it.
pub fn of_help(text: &str) -> Vec<Example> {
    let lines = text.lines().skip_while(|line| *line != "Examples:").skip(1);
    let commands = lines.map_while(|line| line.strip_prefix("  ")?.split("  ").next());
    commands.map(Example::new).filter(|example| !example.has_placeholder()).collect()
}
