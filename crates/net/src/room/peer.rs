//! Another member of the room, and what it has been told.

use std::time::Duration;

use crate::{
    Profile, Round,
    channel::Channel,
    message::{self, InRound, Message, Status},
    wire::Member,
};

/// How often a spectator gets the newest ticks.
const TELL_EVERY: Duration = Duration::from_millis(100);
const MAX_TICKS_TOLD: usize = 4096;

pub(super) struct Peer {
    pub(super) member: Member,
    pub(super) channel: Channel,
    /// When the roster first lacked it. After a relay's restart it may still come back.
    pub(super) missing_since: Option<Duration>,
    pub(super) trust: Trust,
    /// A player's profile, with its revision.
    pub(super) profile: Option<(u32, Profile)>,
    pub(super) status: Status,
    told_revision: Option<u32>,
    told_status: Status,
    story: Option<Story>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Trust {
    /// Its version is not known yet.
    Stranger,
    Greeted,
    /// Whatever it says is ignored.
    TurnedAway,
}

/// How much of a round a spectator has been sent.
struct Story {
    round: u32,
    ticks: usize,
    is_whole: bool,
    next: Duration,
}

impl Peer {
    pub(super) fn new(member: Member, epoch: u32) -> Self {
        let mut channel = Channel::new(epoch);
        channel.send(&Message::Hello(message::version()));
        Self {
            member,
            channel,
            missing_since: None,
            trust: Trust::Stranger,
            profile: None,
            status: Status::default(),
            told_revision: None,
            told_status: Status::default(),
            story: None,
        }
    }

    pub(super) fn seat(&self) -> Option<usize> {
        self.member.seat.map(usize::from)
    }

    pub(super) fn is_connected(&self) -> bool {
        self.member.connection.is_some()
    }

    /// Sends whatever has changed of a player's profile and status.
    pub(super) fn update(&mut self, revision: u32, profile: &Profile, status: Status) {
        // Our opponent must hear of every change before the next round, so only a spectator's news can wait.
        if self.trust == Trust::TurnedAway || self.seat().is_none() && self.channel.is_backed_up() {
            return;
        }
        if self.told_revision.replace(revision) != Some(revision) {
            self.channel.send(&Message::Profile { revision, card: profile.card.clone() });
        }
        if std::mem::replace(&mut self.told_status, status) != status {
            self.channel.send(&Message::Status(status));
        }
    }

    /// Sends a spectator the next part of a round, from its first tick if it has only just come.
    pub(super) fn narrate(&mut self, round: &Round, now: Duration) {
        if self.trust != Trust::Greeted || self.channel.is_backed_up() {
            return;
        }
        let story = match &mut self.story {
            Some(story) if story.round == round.id => story,
            _ if !round.has_begun() || round.conclusion().is_some() => return,
            story => {
                let cards = Box::new(round.profiles.each_ref().map(|profile| profile.card.clone()));
                self.channel.send(&Message::Show { round: round.id, seed: round.setups()[0].seed(), cards });
                story.insert(Story { round: round.id, ticks: 0, is_whole: false, next: now })
            }
        };
        if story.is_whole || now < story.next && round.conclusion().is_none() {
            return;
        }
        story.next = now + TELL_EVERY;
        for held in round.record()[story.ticks..].chunks(MAX_TICKS_TOLD) {
            let first = story.ticks as u32;
            story.ticks += held.len();
            let check = (story.ticks == round.record().len()).then(|| round.check());
            self.channel.send(&Message::Round(round.id, InRound::Ticks { first, held: held.into(), check }));
        }
        if let Some(conclusion) = round.conclusion() {
            story.is_whole = true;
            self.channel.send(&Message::Round(round.id, InRound::End(conclusion)));
        }
    }
}
