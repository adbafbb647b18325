use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use connect4_class::{Download, Site};

#[derive(Clone, Debug, clap::Args)]
pub struct SiteOptions {
    /// The zip from the course site, or a folder with a folder, an archive or a file for each student
    submissions: PathBuf,
    /// Moodle's grading worksheet or Canvas's gradebook, of which a filled copy is written
    #[arg(long, value_name = "FILE", help_heading = "Course site")]
    gradebook: Option<PathBuf>,
    /// The gradebook's column for the marks
    #[arg(long, value_name = "NAME", requires = "gradebook", help_heading = "Course site")]
    gradebook_column: Option<String>,
    /// Canvas's roster of a set of groups, whose members share their group's mark
    #[arg(long, value_name = "FILE", help_heading = "Course site")]
    groups: Option<PathBuf>,
    /// Whose naming the submissions have [default: their names decide]
    #[arg(long, value_name = "NAME", value_parser = site(), ignore_case = true, help_heading = "Course site")]
    site: Option<Site>,
}

impl SiteOptions {
    pub fn download(self) -> Download {
        let Self { submissions, gradebook, gradebook_column, groups, site } = self;
        Download { submissions, gradebook, gradebook_column, groups, site }
    }
}

fn site() -> impl TypedValueParser<Value = Site> {
    PossibleValuesParser::new(Site::flags())
        .map(|flag| Site::of_flag(&flag).expect("clap takes only these"))
}
