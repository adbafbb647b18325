//! How much memory this process may use.
//!
//! Linux promises memory that it does not have, and kills the process that comes to use it, so a
//! successful allocation proves nothing there. Other systems lack the files read here, and refuse
//! the allocation itself.
//!
//! The `sysinfo` crate would count cached files as memory in use, and refuse tables that fit.

use std::fs::read_to_string;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// Asking the system takes longer than an easy solve, so this much is never refused.
pub const NEVER_REFUSED: usize = 64 << 20;

/// The limits on this process. They seldom change, so they are looked up once.
static LIMITS: LazyLock<Vec<Limit>> = LazyLock::new(|| limits(Path::new("/")));

/// Whether `bytes` more can be used without the process being killed.
pub fn can_hold(bytes: usize) -> bool {
    bytes <= NEVER_REFUSED
        || available().into_iter().chain(LIMITS.iter().map(Limit::room)).all(|room| bytes <= room)
}

/// The size for a table that can do with less than `bytes`: at most half of a container's limit.
pub fn modest(bytes: usize) -> usize {
    LIMITS.iter().map(|limit| limit.bytes / 2).fold(bytes, usize::min)
}

fn available() -> Option<usize> {
    statistic(Path::new("/proc/meminfo"), "MemAvailable:")?.checked_mul(1024)
}

/// The number after `name` in a file that has a name and a number on each line.
fn statistic(file: &Path, name: &str) -> Option<usize> {
    let text = read_to_string(file).ok()?;
    let mut lines = text.lines().map(str::split_whitespace);
    lines.find_map(|mut words| (words.next()? == name).then_some(words))?.next()?.parse().ok()
}

/// The memory limit of one control group.
struct Limit {
    bytes: usize,
    group: PathBuf,
    /// The statistic of the memory that is in use and cannot be reclaimed, as cached files can.
    usage: &'static str,
}

impl Limit {
    fn room(&self) -> usize {
        let used = statistic(&self.group.join("memory.stat"), self.usage);
        self.bytes.saturating_sub(used.unwrap_or(0))
    }
}

/// The limits of this process's control groups and of those above them, in either version.
///
/// A container may have its own group mounted as the top, and then only that folder exists.
fn limits(root: &Path) -> Vec<Limit> {
    let memberships = read_to_string(root.join("proc/self/cgroup")).unwrap_or_default();
    let mut limits = Vec::new();
    for line in memberships.lines() {
        let [_, controllers, path] = line.splitn(3, ':').collect::<Vec<_>>()[..] else { continue };
        let (mount, file, usage) = match controllers {
            "" => ("sys/fs/cgroup", "memory.max", "anon"),
            _ if controllers.split(',').any(|name| name == "memory") => {
                ("sys/fs/cgroup/memory", "memory.limit_in_bytes", "total_rss")
            }
            _ => continue,
        };
        limits.extend(Path::new(path.trim_start_matches('/')).ancestors().filter_map(|path| {
            let group = root.join(mount).join(path);
            let bytes = read_to_string(group.join(file)).ok()?.trim().parse().ok()?;
            Some(Limit { bytes, group, usage })
        }));
    }
    limits
}

#[cfg(test)]
mod tests {
    use std::fs;

    /// The memory that is left on a system with this `/proc/self/cgroup` and these control files.
    fn room(memberships: &str, files: &[(&str, &str)]) -> Option<usize> {
        let root = tempfile::tempdir().unwrap();
        let files = files.iter().map(|&(name, text)| (format!("sys/fs/cgroup/{name}"), text));
        for (name, text) in files.chain([("proc/self/cgroup".into(), memberships)]) {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        super::limits(root.path()).iter().map(super::Limit::room).min()
    }

    #[test]
    fn version_1_is_read_in_a_container_and_under_a_limited_parent() {
        let container = [("memory/memory.limit_in_bytes", "5000\n")];
        assert_eq!(room("5:cpu:/x\n4:memory:/docker/f00\n0::/\n", &container), Some(5000));
        let job = [
            ("memory/slurm/job/step/memory.limit_in_bytes", "9223372036854771712\n"),
            ("memory/slurm/job/memory.limit_in_bytes", "5000\n"),
            ("memory/slurm/job/memory.stat", "rss 1\ntotal_rss_huge 2\ntotal_rss 1200\n"),
            ("memory/other/memory.limit_in_bytes", "10\n"),
        ];
        assert_eq!(room("4:cpu,memory:/slurm/job/step\n3:pids:/other\n", &job), Some(3800));
    }

    #[test]
    fn version_2_is_read_in_a_container_and_under_a_limited_parent() {
        assert_eq!(room("0::/\n", &[("memory.max", "7000\n")]), Some(7000));
        assert_eq!(room("0::/\n", &[("memory.max", "max\n")]), None);
        let service = [
            ("a.slice/b.scope/memory.max", "max\n"),
            ("a.slice/memory.max", "7000\n"),
            ("a.slice/memory.stat", "anon 500\nfile 6000\n"),
        ];
        assert_eq!(room("0::/a.slice/b.scope\n", &service), Some(6500));
    }
}
