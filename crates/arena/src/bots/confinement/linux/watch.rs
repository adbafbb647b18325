//! Kills a process group that takes too much. A limit on address space would break the JVM and
//! PyTorch, which reserve far more than they use, so one thread looks at what each group holds.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{fs, io, thread};

use nix::sys::signal::{Signal, killpg};
use nix::unistd::{Pid, getpgid};

const TICK: Duration = Duration::from_millis(20);
const MOST_PROCESSES: usize = 64;
const MOST_THREADS: usize = 1024;

/// A group is killed only under this lock, so never after its number was given up.
static WATCHED: Mutex<Watched> = Mutex::new(Watched { groups: BTreeMap::new(), has_thread: false });

struct Watched {
    groups: BTreeMap<i32, Group>,
    has_thread: bool,
}

struct Group {
    memory: usize,
    members: Vec<i32>,
    breach: Option<String>,
}

/// The watch over one group, which ends when this is dropped.
pub struct Watch(i32);

impl Watch {
    pub fn over(group: u32, memory: usize) -> io::Result<Self> {
        let mut watched = watched();
        if !watched.has_thread {
            thread::Builder::new().spawn(patrol)?;
            watched.has_thread = true;
        }
        watched.groups.insert(group as i32, Group { memory, members: Vec::new(), breach: None });
        Ok(Self(group as i32))
    }

    /// Why the group was killed, if it was.
    pub fn breach(&self) -> Option<String> {
        watched().groups.get(&self.0)?.breach.clone()
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        watched().groups.remove(&self.0);
    }
}

fn watched() -> MutexGuard<'static, Watched> {
    WATCHED.lock().unwrap_or_else(PoisonError::into_inner)
}

fn patrol() {
    loop {
        thread::sleep(TICK);
        let mut watched = watched();
        if watched.groups.is_empty() {
            watched.has_thread = false;
            return;
        }
        count_members(&mut watched.groups);
        for (&number, group) in &mut watched.groups {
            if let Some(breach) = group.excess() {
                group.kill(number, breach);
            }
        }
    }
}

/// A group that multiplies is killed as soon as that shows, while the list is still short.
fn count_members(groups: &mut BTreeMap<i32, Group>) {
    groups.values_mut().for_each(|group| group.members.clear());
    for process in numbered("/proc") {
        let number = getpgid(Some(Pid::from_raw(process))).map_or(0, Pid::as_raw);
        // The leader is the watchdog, and no part of the bot.
        let Some(group) = groups.get_mut(&number).filter(|_| process != number) else { continue };
        group.members.push(process);
        if group.members.len() == MOST_PROCESSES + 1 {
            group.kill(number, format!("it ran more than {MOST_PROCESSES} processes"));
        }
    }
}

impl Group {
    fn excess(&self) -> Option<String> {
        let statuses: Vec<_> = self.members.iter().map(|&process| status(process)).collect();
        let held = |status: &String| (figure(status, "VmRSS:") + figure(status, "VmSwap:")) << 10;
        // Forked copies share most of their pages. Sharing those out is slow, so it comes second.
        let share = |(process, status): (&i32, &String)| {
            let text = fs::read_to_string(format!("/proc/{process}/smaps_rollup"));
            text.map_or(held(status), |text| {
                (figure(&text, "Pss:") + figure(&text, "SwapPss:")) << 10
            })
        };
        if statuses.iter().map(|status| figure(status, "Threads:")).sum::<usize>() > MOST_THREADS {
            return Some(format!("it ran more than {MOST_THREADS} threads"));
        }
        let is_over = statuses.iter().map(held).sum::<usize>() > self.memory
            && (statuses.iter().any(|status| held(status) > self.memory)
                || self.members.iter().zip(&statuses).map(share).sum::<usize>() > self.memory);
        is_over.then(|| format!("it used more than {} MB of memory", self.memory >> 20))
    }

    fn kill(&mut self, number: i32, breach: String) {
        self.breach.get_or_insert(breach);
        let _ = killpg(Pid::from_raw(number), Signal::SIGKILL);
    }
}

/// A process whose first thread has ended shows its memory only under another.
fn status(process: i32) -> String {
    let of_thread = |thread| fs::read(format!("/proc/{process}/task/{thread}/status")).ok();
    let others = [()].into_iter().flat_map(|()| numbered(&format!("/proc/{process}/task")));
    let texts = [process].into_iter().chain(others).filter_map(of_thread);
    let mut texts = texts.map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    texts.find(|text| text.contains("\nVmRSS:")).unwrap_or_default()
}

fn figure(text: &str, name: &str) -> usize {
    let line = text.lines().find_map(|line| line.strip_prefix(name));
    line.and_then(|line| line.split_whitespace().next()?.parse().ok()).unwrap_or(0)
}

fn numbered(folder: &str) -> impl Iterator<Item = i32> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}
