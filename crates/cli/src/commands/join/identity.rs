//! Who a player is on a server, kept in a file from one run to the next.
//!
//! A process holds its file's lock while it runs, so two that run at once are two people.

use std::env;
use std::fs::{self, File};
use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use connect4_machine::exclusive;
use connect4_online::Client;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::Args;
use crate::commands::play::remote::Patience;
use crate::output;

const VERSION: u64 = 1;
const LARGEST_FILE: u64 = 1 << 16;

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u64,
    server: String,
    person: String,
    token: String,
}

/// The person that a server knows.
pub struct Person {
    pub id: String,
    pub token: String,
}

pub struct Identity {
    server: String,
    /// None if no file can be had, which leaves a person for this run alone.
    file: Option<(PathBuf, File)>,
    stored: Option<Stored>,
}

impl Identity {
    /// Of this player's files that no other process holds, it takes that of a person who `is_wanted`,
    /// or else the first.
    pub fn claim(args: &Args, server: &str, is_wanted: impl Fn(&str) -> bool) -> Result<Self> {
        if let Some(path) = &args.identity {
            let claimed = Self::open(path, server)?;
            return claimed
                .with_context(|| format!("another `connect4 join` is using {}", path.display()));
        }
        Ok(Self::claim_usual(args, server, is_wanted).unwrap_or_else(|error| {
            warn_of_forgetting(&error);
            Self { server: server.into(), file: None, stored: None }
        }))
    }

    fn claim_usual(args: &Args, server: &str, is_wanted: impl Fn(&str) -> bool) -> Result<Self> {
        let (folder, stem, mut first) = (usual_folder()?, file_stem(args, server), None);
        for path in (1u64..).map(|number| folder.join(format!("{stem}-{number}.json"))) {
            if first.is_some() && !path.exists() {
                break;
            }
            match Self::open(&path, server)? {
                Some(free) if free.stored.as_ref().is_some_and(|it| is_wanted(&it.person)) => {
                    return Ok(free);
                }
                free => first = first.or(free),
            }
        }
        first.context("every file is in use")
    }

    /// None if another process holds it.
    fn open(path: &Path, server: &str) -> Result<Option<Self>> {
        let open = || -> Result<_> {
            ensure!(path.is_file() || !path.exists(), "it is not a regular file");
            let mut options = File::options();
            #[cfg(unix)]
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
            let Some(file) = exclusive::open(path, options.read(true).create(true))? else {
                return Ok(None);
            };
            let stored = read(&file, server)?;
            Ok(Some(Self { server: server.into(), file: Some((path.into(), file)), stored }))
        };
        open().with_context(|| format!("cannot keep an identity in {}", path.display()))
    }

    /// Whether the player has been on this server before.
    pub fn is_known(&self) -> bool {
        self.stored.is_some()
    }

    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(|(path, _)| path.as_path())
    }

    /// The person of the last run, or a new one if the server knows none.
    pub fn enrol(&mut self, args: &Args, client: &Client, patience: Patience) -> Result<Person> {
        let newcomer = args.newcomer();
        if let Some(Stored { token, .. }) = &self.stored {
            match patience.bear_aloud(|| client.me(token)) {
                Ok(me) if me.bot == args.player.is_person() => {
                    let kind = if me.bot { "bot" } else { "person" };
                    bail!(
                        "this identity is a {kind}'s, which never changes: name another file with --identity"
                    );
                }
                Ok(me) => {
                    if newcomer.name.is_some() && newcomer.name != me.name {
                        patience.bear_aloud(|| client.rename(token, newcomer.name.clone()))?;
                    }
                    return Ok(Person { id: me.person, token: token.clone() });
                }
                Err(error) if error.has_code("no-such-person") => {
                    output::note("the server no longer knows this player, who begins afresh");
                }
                Err(error) => return Err(error.into()),
            }
        }
        let made = patience.bear_aloud(|| client.add_person(&newcomer))?;
        let (person, token) = (made.person.clone(), made.token.clone());
        let stored = self.stored.insert(Stored {
            version: VERSION,
            server: self.server.clone(),
            person,
            token,
        });
        if let Some((path, file)) = &self.file
            && let Err(error) = write(file, stored)
        {
            warn_of_forgetting(&error.context(format!("cannot write {}", path.display())));
        }
        Ok(Person { id: made.person, token: made.token })
    }
}

fn warn_of_forgetting(cause: &anyhow::Error) {
    output::warning(format_args!(
        "{cause:#}. After a restart this player will be a new one, unless --identity names a file"
    ));
}

/// None for an empty file.
fn read(file: &File, server: &str) -> Result<Option<Stored>> {
    const FOREIGN: &str = "it holds something else, or is damaged";
    let mut bytes = Vec::new();
    if file.take(LARGEST_FILE).read_to_end(&mut bytes)? == 0 {
        return Ok(None);
    }
    let fields: serde_json::Value = serde_json::from_slice(&bytes).ok().context(FOREIGN)?;
    let version = fields["version"].as_u64().context(FOREIGN)?;
    ensure!(
        version == VERSION,
        "it has version {version}, and this program reads version {VERSION}"
    );
    let stored = Stored::deserialize(fields).ok().context(FOREIGN)?;
    // The token is a secret between the player and one server.
    ensure!(stored.server == server, "it belongs to the server {}", stored.server);
    Ok(Some(stored))
}

/// In place, since the lock is on this very file.
fn write(mut file: &File, stored: &Stored) -> Result<()> {
    // An empty file may have been there before, for anybody to read.
    #[cfg(unix)]
    file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o600))?;
    file.set_len(0)?;
    file.rewind()?;
    file.write_all(format!("{}\n", serde_json::to_string(stored)?).as_bytes())?;
    Ok(file.sync_all()?)
}

fn usual_folder() -> Result<PathBuf> {
    let named =
        |variable| env::var_os(variable).map(PathBuf::from).filter(|path| path.is_absolute());
    let in_home = || Some(env::home_dir().filter(|home| home.is_dir())?.join(".local/state"));
    let state = named("XDG_STATE_HOME")
        .or_else(|| named("LOCALAPPDATA").filter(|_| cfg!(windows)))
        .or_else(in_home);
    let folder = state
        .context("there is no home folder to keep an identity in")?
        .join("connect4")
        .join("identities");
    fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    Ok(folder)
}

/// A name that was given stands for the player, whatever plays under it. Otherwise two programs can
/// have one name, as every `agent.py` does, and are told apart by their specs and folders.
fn file_stem(args: &Args, server: &str) -> String {
    let (player, name) = (&args.player, args.name().unwrap_or("person".into()));
    let is_named = args.name.is_some() || player.label().is_some();
    let program = match player.is_person() {
        true => "person".into(),
        false if is_named => "bot".into(),
        false if player.is_outside() => {
            format!("{player} in {}", env::current_dir().unwrap_or_default().display())
        }
        false => player.to_string(),
    };
    let digest = Sha256::digest([server, &name, &program].join("\n"));
    let digits: String = digest[..8].iter().map(|byte| format!("{byte:02x}")).collect();
    let legible: String = name.chars().filter(char::is_ascii_alphanumeric).take(20).collect();
    format!("{legible}_{digits}")
}
