//! One member's WebSocket.

use std::{sync::Arc, time::Duration};

use axum::{
    Extension,
    extract::{
        RawQuery, State, WebSocketUpgrade,
        ws::{Message, WebSocket},
    },
    response::Response,
};
use futures_util::SinkExt;
use stackwell_net::wire::{self, MAX_MESSAGE, Refusal, Ticket};
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore, mpsc},
    time::{Instant, interval_at, sleep_until, timeout},
};

use crate::{
    permit::Permits,
    rate_limit::RateLimiter,
    rooms::{Line, Place, Rooms},
};

/// Bytes that may wait for a member who reads slowly, before it is cut off.
const MAX_QUEUED: usize = 256 * 1024;
/// What a queued message costs beyond its bytes.
const OVERHEAD: usize = 48;
/// A browser answers pings even from a hidden tab, so silence means that the connection is dead.
const PING_EVERY: Duration = Duration::from_secs(2);
const SILENCE_TIMEOUT: Duration = Duration::from_secs(10);

/// A message with its share of the queue. None for one that did not fit.
type Queued = Option<(Vec<u8>, OwnedSemaphorePermit)>;

pub(crate) async fn upgrade(
    State(rooms): State<Arc<Rooms>>,
    Extension(permits): Extension<Permits>,
    RawQuery(query): RawQuery,
    request: WebSocketUpgrade,
) -> Response {
    let request = request
        .read_buffer_size(2048)
        .write_buffer_size(4096)
        .max_message_size(MAX_MESSAGE)
        .max_frame_size(MAX_MESSAGE);
    request.on_upgrade(async move |mut socket| {
        let (line, queue) = line();
        let ticket = timeout(SILENCE_TIMEOUT, greet(&mut socket, &query.unwrap_or_default())).await;
        match ticket.ok().flatten().map(|ticket| rooms.admit(ticket?, line)) {
            Some(Ok(place)) => serve(&mut socket, place, queue).await,
            // A browser cannot read why an upgrade failed, so the reason is a message.
            Some(Err(refusal)) => _ = send(&mut socket, Message::binary(refusal.message())).await,
            None => {}
        }
        let _ = timeout(Duration::from_secs(1), socket.send(Message::Close(None))).await;
        drop(permits);
    })
}

/// Asks for the client's ticket. None if it hangs up, or says anything else first.
async fn greet(socket: &mut WebSocket, query: &str) -> Option<Result<Ticket, Refusal>> {
    match wire::greeting(query) {
        Ok(greeting) => socket.send(Message::binary(greeting)).await.ok()?,
        Err(refusal) => return Some(Err(refusal)),
    }
    loop {
        match socket.recv().await?.ok()? {
            Message::Binary(message) => return Some(Ticket::read(&message)),
            Message::Ping(_) | Message::Pong(_) => {}
            Message::Text(_) | Message::Close(_) => return None,
        }
    }
}

/// A way to queue messages for a member, which closes for good at the first that does not fit.
fn line() -> (Line, mpsc::UnboundedReceiver<Queued>) {
    let (sender, queue) = mpsc::unbounded_channel();
    let space = Arc::new(Semaphore::new(MAX_QUEUED));
    let line = move |message: Vec<u8>| {
        if space.is_closed() {
            return;
        }
        let share = space.clone().try_acquire_many_owned((message.len() + OVERHEAD) as u32);
        // The member's task may have ended, and then nobody wants the message.
        let _ = sender.send(share.inspect_err(|_| space.close()).ok().map(|share| (message, share)));
    };
    (Box::new(line), queue)
}

async fn serve(socket: &mut WebSocket, place: Place, mut queue: mpsc::UnboundedReceiver<Queued>) {
    let mut heard = Instant::now();
    let mut limiter = RateLimiter::new(heard);
    let mut pings = interval_at(heard + PING_EVERY, PING_EVERY);
    // When to read again from a member who is over the rate limit.
    let mut resume = None;
    loop {
        let goes_on = tokio::select! {
            queued = queue.recv() => {
                let sent = send_queued(socket, queued.flatten(), &mut queue);
                matches!(timeout(SILENCE_TIMEOUT, sent).await, Ok(Some(())))
            }
            received = socket.recv(), if resume.is_none() => {
                let (is_binary, bytes) = match received {
                    Some(Ok(Message::Close(_)) | Err(_)) | None => return,
                    Some(Ok(message)) => (matches!(message, Message::Binary(_)), message.into_data()),
                };
                heard = Instant::now();
                resume = Some(heard + limiter.count(bytes.len(), heard)).filter(|&at| at > heard);
                if is_binary {
                    place.carry(&bytes);
                }
                true
            }
            () = sleep_until(resume.unwrap_or(heard)), if resume.is_some() => resume.take().is_some(),
            _ = pings.tick() => heard.elapsed() < SILENCE_TIMEOUT && send(socket, Message::Ping(Default::default())).await,
        };
        if !goes_on {
            return;
        }
    }
}

/// Sends a message, and in the same write those that wait behind it. None if the connection must end.
async fn send_queued(
    socket: &mut WebSocket,
    first: Queued,
    queue: &mut mpsc::UnboundedReceiver<Queued>,
) -> Option<()> {
    let waiting = queue.len();
    for queued in std::iter::once(first).chain(std::iter::from_fn(|| queue.try_recv().ok()).take(waiting)) {
        let (message, _share) = queued?;
        socket.feed(Message::binary(message)).await.ok()?;
    }
    socket.flush().await.ok()
}

async fn send(socket: &mut WebSocket, message: Message) -> bool {
    matches!(timeout(SILENCE_TIMEOUT, socket.send(message)).await, Ok(Ok(())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_queue_has_room_again_as_it_is_read_and_ends_where_it_overflows() {
        let (line, mut queue) = line();
        let fitting = MAX_QUEUED / (MAX_MESSAGE + OVERHEAD);
        let mut send_and_read = |count| {
            (0..count).for_each(|_| line(vec![0; MAX_MESSAGE]));
            std::iter::from_fn(|| queue.try_recv().ok()).map(|queued| queued.is_some()).collect::<Vec<_>>()
        };
        assert_eq!(send_and_read(fitting), vec![true; fitting]);
        assert_eq!(send_and_read(fitting + 5), [vec![true; fitting], vec![false]].concat());
        assert!(send_and_read(1).is_empty());
    }
}
