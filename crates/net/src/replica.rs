//! A member's copy of the room's state, and how it catches up after each new connection.
//!
//! It asks another member for the state as it was at the ask, and then applies what has come since. If nobody
//! has the state, as in a new room or after a relay's restart, the oldest connection founds it from memory.

use std::{collections::VecDeque, time::Duration};

use crate::link::{Arrival, Link};
use crate::message::{Frame, Say};
use crate::parcel::{Outbox, Parcel, Part};
use crate::state::{Record, State};
use crate::wire::Member;
use crate::{Cause, Fault};

/// How long a donor may be silent before the next is asked.
const ASK_AGAIN: Duration = Duration::from_millis(1000);
/// How long those who are away have to answer. A hidden tab wakes at a message.
const WAKE_WAIT: Duration = Duration::from_secs(2);
/// With more arrivals than this to apply, it is quicker to ask afresh.
const MAX_BACKLOG: usize = 1 << 14;

/// What applying an arrival has done that the room must know of.
pub(crate) enum Change {
    /// We have the room's state, and whatever we said before may have been lost.
    CaughtUp,
    Lobby,
    /// Our wishes that had this number have had their turn.
    Echoed(u32),
    /// The member with this id broke the protocol.
    Barred(u32, Fault),
}

#[derive(Default)]
struct CatchUp {
    since: Duration,
    roster: Vec<Member>,
    /// The last to found the state, who is the first to be asked.
    founder: Option<u32>,
    /// The donor and the nonce of each ask.
    asks: Vec<(u32, u32)>,
    next_ask: Duration,
    /// The answer that is coming, with its nonce.
    answer: (u32, Parcel),
    backlog: Vec<Arrival>,
}

pub(crate) struct Replica {
    id: u32,
    pub(crate) state: State,
    /// A record that is newer than the state's, until the room has been told of it.
    memory: Option<Record>,
    pub(crate) inbox: VecDeque<Arrival>,
    pub(crate) outbox: Outbox,
    /// None while `state` is the room's.
    catch_up: Option<CatchUp>,
    /// The connection that the arrivals so far came by.
    entry: u32,
    random: fastrand::Rng,
}

impl Replica {
    pub(crate) fn new(id: u32, entropy: u64) -> Self {
        Self {
            id,
            state: State::default(),
            memory: None,
            inbox: VecDeque::new(),
            outbox: Outbox::default(),
            catch_up: Some(CatchUp::default()),
            entry: 0,
            random: fastrand::Rng::with_seed(entropy),
        }
    }

    /// The most that we know of the latest round.
    pub(crate) fn record(&self) -> Option<&Record> {
        self.memory.as_ref().or(self.state.record.as_ref())
    }

    /// Whether we have the state of the room that would hear us.
    pub(crate) fn is_current(&self, link: &Link) -> bool {
        self.catch_up.is_none() && self.is_on(link)
    }

    /// Whether the room's record is also all that we know.
    pub(crate) fn has_told_all(&self) -> bool {
        self.memory.is_none()
    }

    fn is_on(&self, link: &Link) -> bool {
        link.is_open() && link.entries == self.entry
    }

    pub(crate) fn flush(&mut self, link: &mut Link, now: Duration) {
        if self.is_on(link) {
            self.ask(now);
            std::iter::from_fn(|| self.outbox.next(now)).for_each(|message| link.send(message));
        }
    }

    fn ask(&mut self, now: Duration) {
        let Some(catch_up) = self.catch_up.as_mut().filter(|it| it.next_ask <= now) else { return };
        catch_up.next_ask = now + ASK_AGAIN;
        let awake = || catch_up.roster.iter().filter(|it| !it.is_away).map(|it| it.id);
        let founder = awake().find(|&id| Some(id) == catch_up.founder);
        let others = catch_up.roster.iter().map(|it| it.id).filter(|&id| id != self.id);
        let mut donors: Vec<_> = others.collect();
        donors.sort_by_key(|&id| (Some(id) != founder, !awake().any(|it| it == id)));
        let has_waited = awake().count() == catch_up.roster.len() || now >= catch_up.since + WAKE_WAIT;
        if founder.or(awake().next()) == Some(self.id) && has_waited {
            // Founding twice would only make the others ask twice.
            catch_up.next_ask = Duration::MAX;
            self.outbox.post(&Frame::Found(self.random.u64(..)));
        } else if !donors.is_empty() {
            let (donor, nonce) = (donors[catch_up.asks.len() % donors.len()], self.random.u32(..));
            catch_up.asks.push((donor, nonce));
            self.outbox.post(&Frame::Ask { donor, nonce });
        }
    }

    pub(crate) fn take(&mut self, arrival: Arrival, now: Duration) -> Option<Change> {
        match arrival {
            Arrival::Entered(entry) => {
                self.entry = entry;
                self.start_over(Vec::new(), None, now);
                None
            }
            arrival if self.catch_up.is_some() => self.keep(arrival, now),
            Arrival::Roster(roster) => {
                self.state.take_roster(roster);
                Some(Change::Lobby)
            }
            Arrival::Left(id) => {
                self.state.remove(id, Cause::Left);
                Some(Change::Lobby)
            }
            Arrival::Public(from, bytes) => self.hear(from, &bytes, now).unwrap_or_else(|fault| {
                self.state.bar(from);
                Some(Change::Barred(from, fault))
            }),
            Arrival::Private(..) => None,
        }
    }

    fn start_over(&mut self, roster: Vec<Member>, founder: Option<u32>, now: Duration) {
        self.outbox = Outbox::default();
        self.catch_up = Some(CatchUp { since: now, roster, founder, ..CatchUp::default() });
    }

    fn hear(&mut self, from: u32, bytes: &[u8], now: Duration) -> Result<Option<Change>, Fault> {
        let say = match postcard::from_bytes(bytes) {
            // Those who are catching up cannot know who is barred, and everybody must agree on a founding.
            Ok(Frame::Found(chance)) => return Ok(self.found(from, chance, self.state.roster.clone(), now)),
            _ if self.state.is_barred(from) => None,
            Ok(Frame::Ask { donor, nonce }) => {
                if donor == self.id {
                    self.outbox.answer(from, nonce, &self.state);
                }
                None
            }
            Ok(Frame::Say(say)) => Some(say),
            Ok(Frame::Part(part)) => self.state.assemble(from, part)?,
            Err(_) => return Err(Fault::Garbled),
        };
        let Some(say) = say else { return Ok(None) };
        let round = self.state.record.as_ref().map(|record| record.id);
        let (change, is_our_recall) = match say {
            Say::Wishes(serial, _) if from == self.id => (Some(Change::Echoed(serial)), false),
            Say::Wishes(..) => (Some(Change::Lobby), false),
            Say::Recall(_) => (None, from == self.id),
            Say::Moves(..) => (None, false),
        };
        self.state.apply(from, say)?;
        if is_our_recall {
            self.state.displaced = self.memory.take();
        }
        let has_begun = round != self.state.record.as_ref().map(|record| record.id);
        Ok(change.or(has_begun.then_some(Change::Lobby)))
    }

    fn found(&mut self, founder: u32, chance: u64, roster: Vec<Member>, now: Duration) -> Option<Change> {
        self.start_over(roster.clone(), Some(founder), now);
        (founder == self.id).then(|| {
            self.state.record = self.take_best();
            self.state.found(roster, chance);
            self.catch_up = None;
            Change::CaughtUp
        })
    }

    fn take_best(&mut self) -> Option<Record> {
        match (self.memory.take(), self.state.record.take()) {
            (Some(memory), Some(record)) if record.is_newer_than(&memory) => Some(record),
            (memory, record) => memory.or(record),
        }
    }

    /// Keeps an arrival for when we have the state, unless it brings the state.
    fn keep(&mut self, arrival: Arrival, now: Duration) -> Option<Change> {
        let catch_up = self.catch_up.as_mut()?;
        match &arrival {
            Arrival::Roster(roster) => {
                let has_gone = |&(donor, _): &(u32, u32)| roster.iter().all(|it| it.id != donor);
                if catch_up.asks.last().is_some_and(has_gone) {
                    catch_up.next_ask = catch_up.next_ask.min(now);
                }
                catch_up.roster.clone_from(roster);
            }
            Arrival::Public(from, bytes) if let Ok(Frame::Found(chance)) = postcard::from_bytes(bytes) => {
                let roster = std::mem::take(&mut catch_up.roster);
                return self.found(*from, chance, roster, now);
            }
            Arrival::Private(from, bytes) => {
                let (nonce, part): (u32, Part) = postcard::from_bytes(bytes).ok()?;
                catch_up.asks.iter().find(|&&ask| ask == (*from, nonce))?;
                catch_up.next_ask = catch_up.next_ask.max(now + 2 * ASK_AGAIN);
                // Of two answers, the one to the later ask is followed.
                let rank = |nonce| catch_up.asks.iter().position(|ask| ask.1 == nonce);
                match rank(nonce).cmp(&rank(catch_up.answer.0)) {
                    std::cmp::Ordering::Less => return None,
                    std::cmp::Ordering::Equal => {}
                    std::cmp::Ordering::Greater => catch_up.answer = (nonce, Parcel::default()),
                }
                let state = catch_up.answer.1.add(part).ok()?.filter(State::is_sound)?;
                return self.adopt(state, nonce);
            }
            _ => {}
        }
        if catch_up.backlog.len() >= MAX_BACKLOG {
            catch_up.backlog.clear();
        }
        catch_up.backlog.push(arrival);
        None
    }

    fn adopt(&mut self, state: State, nonce: u32) -> Option<Change> {
        let is_the_ask = |arrival: &Arrival| {
            matches!(arrival, Arrival::Public(from, bytes) if *from == self.id
                && matches!(postcard::from_bytes(bytes), Ok(Frame::Ask { nonce: asked, .. }) if asked == nonce))
        };
        let ask = self.catch_up.as_ref()?.backlog.iter().position(is_the_ask)?;
        let backlog = self.catch_up.take()?.backlog;
        backlog.into_iter().skip(ask + 1).rev().for_each(|arrival| self.inbox.push_front(arrival));
        let ours = self.take_best();
        self.state = state;
        match ours {
            Some(ours) if self.state.record.as_ref().is_none_or(|theirs| ours.is_newer_than(theirs)) => {
                self.outbox.say(Say::Recall(Box::new(ours.clone())));
                self.memory = Some(ours);
            }
            ours => self.state.displaced = ours,
        }
        Some(Change::CaughtUp)
    }
}
