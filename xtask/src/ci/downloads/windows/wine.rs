//! A new Windows, as far as Wine makes one, in which every wait has a deadline.

use std::fs::{self, File};
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use tempfile::NamedTempFile;
use xshell::{Shell, cmd};

use crate::dist::windows::MINGW;
use crate::tools;

/// Where all commands start. The name has what paths on Windows often have.
pub const HOME: &str = r"C:\Zoë's 四 games";
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Wine<'s> {
    shell: &'s Shell,
    prefix: PathBuf,
    /// The folders on Windows's `PATH`.
    path: String,
}

impl<'s> Wine<'s> {
    /// Sets it up in the shell's folder, with `programs` on its `PATH`.
    pub fn boot(shell: &'s Shell, programs: &[&Path]) -> Result<Self> {
        cmd!(shell, "wine --version")
            .env("WINEDEBUG", "-all")
            .read()
            .context("this step needs Debian's wine and wine64")?;
        let on_windows = |folder: &&Path| format!("Z:{}", folder.display()).replace('/', "\\");
        let path = Vec::from_iter(programs.iter().map(on_windows)).join(";");
        let wine = Self { shell, prefix: shell.create_dir("wine")?, path };
        let mut server = wine.command("wineserver");
        // It would otherwise leave with each program, and takes seconds to come back.
        ensure!(server.arg("--persistent=60").status()?.success(), "Wine's server does not start");
        shell.create_dir(wine.file(""))?;
        wine.run(&["wineboot", "--init"])?;
        let random = wine.prefix.join("drive_c/windows/system32/bcryptprimitives.dll");
        if !random.exists() {
            wine.compile(&own_source("random.c"), &random, &["-shared"])?;
        }
        Ok(wine)
    }

    /// Where this machine has the file `name` of [`HOME`].
    pub fn file(&self, name: &str) -> PathBuf {
        self.prefix.join(HOME.replace(r"C:\", "drive_c/")).join(name)
    }

    pub fn read(&self, name: &str) -> Result<String> {
        Ok(self.shell.read_file(self.file(name))?)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<()> {
        Ok(self.shell.write_file(self.file(name), contents)?)
    }

    pub fn compile(&self, source: &Path, output: &Path, flags: &[&str]) -> Result<()> {
        self.shell.create_dir(output.parent().context("a program lies in a folder")?)?;
        Ok(cmd!(self.shell, "{MINGW} -Wall -Werror {flags...} -o {output} {source}")
            .quiet()
            .run()?)
    }

    /// What a command prints on both its streams. It must succeed.
    pub fn run(&self, words: &[&str]) -> Result<String> {
        self.start(words, "")?.finish(0)
    }

    pub fn start(&self, words: &[&str], input: &str) -> Result<Program> {
        // Wine's services inherit the streams, so a pipe would never end.
        let (mut typed, printed) = (tempfile::tempfile()?, NamedTempFile::new()?);
        typed.write_all(input.as_bytes())?;
        typed.rewind()?;
        let stream = || File::options().append(true).open(printed.path());
        let mut command = self.command("wine");
        command.args(words).current_dir(self.file(""));
        let child = command.stdin(typed).stdout(stream()?).stderr(stream()?).spawn()?;
        Ok(Program { name: words.join(" "), child, printed })
    }

    fn command(&self, program: &str) -> Command {
        let command = self.shell.cmd(program).envs([
            ("WINEPATH", self.path.as_str()),
            ("WINEDEBUG", "-all"),
            // These would offer downloads, make menu entries, and hold a crashed program open.
            ("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe,winedbg.exe="),
            ("LC_ALL", "C.UTF-8"),
        ]);
        let mut command = Command::from(command.env("WINEPREFIX", &self.prefix));
        for foreign in ["DISPLAY", "WAYLAND_DISPLAY", "TERM", "XDG_STATE_HOME", "PYTHONUTF8"] {
            command.env_remove(foreign);
        }
        command
    }
}

impl Drop for Wine<'_> {
    /// Each prefix has a server of its own, which takes the prefix's programs with it.
    fn drop(&mut self) {
        let _ = self.command("wineserver").arg("--kill").status();
    }
}

/// Dropping it kills it without warning.
pub struct Program {
    name: String,
    child: Child,
    printed: NamedTempFile,
}

impl Program {
    /// Waits until it has printed `start`, and gives the rest of that line.
    pub fn line_after(&self, start: &str) -> Result<String> {
        let rest = |text: String| Some(text.split_once(start)?.1.split_once('\n')?.0.to_owned());
        wait_for(start, || Ok(rest(self.printed()))).with_context(|| self.account())
    }

    /// Waits for it to end with `status`, and gives what it printed.
    pub fn finish(mut self, status: i32) -> Result<String> {
        let ended = wait_for("its end", || Ok(self.child.try_wait()?));
        let ended = ended.with_context(|| self.account())?;
        ensure!(ended.code() == Some(status), "{ended}: {}", self.account());
        Ok(self.printed())
    }

    fn printed(&self) -> String {
        String::from_utf8_lossy(&fs::read(self.printed.path()).unwrap_or_default()).into_owned()
    }

    fn account(&self) -> String {
        format!("`{}` printed:\n{}", self.name, self.printed())
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub fn wait_for<T>(what: &str, mut look: impl FnMut() -> Result<Option<T>>) -> Result<T> {
    let start = Instant::now();
    while start.elapsed() < PATIENCE {
        if let Some(found) = look()? {
            return Ok(found);
        }
        thread::sleep(Duration::from_millis(20));
    }
    bail!("waited in vain for {what}")
}

pub fn own_source(name: &str) -> PathBuf {
    tools::root().join("xtask/src/ci/downloads/windows/programs").join(name)
}

pub fn expect(text: &str, wanted: &str) -> Result<()> {
    ensure!(text.contains(wanted), "`{wanted}` is missing from:\n{text}");
    Ok(())
}
