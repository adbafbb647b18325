//! A module for each command. Its `Args` carries its help text.

mod analyze;
mod book;
mod check;
mod choose_move;
mod class;
mod completions;
mod grade;
mod join;
mod lab;
mod led;
mod lessons;
mod picture;
mod play;
mod puzzles;
mod report;
mod review;
mod serve;
mod solve;
mod tournament;
mod ugi;
mod web;

#[derive(clap::Subcommand)]
pub enum Command {
    Play(play::Args),
    Web(web::Args),
    Serve(serve::Args),
    Join(join::Args),
    Lab(lab::Args),
    Led(led::Args),
    Move(choose_move::Args),
    Solve(solve::Args),
    Analyze(analyze::Args),
    Review(review::Args),
    Picture(picture::Args),
    Puzzles(puzzles::Args),
    Lessons(lessons::Args),
    Tournament(tournament::Args),
    Report(report::Args),
    Grade(grade::Args),
    Class(Box<class::Args>),
    Check(check::Args),
    Ugi(ugi::Args),
    Book(book::Args),
    Completions(completions::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Play(args) => play::run(args),
            Self::Web(args) => web::run(args),
            Self::Serve(args) => serve::run(args),
            Self::Join(args) => join::run(args),
            Self::Lab(args) => lab::run(args),
            Self::Led(args) => led::run(args),
            Self::Move(args) => choose_move::run(args),
            Self::Solve(args) => solve::run(args),
            Self::Analyze(args) => analyze::run(args),
            Self::Review(args) => review::run(args),
            Self::Picture(args) => picture::run(args),
            Self::Puzzles(args) => puzzles::run(args),
            Self::Lessons(args) => lessons::run(args),
            Self::Tournament(args) => tournament::run(args),
            Self::Report(args) => report::run(args),
            Self::Grade(args) => grade::run(args),
            Self::Class(args) => class::run(*args),
            Self::Check(args) => check::run(args),
            Self::Ugi(args) => ugi::run(args),
            Self::Book(args) => book::run(args),
            Self::Completions(args) => completions::run(args),
        }
    }
}
