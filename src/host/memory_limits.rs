//! The limits that Linux sets on one process's memory, as Slurm, systemd, containers and `ulimit`
//! use them. The system grants memory beyond a cgroup's limit, and kills the process that uses it.

use std::fs;
use std::path::Path;

/// What the process may yet need beside the memory that it asks about: stacks, histories, networks.
const RESERVE: u64 = 64 << 20;

/// How many more bytes the tightest limit allows to the process that `proc` describes, such as
/// `/proc/self`. `None` without a limit.
pub fn headroom(proc: &Path) -> Option<u64> {
    let limits = [V1.headroom(proc), V2.headroom(proc), address_space_headroom(proc)];
    limits.into_iter().flatten().min().map(|bytes| bytes.saturating_sub(RESERVE))
}

fn address_space_headroom(proc: &Path) -> Option<u64> {
    let (limits, status) = (read(proc, "limits"), read(proc, "status"));
    let left = |limit, used_kilobytes| {
        Some(number(&limits, limit)?.saturating_sub(number(&status, used_kilobytes)? << 10))
    };
    let limits = [left("Max address space", "VmSize:"), left("Max data size", "VmData:")];
    limits.into_iter().flatten().min()
}

/// The names that one version of cgroups uses.
struct Cgroups {
    file_system: &'static str,
    /// Version 2 has one hierarchy for all controllers, and names none.
    controller: Option<&'static str>,
    limits: &'static [&'static str],
    usage: &'static str,
    /// The keys in `memory.stat` of the page cache, which counts as used but gives way.
    cache: [&'static str; 2],
}

const V1: Cgroups = Cgroups {
    file_system: "cgroup",
    controller: Some("memory"),
    limits: &["memory.limit_in_bytes"],
    usage: "memory.usage_in_bytes",
    cache: ["total_active_file", "total_inactive_file"],
};

const V2: Cgroups = Cgroups {
    file_system: "cgroup2",
    controller: None,
    // Above `high` a process is not killed, but all but stopped.
    limits: &["memory.max", "memory.high"],
    usage: "memory.current",
    cache: ["active_file", "inactive_file"],
};

impl Cgroups {
    /// The least of the process's own group and its ancestors.
    fn headroom(&self, proc: &Path) -> Option<u64> {
        let (groups, mounts) = (read(proc, "cgroup"), read(proc, "mountinfo"));
        let own = groups.lines().find_map(|line| self.group(line))?;
        let mounts = mounts.lines().filter_map(|line| self.mount(line));
        let directories = mounts.flat_map(|(root, mount_point)| {
            let visible = own.ancestors().filter_map(move |group| group.strip_prefix(root).ok());
            visible.map(|group| mount_point.join(group))
        });
        directories.filter_map(|directory| self.headroom_of_group(&directory)).min()
    }

    /// From a line such as `4:memory:/slurm/job_7`.
    fn group<'a>(&self, line: &'a str) -> Option<&'a Path> {
        let (controllers, path) = line.split_once(':')?.1.split_once(':')?;
        let is_ours = controllers.split(',').any(|name| name == self.controller.unwrap_or(""));
        is_ours.then_some(Path::new(path))
    }

    /// The group that a line of `mountinfo` mounts, and where.
    fn mount<'a>(&self, line: &'a str) -> Option<(&'a Path, &'a Path)> {
        let (mount, source) = line.split_once(" - ")?;
        let mut words = source.split([' ', ',']);
        let is_ours = words.next() == Some(self.file_system)
            && self.controller.is_none_or(|name| words.any(|word| word == name));
        let mut paths = mount.split(' ').skip(3).map(Path::new);
        paths.next().zip(paths.next()).filter(|_| is_ours)
    }

    fn headroom_of_group(&self, directory: &Path) -> Option<u64> {
        let value = |file| read(directory, file).trim().parse::<u64>().ok();
        let limit = self.limits.iter().copied().filter_map(value).min()?;
        let statistics = read(directory, "memory.stat");
        let cache = self.cache.iter().filter_map(|key| number(&statistics, key)).sum();
        Some(limit.saturating_sub(value(self.usage).unwrap_or(0).saturating_sub(cache)))
    }
}

/// A file that is missing sets no limit.
fn read(directory: &Path, file: &str) -> String {
    String::from_utf8_lossy(&fs::read(directory.join(file)).unwrap_or_default()).into_owned()
}

/// The word after `key` on the line that starts with it, if that is a number.
fn number(text: &str, key: &str) -> Option<u64> {
    text.lines().find_map(|line| line.strip_prefix(key))?.split_whitespace().next()?.parse().ok()
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    const V1_MOUNTS: &str = "37 36 0:33 / @/cpu rw - cgroup cgroup rw,cpu\n\
                             40 36 0:36 / @/memory rw shared:9 - cgroup cgroup rw,memory\n\
                             46 36 0:42 / @/unified rw - cgroup2 cgroup2 rw";
    const V2_MOUNT: &str = "35 24 0:30 / @ rw,nosuid shared:9 - cgroup2 cgroup2 rw,nsdelegate";

    /// The megabytes left, with the reserve, by these files. `@` is their directory.
    fn megabytes(files: &[(&str, &str)]) -> Option<u64> {
        let top = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = top.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text.replace('@', top.path().to_str().unwrap()) + "\n").unwrap();
        }
        headroom(top.path()).map(|bytes| (bytes + RESERVE) / 1_000_000)
    }

    #[test]
    fn a_slurm_job_limits_its_tasks_less_what_they_use_beside_the_page_cache() {
        let files = [
            ("cgroup", "5:cpu:/other\n4:memory:/slurm/job_7/task_0\n0::/"),
            ("mountinfo", V1_MOUNTS),
            ("memory/other/memory.limit_in_bytes", "1"),
            ("memory/slurm/job_7/task_0/memory.limit_in_bytes", "9223372036854771712"),
            ("memory/slurm/job_7/memory.limit_in_bytes", "1000000000"),
            ("memory/slurm/job_7/memory.usage_in_bytes", "900000000"),
            (
                "memory/slurm/job_7/memory.stat",
                "active_file 0\ntotal_inactive_file 500000000\ntotal_active_file 100000000",
            ),
        ];
        assert_eq!(megabytes(&files), Some(700));
    }

    #[test]
    fn the_tightest_of_a_systemd_unit_and_its_slice_counts() {
        let with = |unit_high, slice_max| {
            megabytes(&[
                ("cgroup", "0::/a.slice/b.service/without-controller"),
                ("mountinfo", V2_MOUNT),
                ("a.slice/b.service/memory.max", "max"),
                ("a.slice/b.service/memory.high", unit_high),
                ("a.slice/memory.max", slice_max),
                ("a.slice/memory.current", "300000000"),
                ("a.slice/memory.stat", "anon 1\ninactive_file 60000000\nactive_file 40000000"),
            ])
        };
        assert_eq!(with("max", "max"), None);
        assert_eq!(with("500000000", "900000000"), Some(500));
        assert_eq!(with("800000000", "900000000"), Some(700));
    }

    #[test]
    fn a_container_mounts_only_its_own_group() {
        let files = [
            ("cgroup", "4:memory:/docker/abc/inner"),
            ("mountinfo", "40 36 0:36 /docker/abc @ ro - cgroup cgroup rw,memory"),
            ("memory.limit_in_bytes", "400000000"),
            ("inner/memory.limit_in_bytes", "300000000"),
        ];
        assert_eq!(megabytes(&files), Some(300));
        assert_eq!(megabytes(&files[..3]), Some(400));
        assert_eq!(megabytes(&[]), None);
    }
}
