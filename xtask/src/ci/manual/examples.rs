//! Finds the examples of a page, or of a command's help.

/// Commands that build or install. Other steps run what these stand for, on the checkout.
const BUILDING: [&str; 6] =
    ["cargo ", "rustup ", "pip ", "npm ", "cd firmware", "alphazero/train.py"];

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

    fn is_ours(&self) -> bool {
        let is_ours = |part: &str| part.split_whitespace().next() == Some("connect4");
        self.without_remark().split('|').any(is_ours) && !self.has_placeholder()
    }

    fn is_runnable(&self) -> bool {
        !self.has_placeholder() && !BUILDING.iter().any(|words| self.command.contains(words))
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

/// The examples of a page, in their order. The Python step runs the `pycon` blocks.
pub fn of_page(text: &str) -> Vec<Example> {
    let (text, mut examples) = (text.replace("\\\n", ""), Vec::new());
    for parts in Vec::from_iter(text.split("```")).chunks(2) {
        let spans = parts[0].split('`').skip(1).step_by(2);
        // Two words only name a command.
        let commands = spans.filter(|span| span.split(' ').count() > 2).map(Example::new);
        examples.extend(commands.filter(Example::is_ours));
        if let Some((language, code)) = parts.get(1).and_then(|block| block.split_once('\n')) {
            examples.extend(of_block(parts[0], language, code));
        }
    }
    examples
}

/// A block that its paragraph says to save is written to that file, for later commands to use.
fn of_block(before: &str, language: &str, code: &str) -> Vec<Example> {
    let paragraph = before.trim_end().rsplit("\n\n").next().unwrap_or_default().replace('\n', " ");
    let saving = paragraph.split_once("Save ").and_then(|(_, rest)| rest.split_once(" as `"));
    let given_to = |command: &str| vec![Example::new(&format!("{command} <<'END'\n{code}END"))];
    match (saving.and_then(|(_, rest)| rest.split('`').next()), language) {
        (Some(file), _) => given_to(&format!("cat > {file}")),
        // A copy of a file in examples/ is run by that file's test.
        (None, _) if paragraph.contains("](../examples/") && language != "sh" => Vec::new(),
        (None, "python") => given_to("python3"),
        (None, "sh") => code.lines().map(Example::new).filter(Example::is_runnable).collect(),
        (None, "ini") => {
            let starts =
                code.lines().filter_map(|line| line.strip_prefix("ExecStart=/usr/local/bin/"));
            starts.map(|command| Example::new(&command.replace("/var/lib/", "./"))).collect()
        }
        (None, _) => {
            let transcript = |text: &str| {
                let (command, output) = text.split_once('\n').unwrap_or((text, ""));
                let output = Some(output.lines().map(String::from).collect());
                Example { output, ..Example::new(command) }
            };
            format!("\n{code}").split("\n$ ").skip(1).map(transcript).collect()
        }
    }
}

/// An example's remark stands two spaces or more after it.
pub fn of_help(text: &str) -> Vec<Example> {
    let lines = text.lines().skip_while(|line| *line != "Examples:").skip(1);
    let commands = lines.map_while(|line| line.strip_prefix("  ")?.split("  ").next());
    commands.map(Example::new).filter(|example| !example.has_placeholder()).collect()
}

#[test]
fn a_page_gives_its_files_and_commands_in_order() {
    let page = "Run `connect4 solve 44`, not `ls a b`. Save this as\n`a.py`:\n```python\nx\n```\n\
        ```sh\ncargo test\nconnect4 move a.py\nconnect4 class ZIP\n```\n```\n$ connect4 x\n1\n```\n";
    let found = Vec::from_iter(of_page(page).into_iter().map(|example| example.command));
    assert_eq!(
        found,
        ["connect4 solve 44", "cat > a.py <<'END'\nx\nEND", "connect4 move a.py", "connect4 x"]
    );
}
