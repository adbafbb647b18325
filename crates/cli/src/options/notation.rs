use clap::builder::{PossibleValuesParser, TypedValueParser};
use connect4_engine::Rules;
use connect4_engine::notation::{Format, ParseError, Parser};

#[derive(Clone, Debug, clap::Args)]
pub struct NotationOptions {
    /// Count typed column numbers from 0; output still counts from 1
    #[arg(long, help_heading = "Positions")]
    zero_based: bool,
    /// The form that positions are written in [default: recognised]
    #[arg(long, value_name = "FORM", value_parser = formats(), help_heading = "Positions")]
    format: Option<Format>,
    /// The column of a table that has the positions, by its heading or its number [default: recognised]
    #[arg(long, value_name = "NAME", value_parser = name, help_heading = "Positions")]
    field: Option<String>,
    /// The disc of a drawn board that moved first, such as o, 2 or blue [default: x, 1 or red]
    #[arg(long, value_name = "DISC", value_parser = name, allow_negative_numbers = true, help_heading = "Positions")]
    first: Option<String>,
}

/// Both names have the same limit, which is checked here so that it is an error of usage.
fn name(text: &str) -> Result<String, ParseError> {
    Parser::new(Rules::STANDARD).with_field(text).map(|_| text.into())
}

fn formats() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::ALL.iter().map(|format| format.name()))
        .try_map(|name| name.parse::<Format>())
}

impl NotationOptions {
    pub fn parser(&self, rules: Rules) -> Parser {
        let parser = Parser::new(rules).with_zero_based(self.zero_based);
        let parser =
            self.field.as_ref().and_then(|it| parser.with_field(it).ok()).unwrap_or(parser);
        let parser =
            self.first.as_ref().and_then(|it| parser.with_first(it).ok()).unwrap_or(parser);
        self.format.map_or(parser, |format| parser.with_format(format))
    }
}
