//! What JavaScript provides. `src/web/engine/instance.ts` has the same list.

use std::borrow::Cow;
use std::io;
use std::num::NonZeroU32;
use std::ops::Range;

use crate::host::{Blob, Work};

mod raw {
    #[link(wasm_import_module = "host")]
    // SAFETY: the signatures are those of `instance.ts`. Only `read` writes to memory, and
    // the others use an address only to read so many bytes.
    unsafe extern "C" {
        /// In milliseconds.
        pub safe fn now() -> f64;
        pub safe fn random() -> u32;
        /// The bytes that this instance may take, and those that a solver's may.
        pub safe fn free_memory() -> f64;
        pub safe fn solver_memory() -> f64;
        /// Suspends the caller for so many milliseconds, or with 0 if it has had its turn.
        pub safe fn pause(millis: f64);
        /// Has `run` called with `work`, once, as a new coroutine.
        pub fn spawn(work: *mut ());

        /// Suspends all coroutines until storage has answered. 0 if there is no such file.
        pub fn open(path: *const u8, length: usize) -> u32;
        pub fn write(path: *const u8, length: usize, bytes: *const u8, size: usize);
        /// Takes a copy, which is freed as soon as it is released.
        pub fn stash(bytes: *const u8, size: usize) -> u32;
        pub safe fn size(bytes: u32) -> usize;
        pub fn read(bytes: u32, start: usize, into: *mut u8, length: usize);
        pub safe fn release(bytes: u32);

        /// 0 if no command waits.
        pub safe fn next_command() -> u32;
        pub fn say(line: *const u8, length: usize);
        pub fn answer(json: *const u8, length: usize);
        pub fn complain(text: *const u8, length: usize);

        pub fn table_ready(variant: *const u8, length: usize);
        pub fn table_refused(variant: *const u8, length: usize, cause: *const u8, size: usize);
        /// `table` is the JSON that `solve` takes, whose field `variant` names the game.
        pub fn start_solver(
            table: *const u8,
            size: usize,
            file_name: *const u8,
            length: usize,
        ) -> u32;
        /// A percentage, or 100 once the solver has ended, for better or worse.
        pub safe fn solver_progress(solver: u32) -> u8;
        pub safe fn end_solver(solver: u32);
    }
}

pub use raw::{end_solver, free_memory, now, pause, random, solver_memory, solver_progress};

macro_rules! with_text {
    ($($name:ident),+) => {$(
        pub fn $name(text: &str) {
            // SAFETY: the bytes are only read, and only during the call.
            unsafe { raw::$name(text.as_ptr(), text.len()) }
        }
    )+};
}
with_text!(say, answer, complain, table_ready);

pub fn spawn(work: Work<'static>) {
    // SAFETY: `exports::run` takes this box back.
    unsafe { raw::spawn(Box::into_raw(Box::new(work)).cast()) }
}

pub fn open(path: &str) -> Option<Bytes> {
    // SAFETY: the path is only read, and only during the call.
    Bytes::new(unsafe { raw::open(path.as_ptr(), path.len()) })
}

pub fn write(path: &str, bytes: &[u8]) {
    // SAFETY: both are only read, and only during the call.
    unsafe { raw::write(path.as_ptr(), path.len(), bytes.as_ptr(), bytes.len()) }
}

pub fn stash(bytes: &[u8]) -> Box<dyn Blob> {
    // SAFETY: the bytes are only read, and only during the call.
    let handle = unsafe { raw::stash(bytes.as_ptr(), bytes.len()) };
    Box::new(Bytes::new(handle).expect("a handle is never 0"))
}

pub fn next_command() -> Option<Bytes> {
    Bytes::new(raw::next_command())
}

pub fn table_refused(variant: &str, cause: &str) {
    // SAFETY: both are only read, and only during the call.
    unsafe { raw::table_refused(variant.as_ptr(), variant.len(), cause.as_ptr(), cause.len()) }
}

pub fn start_solver(table: &str, file_name: &str) -> u32 {
    // SAFETY: both are only read, and only during the call.
    unsafe { raw::start_solver(table.as_ptr(), table.len(), file_name.as_ptr(), file_name.len()) }
}

/// Bytes that JavaScript holds, so that a table takes none of a memory that never shrinks.
pub struct Bytes(NonZeroU32);

impl Bytes {
    pub fn new(handle: u32) -> Option<Self> {
        NonZeroU32::new(handle).map(Self)
    }

    pub fn into_text(self) -> String {
        let whole = self.read(0..self.size() as usize).expect("the span is within the bytes");
        String::from_utf8_lossy(&whole).into_owned()
    }
}

impl Blob for Bytes {
    fn size(&self) -> u64 {
        raw::size(self.0.get()) as u64
    }

    fn read(&self, span: Range<usize>) -> io::Result<Cow<'_, [u8]>> {
        if span.end as u64 > self.size() {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        let mut bytes = vec![0; span.len()];
        // SAFETY: no more than `bytes` is written.
        unsafe { raw::read(self.0.get(), span.start, bytes.as_mut_ptr(), bytes.len()) };
        Ok(bytes.into())
    }
}

impl Drop for Bytes {
    fn drop(&mut self) {
        raw::release(self.0.get());
    }
}
