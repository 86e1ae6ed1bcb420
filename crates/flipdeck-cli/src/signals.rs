//! Requests to stop: Ctrl-C, `kill`, and the end of the terminal.

use std::io;

/// Has `handler` called on each of them, in place of the end of the process. One that was ignored when the program
/// started stays ignored: that is how `nohup` and a shell's `&` keep a job alive.
#[cfg(unix)]
pub(crate) fn on_stop(handler: impl Fn() + Send + 'static) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    let heeded = [SIGINT, SIGTERM, SIGHUP].into_iter().filter(|&signal| !is_ignored(signal));
    let mut signals = signal_hook::iterator::Signals::new(heeded)?;
    std::thread::Builder::new().spawn(move || signals.forever().for_each(|_| handler())).map(drop)
}

#[cfg(not(unix))]
pub(crate) fn on_stop(handler: impl Fn() + Send + 'static) -> io::Result<()> {
    ctrlc::set_handler(handler).map_err(io::Error::other)
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "no safe interface tells what a signal is set to")]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: `sigaction` is a C struct for which all zeros are valid. With no new action the call changes nothing, and
    // writes only to that struct.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}
