//! A release's folder of listings. It is written once. Git's history shows any later change, and
//! its checksums show an edit even in a copy without history.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

const CHECKSUMS: &str = "checksums";

pub struct Release(BTreeMap<String, String>);

impl Release {
    /// Writes the named `listings` into `folder`, which must be new.
    pub fn freeze(
        folder: &Path,
        listings: impl FnOnce() -> Result<Vec<(&'static str, String)>>,
    ) -> Result<()> {
        ensure!(
            !folder.exists(),
            "{} is released, and is never written again; raise the version first",
            folder.display()
        );
        let release =
            Self(listings()?.into_iter().map(|(name, text)| (name.into(), text)).collect());
        fs::create_dir_all(folder)?;
        release.0.iter().try_for_each(|(name, text)| fs::write(folder.join(name), text))?;
        Ok(fs::write(folder.join(CHECKSUMS), release.checksums())?)
    }

    pub fn open(folder: &Path) -> Result<Self> {
        let mut files = BTreeMap::new();
        let place = folder.display();
        for entry in fs::read_dir(folder).with_context(|| format!("{place} is not a release"))? {
            let entry = entry?;
            files
                .insert(entry.file_name().display().to_string(), fs::read_to_string(entry.path())?);
        }
        let (frozen, release) = (files.remove(CHECKSUMS), Self(files));
        ensure!(
            frozen == Some(release.checksums()),
            "{place} was edited after its release: restore it, since an addition needs no listing"
        );
        Ok(release)
    }

    /// Each listing's name and text.
    pub fn listings(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, text)| (name.as_str(), text.as_str()))
    }

    fn checksums(&self) -> String {
        let sums = self.0.iter().map(|(name, text)| (crc32fast::hash(text.as_bytes()), name));
        sums.map(|(sum, name)| format!("{sum:08x} {name}\n")).collect()
    }
}

/// Fails if a release under api/ was removed, or differs from the commit that first had it.
pub fn check_history(shell: &Shell) -> Result<()> {
    let log = cmd!(shell, "git log --reverse --no-renames --diff-filter=A --format=%h --name-only");
    let log = log.args(["--", &format!("api/*/{CHECKSUMS}")]).read()?;
    let (mut commit, mut seen) = ("", BTreeSet::new());
    for line in log.lines().filter(|line| !line.is_empty()) {
        match line.strip_suffix(CHECKSUMS) {
            None => commit = line,
            Some(folder) if seen.insert(folder) => ensure!(
                cmd!(shell, "git diff --name-only {commit} -- {folder}").read()?.is_empty(),
                "{folder} has changed since its release: run `git checkout {commit} -- {folder}`"
            ),
            Some(_) => {}
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_release_is_neither_frozen_again_nor_edited() {
        let top = tempfile::tempdir().unwrap();
        let folder = top.path().join("1.0.0");
        let freeze = |text: &str| Release::freeze(&folder, || Ok(vec![("a.txt", text.into())]));
        freeze("one\ntwo\n").unwrap();
        assert!(freeze("one\n").is_err());
        assert!(Release::open(&folder).unwrap().listings().eq([("a.txt", "one\ntwo\n")]));

        fs::write(folder.join("a.txt"), "one\n").unwrap();
        assert!(Release::open(&folder).is_err());
        fs::remove_file(folder.join("a.txt")).unwrap();
        assert!(Release::open(&folder).is_err());
    }

    #[test]
    fn a_release_is_neither_removed_nor_replaced() {
        let (shell, top) = (Shell::new().unwrap(), tempfile::tempdir().unwrap());
        shell.change_dir(top.path());
        let git = |words: &str| {
            let git = cmd!(shell, "git -c user.name=test -c user.email=test@example.org");
            git.args(words.split(' ')).quiet().ignore_stdout().run().unwrap();
        };
        let passes_with = |text: Option<&str>| {
            shell.remove_path("api").unwrap();
            if let Some(text) = text {
                let folder = top.path().join("api/1.0.0");
                Release::freeze(&folder, || Ok(vec![("a.txt", text.into())])).unwrap();
            }
            git("add --all");
            git("commit --no-gpg-sign --message=change");
            check_history(&shell).is_ok()
        };
        git("init --quiet");
        assert!(passes_with(Some("one\ntwo\n")));
        assert!(!passes_with(None));
        assert!(!passes_with(Some("one\n")));
        assert!(passes_with(Some("one\ntwo\n")));
    }
}
