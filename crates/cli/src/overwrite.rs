//! Keeps a command from writing over what it reads, or writing two things to one file.

use std::path::{self, Path, PathBuf};

use anyhow::{Result, ensure};
use connect4_engine::record::{Reader, RecordError};
use same_file::Handle;

/// Refuses `output` if it is one of `inputs` under any name, or the file on standard input.
pub fn spare_inputs(output: &Path, inputs: impl IntoIterator<Item: AsRef<Path>>) -> Result<()> {
    let Some(target) = handle(output) else { return Ok(()) };
    let handles = inputs.into_iter().filter_map(|input| handle(input.as_ref()));
    let is_input = handles.chain(Handle::stdin()).any(|input| input == target);
    ensure!(
        !is_input,
        "{} is an input of this command, and is never overwritten",
        output.display()
    );
    Ok(())
}

pub fn spare_games(output: &Path) -> Result<()> {
    let holds_games = output.is_file()
        && !matches!(Reader::open(output), Err(RecordError::UnknownFormat | RecordError::Io(_)));
    ensure!(!holds_games, "{} holds games, and is never overwritten", output.display());
    Ok(())
}

/// Refuses two outputs that are one file, whether it exists yet or not. They may share a device.
pub fn keep_apart<'p>(outputs: impl IntoIterator<Item = &'p Path>) -> Result<()> {
    let mut taken = Vec::new();
    for output in outputs.into_iter().filter(|path| path.is_file() || !path.exists()) {
        let (place, file) = (place(output), handle(output));
        let is_taken = taken.iter().any(|(other_place, other_file)| {
            *other_place == place || file.is_some() && *other_file == file
        });
        ensure!(!is_taken, "{} is named for two purposes", output.display());
        taken.push((place, file));
    }
    Ok(())
}

/// Only a regular file has one, since opening a pipe could wait for ever.
fn handle(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

/// Where a file would be made, with the links and the `..` in its folder's path followed.
fn place(path: &Path) -> PathBuf {
    let whole = path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let folder = whole.parent().and_then(|folder| folder.canonicalize().ok());
    folder.zip(whole.file_name()).map_or(whole.clone(), |(folder, name)| folder.join(name))
}
