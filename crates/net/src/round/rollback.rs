//! Runs a round under GGRS, on guesses at the opponent's buttons that are put right later.

use std::{cell::RefCell, collections::VecDeque, rc::Rc, time::Duration};

use ggrs::{GgrsRequest, P2PSession, PlayerType, SessionBuilder, SessionState};
use stackwell_engine::{Buttons, Match};

use super::{Round, guard};
use crate::Fault;

/// The room decides when a peer is gone, so GGRS never should.
const NEVER: Duration = Duration::from_secs(365 * 24 * 3600);
/// Far more than an honest peer sends between two ticks of ours, even after the longest wait.
const MAX_UNREAD: usize = 4096;

struct Config;

impl ggrs::Config for Config {
    type Input = Buttons;
    type InputPredictor = ggrs::PredictRepeatLast;
    type State = Match;
    type Address = ();
}

/// Stands where GGRS expects a socket.
#[derive(Clone, Default)]
struct Trays(Rc<RefCell<Mail>>);

#[derive(Default)]
struct Mail {
    incoming: Vec<((), ggrs::Message)>,
    outgoing: Vec<Vec<u8>>,
}

impl ggrs::NonBlockingSocket<()> for Trays {
    fn send_to(&mut self, message: &ggrs::Message, (): &()) {
        let bytes = postcard::to_allocvec(message).ok();
        // Only the kinds of message that the other side accepts, whatever the window.
        let bytes = bytes.filter(|bytes| guard::reach(bytes, u8::MAX).is_some());
        self.0.borrow_mut().outgoing.extend(bytes);
    }

    fn receive_all_messages(&mut self) -> Vec<((), ggrs::Message)> {
        std::mem::take(&mut self.0.borrow_mut().incoming)
    }
}

pub(super) struct Rollback {
    session: P2PSession<Config>,
    trays: Trays,
    seat: usize,
    /// Our buttons for the next tick, if GGRS has sent them but could not run it yet.
    promised: Option<Buttons>,
    /// The buttons of the ticks that have been run but not confirmed.
    unconfirmed: VecDeque<[Buttons; 2]>,
    /// How many of the opponent's ticks have arrived.
    heard: u64,
}

impl Rollback {
    pub(super) fn new(round: &Round, seat: usize) -> Self {
        let trays = Trays::default();
        let session = SessionBuilder::new()
            .with_max_prediction_window(round.window.into())
            .with_disconnect_timeout(NEVER)
            .with_disconnect_notify_delay(NEVER)
            .add_player(PlayerType::Local, seat)
            .and_then(|builder| builder.add_player(PlayerType::Remote(()), 1 - seat))
            .and_then(|builder| builder.start_p2p_session(trays.clone()))
            .expect("seats 0 and 1 make a session for two");
        Self { session, trays, seat, promised: None, unconfirmed: VecDeque::new(), heard: 0 }
    }

    pub(super) fn receive(&mut self, bytes: &[u8], round: &Round) -> Result<(), Fault> {
        let furthest = self.session.current_frame() as u64 + u64::from(round.window) + 1;
        let reach =
            guard::reach(bytes, round.window).filter(|&reach| reach <= furthest).ok_or(Fault::Garbled)?;
        self.heard = self.heard.max(reach);
        let incoming = &mut self.trays.0.borrow_mut().incoming;
        incoming.push(((), postcard::from_bytes(bytes).map_err(|_| Fault::Garbled)?));
        if incoming.len() > MAX_UNREAD { Err(Fault::Garbled) } else { Ok(()) }
    }

    pub(super) fn outgoing(&mut self) -> Vec<Vec<u8>> {
        std::mem::take(&mut self.trays.0.borrow_mut().outgoing)
    }

    /// Answers the opponent before play, and says whether the two are in step.
    pub(super) fn synchronise(&mut self) -> bool {
        self.session.poll_remote_clients();
        self.session.current_state() == SessionState::Running
    }

    /// How many ticks we are ahead of what we have heard.
    pub(super) fn lead(&self) -> i16 {
        (i64::from(self.session.current_frame()) - self.heard as i64) as i16
    }

    /// Puts earlier guesses right, and runs one more tick unless that is too far ahead. If it does, it returns
    /// our buttons for that tick. It asks for them only once.
    pub(super) fn tick(
        &mut self,
        round: &mut Round,
        buttons: impl FnOnce(&Round) -> Buttons,
    ) -> Option<Buttons> {
        let present = self.session.current_frame();
        let held = *self.promised.get_or_insert_with(|| buttons(round));
        let requests =
            self.session.add_local_input(self.seat, held).and_then(|()| self.session.advance_frame());
        for request in requests.unwrap_or_default() {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => cell.save(frame, Some(*round.predicted), None),
                GgrsRequest::LoadGameState { cell, frame } => {
                    *round.predicted = cell.load().expect("GGRS loads only what it had saved");
                    self.unconfirmed.truncate((frame as usize).saturating_sub(round.record.len()));
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    let held = [inputs[0].0, inputs[1].0];
                    round.predicted.step(&round.setups, held, &mut |_, _| {});
                    self.unconfirmed.push_back(held);
                }
            }
        }
        self.promised.take_if(|_| self.session.current_frame() > present)
    }

    /// The buttons of the next tick of the record, if both are now known. Call it only after a tick.
    pub(super) fn next_confirmed(&mut self, round: &Round) -> Option<[Buttons; 2]> {
        let is_known = i64::from(self.session.confirmed_frame()) >= round.record.len() as i64;
        self.unconfirmed.pop_front_if(|_| is_known)
    }
}
