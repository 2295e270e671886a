//! A child process that does not outlive its use, nor do its own children.

use std::io;
use std::process::{Child, Command, ExitStatus};

/// Kills its process when dropped.
pub struct ChildGuard {
    pub process: Child,
    is_ended: bool,
}

impl ChildGuard {
    /// The child leads a process group of its own, so Ctrl-C reaches only the runner, and is not
    /// mistaken for a crash. On Linux it also dies with the calling thread.
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        detach(command);
        Ok(Self { process: command.spawn()?, is_ended: false })
    }

    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        self.process.try_wait().ok().flatten()
    }

    /// Only the first call signals, since the group's number may later be another's.
    pub fn kill(&mut self) {
        if std::mem::replace(&mut self.is_ended, true) {
            return;
        }
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            let _ = kill_process_group(Pid::from_child(&self.process), Signal::KILL);
        }
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

impl Drop for ChildGuard {
    fn drop(&mut self) {
        self.kill();
    }
}

#[cfg(unix)]
fn detach(command: &mut Command) {
    use std::os::unix::process::CommandExt;
    command.process_group(0);
    #[cfg(target_os = "linux")]
    {
        use rustix::process::{Signal, set_parent_process_death_signal};
        let die_with_parent = || Ok(set_parent_process_death_signal(Some(Signal::KILL))?);
        // SAFETY: between fork and exec the closure makes one system call, and takes no lock and
        // no memory.
        unsafe { command.pre_exec(die_with_parent) };
    }
}

#[cfg(windows)]
fn detach(command: &mut Command) {
    use std::os::windows::process::CommandExt;
    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
    command.creation_flags(CREATE_NEW_PROCESS_GROUP);
}
