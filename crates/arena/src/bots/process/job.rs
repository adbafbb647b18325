//! A program on Windows, in a job object with all that it starts. Windows ends the job when its
//! handle is closed, so also when this process is killed.

use std::io;
use std::process::{Child, Command, ExitStatus};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap, CreationFlags, JobObject, KillOnDrop};

const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
/// A folder cannot be removed while a dying program stands in it.
const DYING_TIME: Duration = Duration::from_secs(2);

pub struct Job(Box<dyn ChildWrapper>);

impl Job {
    pub fn spawn(
        command: Command,
        start: impl FnOnce(&mut Command) -> io::Result<Child>,
    ) -> io::Result<Self> {
        CommandWrap::from(command)
            // Ctrl-C would end every program of the console, and count as a bot's crash.
            .wrap(CreationFlags(CREATE_NEW_PROCESS_GROUP))
            .wrap(KillOnDrop)
            .wrap(JobObject)
            .spawn_with(start)
            .map(Self)
    }

    pub fn id(&self) -> u32 {
        self.0.id()
    }

    /// Of the program itself, whatever it has left running.
    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.0.inner_mut().try_wait()
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        let _ = self.0.start_kill();
        let start = Instant::now();
        while matches!(self.0.try_wait(), Ok(None)) && start.elapsed() < DYING_TIME {
            thread::sleep(Duration::from_millis(1));
        }
    }
}
