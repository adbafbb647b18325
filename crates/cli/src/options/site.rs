use std::path::PathBuf;

use connect4_class::Download;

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
}

impl SiteOptions {
    pub fn download(self) -> Download {
        let Self { submissions, gradebook, gradebook_column } = self;
        Download { submissions, gradebook, gradebook_column, ..Download::default() }
    }
}
