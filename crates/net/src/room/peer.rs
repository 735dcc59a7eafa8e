//! Another member of the room, and what it has been told.

use std::time::Duration;

use stackwell_engine::{PlayerId, Tick};

use crate::channel::Channel;
use crate::message::{self, InRound, Message, Status};
use crate::wire::Member;
use crate::{Profile, Round};

/// How often a spectator gets the newest ticks.
const FEED_EVERY: Duration = Duration::from_millis(100);
const MAX_TICKS_A_MESSAGE: usize = 4096;

#[derive(Default)]
pub(super) struct Peer {
    pub(super) member: Member,
    pub(super) channel: Channel,
    /// When the roster first lacked this member, who may still come back after a relay's restart.
    pub(super) missing_since: Option<Duration>,
    pub(super) trust: Trust,
    /// A player's profile, with its revision.
    pub(super) profile: Option<(u32, Profile)>,
    pub(super) status: Status,
    told_revision: Option<u32>,
    told_status: Status,
    feed: Option<Feed>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Trust {
    /// The peer's version is not known yet.
    #[default]
    Stranger,
    /// The peer has our version.
    Greeted,
    /// The peer broke the protocol, and whatever it says is ignored.
    TurnedAway,
}

/// How much of a round a spectator has been sent.
struct Feed {
    round: u32,
    ticks: Tick,
    is_whole: bool,
    next: Duration,
}

impl Peer {
    pub(super) fn new(member: Member, epoch: u32) -> Self {
        let mut channel = Channel::new(epoch);
        channel.send(&Message::Hello(message::version()));
        Self { member, channel, ..Self::default() }
    }

    pub(super) fn is_connected(&self) -> bool {
        self.member.connection.is_some()
    }

    /// Sends whatever has changed of a player's profile and status.
    pub(super) fn update(&mut self, revision: u32, profile: &Profile, status: &Status) {
        // Opponents must hear of every change before the next round, so only a spectator's news can wait.
        if self.trust == Trust::TurnedAway || self.member.seat.is_none() && self.channel.is_backed_up() {
            return;
        }
        if self.told_revision.replace(revision) != Some(revision) {
            self.channel.send(&Message::Profile { revision, profile: profile.raw.clone() });
        }
        if self.told_status != *status {
            self.told_status = status.clone();
            self.channel.send(&Message::Status(status.clone()));
        }
    }

    /// Sends a spectator the next part of a round, from its first tick if it has only just come.
    pub(super) fn feed(&mut self, round: &Round, now: Duration) {
        if self.trust != Trust::Greeted || self.channel.is_backed_up() {
            return;
        }
        let feed = match &mut self.feed {
            Some(feed) if feed.round == round.id => feed,
            _ if !round.has_begun() || round.conclusion().is_some() => return,
            feed => {
                let profiles = round.profiles.iter().map(|profile| profile.raw.clone()).collect();
                let seed = round.start().setup(PlayerId::FIRST).seed();
                self.channel.send(&Message::Show { round: round.id, seed, profiles });
                feed.insert(Feed { round: round.id, ticks: Tick::START, is_whole: false, next: now })
            }
        };
        if feed.is_whole || now < feed.next && round.conclusion().is_none() {
            return;
        }
        feed.next = now + FEED_EVERY;
        let players = round.players().len();
        for held in round.record[feed.ticks.0 as usize * players..].chunks(MAX_TICKS_A_MESSAGE * players) {
            let first = feed.ticks;
            feed.ticks = first + (held.len() / players) as u32;
            let checksum = (feed.ticks == round.confirmed().tick()).then(|| round.checksum());
            let retirements = round.retirements.clone();
            let ticks = InRound::Ticks { first, held: held.into(), retirements, checksum };
            self.channel.send(&Message::Round(round.id, ticks));
        }
        if let Some(conclusion) = round.conclusion() {
            feed.is_whole = true;
            self.channel.send(&Message::Round(round.id, InRound::End(conclusion)));
        }
    }
}
