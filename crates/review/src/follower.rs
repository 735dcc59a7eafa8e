//! Turns one player's events into moves.

use stackwell_engine::{Buttons, Dealt, Event, Game, Match, PlayerId, Setup, View};
use stackwell_records::Statistics;
use stackwell_records::notation::{self, Clear, Placed, Totals};

use crate::{Finesse, Move, Position};

/// A move that has begun.
struct Turn {
    position: Position,
    held: bool,
    spawn: u32,
}

pub(crate) struct Follower {
    player: PlayerId,
    name: Option<String>,
    /// The game before this tick. It is not kept up while a piece is in play, when nothing reads it.
    before: Game,
    frame: u32,
    statistics: Statistics,
    turn: Option<Turn>,
    /// The last move, to which all that clears before the next one belongs.
    open: Option<Move>,
    made: u32,
}

impl Follower {
    pub fn new(game: &Match, player: PlayerId, name: Option<String>) -> Self {
        let view = game.view(player);
        let turn = view.active().map(|at| Turn {
            position: Position::of(&view, Some(Dealt { kind: at.kind, hues: view.active_hues() })),
            held: false,
            spawn: 0,
        });
        let (before, statistics) = (*game.game(player), Statistics::new(game.setup(player)));
        Self { player, name, before, frame: 0, statistics, turn, open: None, made: 0 }
    }

    /// Looks at the match after a tick, and gives `done` any move to which nothing more can be added.
    pub fn follow(&mut self, game: &Match, events: &[Event], done: &mut impl Extend<Move>) {
        let (view, setup) = (game.view(self.player), game.setup(self.player));
        self.statistics.observe(&view, events);
        let mut has_held = false;
        for (place, &event) in events.iter().enumerate() {
            match event {
                Event::Held => has_held = true,
                Event::Entered { by_hold: false, .. } => {
                    let (position, totals) = self.at_entry(setup, &view, events, place);
                    let was_counted = events[..place].iter().any(|it| matches!(it, Event::Counted(_)));
                    self.open.iter_mut().filter(|_| was_counted).for_each(|made| made.totals = totals);
                    done.extend(self.open.take());
                    self.turn = Some(Turn { position, held: has_held, spawn: self.frame });
                }
                Event::Entered { .. } => {
                    self.turn = self.turn.take().map(|turn| Turn { held: true, spawn: self.frame, ..turn });
                }
                Event::Locked(at) => {
                    self.make(Placed::new(view.rules(), at, view.active_hues()), &view, done)
                }
                Event::Pulled { .. } => self.begin_with_cursor(setup),
                Event::Swapped { x, y } => {
                    self.begin_with_cursor(setup);
                    self.make(Placed::swap(x, y), &view, done);
                }
                Event::Thrown { x, y, blocks } => {
                    self.begin_with_cursor(setup);
                    self.make(Placed::throw(x, y, blocks), &view, done);
                }
                Event::Counted(outcome) => {
                    if let Some(made) = &mut self.open {
                        made.clear.count(outcome, view.rules());
                        made.totals = Totals::of(&view);
                    }
                }
                Event::Attacked { rows, cancelled } => {
                    if let Some(made) = &mut self.open {
                        made.attack = made.attack.saturating_add(rows).saturating_add(cancelled);
                        made.sent = made.sent.saturating_add(rows);
                    }
                }
                _ => {}
            }
        }
        if view.ending().is_some() {
            done.extend(self.open.take());
        }
        match (view.active(), &mut self.turn) {
            // The board is to be the one that the piece locks on.
            (Some(_), Some(Turn { position, .. })) if events.iter().any(changes_stack) => {
                position.board = notation::board(&view);
                position.links = notation::links(&view);
            }
            (Some(_), _) => {}
            (None, _) => self.before = *game.game(self.player),
        }
        self.frame = view.frame();
    }

    /// The last move, once the replay has ended.
    pub fn finish(&mut self) -> Option<Move> {
        self.open.take()
    }

    /// The game as a piece was dealt, by the event at `place`. The piece may have been held or dropped within that
    /// same frame, so the frame is played again without the buttons for those.
    fn at_entry(&self, setup: &Setup, after: &View, events: &[Event], place: usize) -> (Position, Totals) {
        let (mut game, mut dealt, mut locked) = (self.before, None, None);
        let idle = after.held() - (Buttons::HOLD | Buttons::UP | Buttons::DOWN);
        game.step(setup, idle, &mut |event| match event {
            Event::Entered { kind, .. } => dealt = Some(kind),
            Event::Locked(at) => locked = Some(at),
            _ => {}
        });
        let (view, before) = (game.view(setup), self.before.view(setup));
        let mut position = Position::of(&view, dealt.map(|kind| Dealt { kind, hues: view.active_hues() }));
        if let Some(at) = locked {
            // It locks at once whatever is pressed, so no frame ends with the stack that it met.
            let (board, links) = match events[..place].iter().any(changes_stack) {
                true => (notation::board_without(&view, &view.rules().cells(at).collect()), position.links),
                false => (notation::board(&before), notation::links(&before)),
            };
            let (combo, back_to_back) = (before.clears_running(), before.back_to_back());
            position = Position { board, links, combo, back_to_back, ..position };
        }
        (position, Totals::of(&view))
    }

    /// A grab's move begins with its first pull.
    fn begin_with_cursor(&mut self, setup: &Setup) {
        let position = || Position::of(&self.before.view(setup), None);
        self.turn.get_or_insert_with(|| Turn { position: position(), held: false, spawn: self.frame });
    }

    fn make(&mut self, placement: Placed, view: &View, done: &mut impl Extend<Move>) {
        let Some(Turn { position, held, spawn }) = self.turn.take() else { return };
        // The shortest keys go by cells alone, and would count a turn for the colours' sake as a fault.
        let finesse = self.statistics.finesse.last.filter(|_| !view.rules().has_colours());
        done.extend(self.open.replace(Move {
            player: self.player.index(),
            name: self.name.clone(),
            index: self.made,
            position,
            held,
            placement,
            spawn,
            lock: self.frame,
            clear: Clear::default(),
            attack: 0,
            sent: 0,
            finesse: finesse.map(|(presses, fewest)| Finesse::new(presses, &fewest)),
            totals: Totals::of(view),
            review: None,
        }));
        self.made += 1;
    }
}

fn changes_stack(event: &Event) -> bool {
    matches!(
        event,
        Event::Settled
            | Event::GarbageRose { .. }
            | Event::GarbageFell { .. }
            | Event::Bounced
            | Event::BlocksAdded { .. }
            | Event::BlocksLost { .. }
            | Event::Redrawn
            | Event::Forgiven
    )
}
