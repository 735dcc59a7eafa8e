//! One member's side of a room.

mod pass;
mod rounds;
mod seats;
mod wishes;

use std::{rc::Rc, time::Duration};

use crate::link::Link;
use crate::replica::{Change, Replica};
use crate::{Dialer, Fault, Invitation, Profile, Round, Stage};
pub use pass::Pass;
pub use seats::Seated;
use wishes::Wishes;

/// How often a room wants to be polled between rounds, and during one.
const IDLE_POLL: Duration = Duration::from_millis(100);
const BUSY_POLL: Duration = Duration::from_millis(20);
/// A longer gap between two polls means that we were hidden or asleep.
const STALL: Duration = Duration::from_millis(1500);

/// What to enter a room as.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// The player who makes the room.
    Host,
    /// A player in a room that exists, who watches if no seat is free.
    Guest,
    /// Someone who only watches.
    Spectator,
}

/// The state of the connection to the relay.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Connection {
    /// We are not in the room yet.
    Connecting,
    /// We are in the room.
    Open,
    /// The connection broke, and may still be mended.
    Reconnecting,
    /// We are out of the room for good: by our own wish, or for this fault.
    Closed(Option<Fault>),
}

/// What has happened in a room since the last poll.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum News {
    /// [`Room::round`] is a new round, or one that was going on when we came.
    Began,
    /// [`Room::round`] has its conclusion.
    Ended,
    /// Something went wrong, and the room stays open.
    Warned(Fault),
}

/// A room on a relay: who is in it, and the round that is being played or was played last.
pub struct Room {
    link: Link,
    replica: Replica,
    wishes: Wishes,
    /// What we entered with.
    pass: Pass,
    profile: Profile,
    /// Whether we have ever had the room's state.
    has_arrived: bool,
    round: Option<Round>,
    /// Whether the round's end is still to be told.
    is_in_round: bool,
    news: Vec<News>,
    random: fastrand::Rng,
    /// The caller's time at the first poll.
    origin: Option<Duration>,
    /// The time from the first poll to the latest.
    now: Duration,
}

impl Room {
    /// Begins to enter a room. The rounds' seeds may be drawn from `entropy`.
    pub fn open(
        dialer: Rc<dyn Dialer>,
        invitation: Invitation,
        role: Role,
        profile: Profile,
        entropy: u64,
    ) -> Result<Self, Fault> {
        Self::come_back(dialer, Pass::new(invitation, role)?, profile, entropy)
    }

    /// Begins to take the place of an earlier [`Room`], in its round too if that has not gone on for good.
    pub fn come_back(
        dialer: Rc<dyn Dialer>,
        pass: Pass,
        profile: Profile,
        entropy: u64,
    ) -> Result<Self, Fault> {
        let mut random = fastrand::Rng::with_seed(entropy);
        Ok(Self {
            link: Link::open(dialer, pass.invitation.clone(), pass.ticket()?),
            replica: Replica::new(pass.id, random.u64(..)),
            wishes: Wishes::default(),
            pass,
            profile,
            has_arrived: false,
            round: None,
            is_in_round: false,
            news: Vec::new(),
            random,
            origin: None,
            now: Duration::ZERO,
        })
    }

    /// Reads what has arrived, times out what is overdue at `now`, and sends what there is to send.
    pub fn poll(&mut self, now: Duration) -> Vec<News> {
        let now = now.saturating_sub(*self.origin.get_or_insert(now)).max(self.now);
        let gap = now - std::mem::replace(&mut self.now, now);
        self.link.poll(now, gap > STALL, &mut self.replica.inbox);
        // The poll that tells of a round's end must still have that round, so the rest may have to wait.
        while self.turn_round()
            && let Some(arrival) = self.replica.inbox.pop_front()
        {
            match self.replica.take(arrival, now) {
                Some(Change::CaughtUp) => self.arrive(),
                Some(Change::Echoed(serial)) => self.hear_echo(serial),
                Some(Change::Barred(id, fault)) if id == self.pass.id => self.link.close(Some(fault)),
                Some(Change::Barred(_, fault)) => {
                    self.news.push(News::Warned(Fault::Peer(fault.into())));
                    self.refresh();
                }
                Some(Change::Lobby) => self.refresh(),
                None => {}
            }
        }
        // Time in which we could not listen is held against nobody.
        self.poll_round(if gap > STALL { Duration::ZERO } else { gap });
        self.keep_house();
        self.flush();
        std::mem::take(&mut self.news)
    }

    /// Sends what the ticks and the changes since the last poll have produced.
    pub fn flush(&mut self) {
        if self.is_current() {
            self.wishes.send(&mut self.replica.outbox);
            self.send_moves();
        }
        self.replica.flush(&mut self.link, self.now);
    }

    /// When to poll again. None once the room has closed and has no more news.
    pub fn wake(&self) -> Option<Duration> {
        let is_quiet = self.is_current() && self.replica.outbox.is_empty() && self.wishes.are_granted();
        let wait = match self.round.as_ref().map(Round::stage) {
            _ if !self.news.is_empty() || !self.replica.inbox.is_empty() => Duration::ZERO,
            _ if self.link.is_closed() => return None,
            Some(Stage::Countdown(left)) => left.min(BUSY_POLL),
            None | Some(Stage::Over(_)) if is_quiet && !self.is_ready() => IDLE_POLL,
            _ => BUSY_POLL,
        };
        Some(self.origin.map_or(Duration::ZERO, |origin| origin + self.now + wait))
    }

    /// Where the room is.
    pub fn invitation(&self) -> &Invitation {
        &self.link.invitation
    }

    /// The state of the connection to the relay.
    pub fn connection(&self) -> &Connection {
        match &self.link.state {
            Connection::Open if !self.has_arrived => &Connection::Connecting,
            state => state,
        }
    }

    /// What [`Room::come_back`] needs. It changes with our seats and settings.
    pub fn pass(&self) -> Pass {
        match self.has_arrived {
            true => Pass { plays: self.seat().is_some(), belongings: self.belongings(), ..self.pass.clone() },
            false => self.pass.clone(),
        }
    }

    /// Leaves the room and any round in play, whose result we will not know. The next poll tells of the end.
    pub fn leave(&mut self) {
        self.quit_round();
        self.link.close(None);
        self.suspend();
    }

    /// Hangs up without leaving, so that our [`Pass`] is good for a while. The next poll tells of a round's end.
    pub fn suspend(&mut self) {
        self.link.hang_up(None);
        self.replica.inbox.clear();
        self.poll_round(Duration::ZERO);
    }

    fn is_current(&self) -> bool {
        self.replica.is_current(&self.link)
    }
}

/// Dropping a room leaves it, so that the others hear at once.
impl Drop for Room {
    fn drop(&mut self) {
        self.leave();
    }
}
