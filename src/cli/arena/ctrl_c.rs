//! Ctrl-C and Ctrl-Break on Windows. The C library's imitation of signals, which signal-hook uses,
//! crashes under Wine.

use std::io;
use std::sync::OnceLock;

type Handler = Box<dyn Fn() + Send + Sync>;

const CTRL_C_EVENT: u32 = 0;
const CTRL_BREAK_EVENT: u32 = 1;

static HANDLER: OnceLock<Handler> = OnceLock::new();

#[link(name = "kernel32")]
unsafe extern "system" {
    safe fn SetConsoleCtrlHandler(routine: extern "system" fn(u32) -> i32, add: i32) -> i32;
}

/// Has either key call `handler` instead of ending the process. A process has only one.
pub fn handle(handler: impl Fn() + Send + Sync + 'static) -> io::Result<()> {
    extern "system" fn routine(event: u32) -> i32 {
        let is_key = matches!(event, CTRL_C_EVENT | CTRL_BREAK_EVENT);
        if is_key && let Some(handler) = HANDLER.get() {
            handler();
        }
        is_key.into()
    }
    HANDLER.set(Box::new(handler)).map_err(|_| io::Error::other("Ctrl-C has a handler already"))?;
    if SetConsoleCtrlHandler(routine, 1) == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
