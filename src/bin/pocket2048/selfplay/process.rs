//! A shell command that answers lines, and that can never hang the run.
//!
//! The caller's own thread writes and reads, which keeps a turn to two context switches. A watchdog ends a wait that
//! lasts too long by killing the command, with all that it has started.

use anyhow::{Context, Result};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, Weak};
use std::thread;
use std::time::{Duration, Instant};

/// A longer answer is wrong anyway, so it is not read to its end.
const MAX_LINE_BYTES: u64 = 4096;
const WATCHDOG_PERIOD: Duration = Duration::from_millis(20);

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Why no whole line came.
#[derive(Clone)]
pub enum Stop {
    /// With the exit status in words.
    Exited(String),
    TimedOut,
    Interrupted,
}

pub struct Process {
    child: Child,
    output: BufReader<ChildStdout>,
    watch: Arc<Watch>,
}

#[derive(Default)]
struct Watch {
    waiting_since: Mutex<Option<Instant>>,
    /// Set by the watchdog before it kills.
    verdict: OnceLock<Stop>,
}

impl Watch {
    fn waiting_since(&self) -> std::sync::MutexGuard<'_, Option<Instant>> {
        self.waiting_since.lock().expect("nothing panics with the lock held")
    }
}

/// The commands are in process groups of their own, which Ctrl+C does not reach. So their watchdogs pass it on.
pub fn catch_interruptions() -> Result<()> {
    ctrlc::set_handler(|| IS_INTERRUPTED.store(true, Relaxed)).context("cannot start a thread to watch for Ctrl+C")
}

impl Process {
    pub fn start(command: &str, timeout: Duration) -> Result<Process> {
        let mut child = system::shell(command).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let output = BufReader::new(child.stdout.take().expect("it is piped"));
        let process = Process { child, output, watch: Arc::default() };
        let (watch, id) = (Arc::downgrade(&process.watch), process.child.id());
        // Taken here, since this program may be stopped before the thread has begun.
        let started = Instant::now();
        thread::Builder::new()
            .spawn(move || watchdog(&watch, id, timeout, started))
            .context("no thread is left for it: ask for fewer with --threads")?;
        Ok(process)
    }

    /// Sends the question, and gives what came back: a line, unless there is a reason why not.
    pub fn exchange(&mut self, question: &str) -> (String, Option<Stop>) {
        *self.watch.waiting_since() = Some(Instant::now());
        // If either fails, the command has ended, and its status says more than the pipe's error.
        let _ = self.child.stdin.as_mut().map(|input| input.write_all(question.as_bytes()));
        let mut line = Vec::new();
        let _ = (&mut self.output).take(MAX_LINE_BYTES).read_until(b'\n', &mut line);
        let is_whole = line.ends_with(b"\n") || line.len() as u64 == MAX_LINE_BYTES;
        let exited = (!is_whole).then(|| Stop::Exited(self.wait()));
        *self.watch.waiting_since() = None;
        (String::from_utf8_lossy(&line).into(), self.watch.verdict.get().cloned().or(exited))
    }

    /// Closes the command's input, and gives it as long to end as it has for an answer.
    pub fn close(mut self) {
        *self.watch.waiting_since() = Some(Instant::now());
        self.child.stdin = None;
        let _ = io::copy(&mut self.output, &mut io::sink());
        self.wait();
    }

    fn wait(&mut self) -> String {
        self.child.wait().map_or_else(|error| error.to_string(), |status| status.to_string())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            system::kill_all(self.child.id());
            self.wait();
        }
    }
}

fn watchdog(watch: &Weak<Watch>, id: u32, timeout: Duration, mut last_look: Instant) {
    while let Some(watch) = watch.upgrade() {
        let now = Instant::now();
        // A sleep that overran means that this program was stopped, as by Ctrl+Z. That time is not the command's.
        let stopped_for = (now - last_look).saturating_sub(WATCHDOG_PERIOD);
        last_look = now;
        let is_overdue = watch.waiting_since().as_mut().is_some_and(|since| {
            *since = now.min(*since + stopped_for);
            now - *since > timeout
        });
        if is_overdue || IS_INTERRUPTED.load(Relaxed) {
            watch.verdict.get_or_init(|| if is_overdue { Stop::TimedOut } else { Stop::Interrupted });
            return system::kill_all(id);
        }
        drop(watch);
        thread::sleep(WATCHDOG_PERIOD);
    }
}

pub use system::cpu_time_of_children;

#[cfg(unix)]
mod system {
    use super::{Command, Duration};
    use nix::sys::resource::{UsageWho, getrusage};
    use nix::sys::signal::{Signal, killpg};
    use nix::sys::time::TimeValLike;
    use nix::unistd::Pid;
    use std::os::unix::process::CommandExt;

    pub fn shell(command: &str) -> Command {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", command]).process_group(0);
        shell
    }

    pub fn kill_all(id: u32) {
        // It fails only if they have all ended already.
        let _ = killpg(Pid::from_raw(id as i32), Signal::SIGKILL);
    }

    /// Of the commands that have ended.
    pub fn cpu_time_of_children() -> Option<Duration> {
        let usage = getrusage(UsageWho::RUSAGE_CHILDREN).ok()?;
        Some(Duration::from_micros((usage.user_time() + usage.system_time()).num_microseconds().try_into().ok()?))
    }
}

#[cfg(windows)]
mod system {
    use super::{Command, Duration};
    use std::os::windows::process::CommandExt;

    pub fn shell(command: &str) -> Command {
        let mut shell = Command::new("cmd");
        shell.args(["/S", "/C"]).raw_arg(format!("\"{command}\""));
        shell
    }

    pub fn kill_all(id: u32) {
        let _ = Command::new("taskkill").args(["/T", "/F", "/PID", &id.to_string()]).output();
    }

    pub fn cpu_time_of_children() -> Option<Duration> {
        None
    }
}
