//! The client's side, which is standard input and output.

use std::io::{self, Write};
use std::time::Duration;

use super::filter::{Filter, Relayed};
use super::lines::{Lines, TooLong};

/// How long a server may go without answering once the client has gone, before it is told to end.
pub(super) const TIME_TO_FINISH: Duration = Duration::from_secs(5);

/// Each line is written whole, whichever thread it comes from.
pub(super) fn send(line: &[u8]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(line).and_then(|()| out.flush())
}

/// Passes a line of the server's through the filter to the client.
pub(super) fn deliver(filter: &Filter, line: Result<Vec<u8>, TooLong>) -> io::Result<()> {
    filter.of_server(line).onward.map_or(Ok(()), |onward| send(onward.bytes()))
}

/// Hands on what the filter lets through, until the client or the server has gone.
pub(super) fn read(filter: &Filter, mut to_server: impl FnMut(Relayed) -> io::Result<()>) {
    // Either error means that one side has gone, and the caller's next step is the same.
    let _ = Lines::new(io::stdin().lock()).try_for_each(|line| {
        let passage = filter.of_client(line);
        passage.back.map_or(Ok(()), |answer| send(answer.as_bytes()))?;
        passage.onward.map_or(Ok(()), &mut to_server)
    });
}

/// Returns true when the client has closed its end, even if what it wrote has not been read.
///
/// A server that has stopped reading also stops [`read`], which would then never see the end.
#[cfg(unix)]
pub(super) fn wait_until_closed() -> bool {
    use rustix::event::{PollFd, PollFlags, poll};

    // Node gives its children sockets, and shuts down only its own half.
    #[cfg(target_os = "linux")]
    let closed = PollFlags::HUP | PollFlags::RDHUP;
    #[cfg(not(target_os = "linux"))]
    let closed = PollFlags::HUP;
    let input = io::stdin();
    let mut watched = [PollFd::new(&input, closed)];
    rustix::io::retry_on_intr(|| poll(&mut watched, None)).is_ok() && watched[0].revents().intersects(closed)
}

#[cfg(not(unix))]
pub(super) fn wait_until_closed() -> bool {
    false
}
