//! Bots in Java.

use std::env;
use std::path::{Path, PathBuf};

use super::Failure;
use super::build::{Recipe, argument, top_folder, with_extension, words};
use super::source::{Language, Source};
use super::workshop::Workshop;
use crate::harness;

const CLASSES: &str = "connect4-classes";
/// The compiler cannot see that the harness uses these, since it looks them up by name.
const LOOKED_UP: [&str; 4] = ["Connect4Harness", "Connect4Call", "Connect4State", "GameState_"];

impl Workshop<'_> {
    /// Compiles `main` and what it uses, so that a broken draft beside it costs nothing.
    pub fn java(
        &self,
        main: &Source,
        call: Option<&str>,
    ) -> Result<(PathBuf, Vec<Vec<String>>), Failure> {
        if let Some(call) = call {
            self.write_beside(main, "Connect4Call.java", &harness::java_call(call))?;
            for (name, text) in harness::JAVA {
                self.write_beside(main, name, text)?;
            }
        }
        let mut sources = self.sources();
        // Tests need libraries that are not handed in.
        sources.retain(|own| own.language == Language::Java && !own.text.contains("org.junit"));
        // The compiler refuses a byte order mark, and a comment in a code page.
        sources.iter().try_for_each(|own| self.write(&own.place, &own.text))?;
        let is_needed = |own: &&Source| {
            let is_looked_up = LOOKED_UP.iter().any(|start| own.stem().starts_with(start));
            own.place == main.place
                || call.is_some() && is_looked_up && own.folder() == main.folder()
        };
        let needed: Vec<_> = sources.iter().filter(is_needed).collect();
        let class = if call.is_some() { "Connect4Harness".to_owned() } else { main.stem() };
        self.follow(self.javac(main, &class, &needed)).or_else(|failure| {
            // A class that is not public may lie in a file of another name.
            match failure.cause.contains("cannot find symbol") && sources.len() > needed.len() {
                true => self
                    .follow(self.javac(main, &class, &Vec::from_iter(&sources)))
                    .or(Err(failure)),
                false => Err(failure),
            }
        })
    }

    fn javac(&self, main: &Source, class: &str, parts: &[&Source]) -> Recipe {
        // A class in a package lies as many folders deep as the package's name has parts.
        let depth = main.java_package().map_or(0, |name| name.split('.').count());
        let base = main.folder().ancestors().nth(depth).unwrap_or(main.folder());
        let folder = if top_folder(main).starts_with(base) { base } else { top_folder(main) };
        let jars = with_extension(&self.root().join(folder), &["jar"]);
        let path = env::join_paths([PathBuf::from(CLASSES)].into_iter().chain(jars));
        let path = path.unwrap_or(CLASSES.into()).to_string_lossy().into_owned();
        let mut build = words(&format!(
            "javac -J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1 -encoding UTF-8 -nowarn -d {CLASSES} -cp"
        ));
        let files = [base].into_iter().chain(parts.iter().map(|own| Path::new(&own.place)));
        build.extend([path.clone(), "-sourcepath".to_owned()]);
        build.extend(files.filter_map(|place| argument(place, folder)));
        let mut run = words("java -XX:+UseSerialGC -XX:-UsePerfData -Djava.awt.headless=true");
        // Java collects its garbage only as it nears its own limit.
        let memory = self.venue.factory.confinement().memory();
        run.extend(memory.map(|bytes| format!("-Xmx{}m", (bytes >> 20) * 3 / 4)));
        let package = main.java_package().map(|name| format!("{name}.")).unwrap_or_default();
        run.extend(["-cp".to_owned(), path, package + class]);
        Recipe { folder: folder.to_owned(), build, run: Some(run) }
    }
}
