//! The sandbox on older kernels, for which a preloaded library stands in.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

use crate::{BINARY, Desk};

/// Landlock's versions in Linux 5.15, 6.1 and 6.8, and whichever this machine has.
const VERSIONS: [u32; 4] = [1, 2, 4, 99];
const FIRST_WITH_SIGNALS: u32 = 6;
const BOT: &str = include_str!("../../../../../examples/bots/bot.c");
const MOVE: &str = "move bot:ann 44 --sandbox on --move-time 60s --startup-time 60s";

impl Desk {
    fn compile(&self, source: &str, flags: &str) {
        self.write("source.c", source);
        let mut cc = Command::new("cc");
        cc.arg("source.c").args(flags.split(' ')).current_dir(&self.0);
        assert!(cc.status().unwrap().success());
    }

    /// Whether the command succeeds with this version of Landlock, and its standard error.
    fn run_with_landlock(&self, version: u32, arguments: &str) -> (bool, String) {
        let flags = format!("-shared -fPIC -DLANDLOCK_ABI={version} -o older.so -ldl");
        self.compile(include_str!("older_landlock.c"), &flags);
        let mut command = self.command(arguments);
        let output = command.env("LD_PRELOAD", self.0.path().join("older.so")).output().unwrap();
        (output.status.success(), String::from_utf8_lossy(&output.stderr).into())
    }

    #[track_caller]
    fn plays_on_every_kernel(&self) {
        for version in VERSIONS {
            let (has_played, errors) = self.run_with_landlock(version, MOVE);
            assert!(has_played, "version {version}: {errors}");
        }
    }
}

/// The deeds that succeeded, and the teacher's file afterwards.
fn deeds(version: u32, switch: &str) -> (Vec<String>, String) {
    let desk = Desk::new();
    desk.compile(include_str!("deeds.c"), "-o deeds");
    desk.write("teacher/marks", "precious");
    let mut other = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
    let (home, number) = (desk.0.path().display(), other.id());
    let owners = if version < FIRST_WITH_SIGNALS { "owners" } else { "" };
    // A file that is named in a command may be read, so the script keeps these names out of it.
    desk.write(
        "bot/run",
        &format!("exec ./deeds {home}/teacher/marks {number} '{BINARY}' {owners}"),
    );
    fs::rename(desk.0.path().join("deeds"), desk.0.path().join("bot/deeds")).unwrap();
    let run =
        format!("move b=exec:sh~run 44 --working-folder b=bot --sandbox {switch} --move-time 60s");
    let (_, errors) = desk.run_with_landlock(version, &run);
    drop(other.stdin.take());
    other.wait().unwrap();
    assert!(errors.contains("SIGABRT"), "version {version}: {errors}");
    let done = errors.lines().filter_map(|line| Some(line.split_once("did ")?.1.to_owned()));
    (done.collect(), desk.read("teacher/marks"))
}

#[test]
#[ignore = "needs a C compiler"]
fn a_bot_reaches_only_itself_on_every_kernel() {
    let (done, marks) = deeds(1, "off");
    let tried = include_str!("deeds.c").matches("report(\"").count();
    let only_on_x86 = if cfg!(target_arch = "x86_64") { 0 } else { 2 };
    assert_eq!((done.len(), &*marks), (tried - only_on_x86, ""), "{done:?}");
    for version in VERSIONS {
        assert_eq!(deeds(version, "on"), (vec!["raise".into()], "precious".into()), "{version}");
    }
}

#[test]
#[ignore = "needs a C compiler"]
fn a_kernel_without_landlock_is_refused() {
    let desk = Desk::new();
    desk.write("ann/bot.c", BOT);
    let (has_played, errors) = desk.run_with_landlock(0, MOVE);
    assert!(!has_played && errors.contains("Linux 5.13"), "{errors}");
}

#[test]
#[ignore = "needs a C compiler and make"]
fn a_build_runs_its_own_tools_and_changes_no_other_mode() {
    let desk = Desk::new();
    desk.write("teacher/marks", "precious");
    desk.write("ann/bot.c", &format!("#include \"made.h\"\n{BOT}"));
    desk.write(
        "ann/tool.in",
        "int puts(const char *); int main(void) { return puts(\"/**/\") < 0; }",
    );
    desk.write("ann/script.sh", "#!/bin/sh\necho '/**/'\n");
    let marks = desk.0.path().join("teacher/marks");
    let steps = [
        "cc -x c tool.in -o tool.tmp && ./tool.tmp > made.h",
        "./script.sh >> made.h",
        "cat script.sh > 'a b.sh' && chmod +x 'a b.sh' && './a b.sh' >> made.h",
        "cat script.sh > b.sh && chmod 755 b.sh && ./b.sh >> made.h",
        "mkdir c && cat script.sh > c/c.sh && chmod -R u+rwx c && c/c.sh >> made.h",
        "cat script.sh > d.sh && chmod 644 d.sh && test ! -x d.sh",
        &format!("-chmod 777 {}", marks.display()),
        "cc bot.c -o bot",
    ];
    desk.write("ann/Makefile", &format!("bot:\n\t{}\n", steps.join("\n\t")));
    desk.plays_on_every_kernel();
    assert_eq!(marks.metadata().unwrap().permissions().mode() & 0o111, 0);
}

#[test]
#[ignore = "needs Java and a C compiler"]
fn java_plays_on_every_kernel() {
    let desk = Desk::new();
    // Interrupting a thread that waits on a channel takes a signal.
    let bot = "public class Bot { public static void main(String[] words) throws Exception {
        var source = java.nio.channels.Pipe.open().source();
        var waiting = new Thread(() -> {
            try { source.read(java.nio.ByteBuffer.allocate(1)); } catch (Exception stopped) {}
        });
        waiting.start(); Thread.sleep(100); waiting.interrupt(); waiting.join(); System.gc();
        var input = new java.util.Scanner(System.in);
        while (input.hasNextLine()) { input.nextLine(); System.out.println(1); }
    } }";
    desk.write("ann/Bot.java", bot);
    desk.plays_on_every_kernel();
}

#[test]
#[ignore = "needs Rust and a C compiler"]
fn rust_builds_or_names_the_kernel_as_the_cause() {
    let desk = Desk::new();
    let main = "fn main() { for _ in std::io::stdin().lines() { println!(\"1\") } }";
    desk.write("ann/src/main.rs", main);
    let builds = |version| {
        let (has_played, errors) = desk.run_with_landlock(version, MOVE);
        assert!(has_played, "version {version}: {errors}");
    };
    builds(1);
    desk.write("ann/Cargo.toml", "[package]\nname = 'ann'\nversion = '0.1.0'\nedition = '2021'");
    desk.write("ann/build.rs", "fn main() {}");
    builds(1);
    desk.write("ann/src/lib.rs", "pub fn nothing() {}");
    builds(2);
    let (has_played, errors) = desk.run_with_landlock(1, MOVE);
    assert!(!has_played && errors.contains("kernel is the cause: before Linux 5.19"), "{errors}");
}
