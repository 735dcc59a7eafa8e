//! Long work without the GIL: heeding Ctrl-C, and sharing it among the cores.

use std::num::NonZero;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::convert::within;

/// How often long work looks for Ctrl-C.
const SLICE: Duration = Duration::from_millis(30);
const MAX_THREADS: i64 = 1024;

/// Calls `is_done` until it says so. Each call must be brief.
pub fn in_slices(py: Python, mut is_done: impl FnMut() -> bool + Send) -> PyResult<()> {
    let mut slice = || {
        let began = Instant::now();
        while began.elapsed() < SLICE {
            if is_done() {
                return true;
            }
        }
        false
    };
    while !py.detach(&mut slice) {
        py.check_signals()?;
    }
    Ok(())
}

/// Runs work that cannot be sliced, on a thread of its own. It must stop soon after `goes_on` returns false.
pub fn watched<T: Send>(
    py: Python,
    work: impl FnOnce(&(dyn Fn() -> bool + Sync)) -> T + Send,
) -> PyResult<T> {
    let is_wanted = AtomicBool::new(true);
    py.detach(|| {
        std::thread::scope(|scope| {
            let ((sender, answer), is_wanted) = (mpsc::channel(), &is_wanted);
            let run = move || sender.send(work(&|| is_wanted.load(Ordering::Relaxed))).is_ok();
            std::thread::Builder::new().spawn_scoped(scope, run)?;
            loop {
                match answer.recv_timeout(SLICE) {
                    Ok(answer) => return Ok(answer),
                    Err(RecvTimeoutError::Disconnected) => {
                        return Err(PyRuntimeError::new_err("the work failed"));
                    }
                    Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())
                        .inspect_err(|_| is_wanted.store(false, Ordering::Relaxed))?,
                }
            }
        })
    })
}

/// A `threads` argument, which is all the cores by default.
pub fn count(threads: Option<i64>) -> PyResult<usize> {
    let cores = || Ok(std::thread::available_parallelism().map_or(1, NonZero::get));
    threads.map_or_else(cores, |threads| within("threads", threads, 1..=MAX_THREADS))
}

/// The calling thread and its helpers.
pub struct Crew {
    pub threads: usize,
    /// The helpers, and the process that has them.
    helpers: Option<(u32, ThreadPool)>,
}

impl Crew {
    pub fn new(threads: usize) -> Self {
        Self { threads, helpers: None }
    }

    pub fn share<T: Send>(&mut self, jobs: Vec<T>, work: impl Fn(T) + Sync) {
        let wanted = self.threads.min(jobs.len()).saturating_sub(1);
        let jobs = Mutex::new(jobs.into_iter());
        let next = || jobs.lock().ok()?.next();
        let work = || std::iter::from_fn(next).for_each(&work);
        match self.helpers() {
            Some(pool) => pool.in_place_scope(|scope| {
                (0..wanted).for_each(|_| scope.spawn(|_| work()));
                work();
            }),
            None => work(),
        }
    }

    fn helpers(&mut self) -> Option<&ThreadPool> {
        self.forget_if_forked();
        if self.helpers.is_none() && self.threads > 1 {
            let pool = ThreadPoolBuilder::new().num_threads(self.threads - 1).build();
            self.helpers = pool.ok().map(|pool| (std::process::id(), pool));
        }
        self.helpers.as_ref().map(|(_, pool)| pool)
    }

    /// A fork has none of its parent's threads, and would wait on them for ever.
    fn forget_if_forked(&mut self) {
        std::mem::forget(self.helpers.take_if(|(process, _)| *process != std::process::id()));
    }
}

impl Drop for Crew {
    fn drop(&mut self) {
        self.forget_if_forked();
    }
}
