//! Weighs one piece's moves by a network, for a player who must begin each move before the next piece is known.

use stackwell_engine::Kind;

use crate::course::Situation;
use crate::field::{Field, height_of};
use crate::model::{Model, State};
use crate::network::{Fact, HEADS, Heads, Layers, Prospects, blend, list_facts};
use crate::pace::Pace;
use crate::reach::{Landing, Reach, SearchStart};

/// How much the next piece's prospects count beside this one's.
pub(crate) const DISCOUNT: f32 = 0.99;
/// How many of a turn's moves the sieve lets through. It knows ordinary play, so with less than `LAST_STAKE` to
/// lose it lets through twice as many.
pub(crate) const SIFTED: usize = 6;
const LAST_STAKE: f32 = 6.0;
/// A move that roofs over this many cells is seldom worth a look.
const WASTEFUL_CELLS: u32 = 3;

/// A network, and the game that it is asked about.
#[derive(Clone, Copy)]
pub(crate) struct Judge<'a> {
    pub model: &'a Model,
    pub layers: &'a Layers,
    /// How the game stands after each count of lines. The last goes for any more.
    pub ahead: &'a [Situation],
    /// Frames from a piece's entry until the next can affect a button.
    pub reaction: i32,
}

/// A piece that is about to be played.
#[derive(Clone, Copy)]
pub(crate) struct Turn {
    pub field: Field,
    pub kind: Kind,
    /// Lines cleared since the first situation.
    pub lines: usize,
}

/// A move that does not end the game.
#[derive(Clone, Copy)]
pub(crate) struct Move {
    pub landing: Landing,
    pub lines: u8,
    /// Its points, less the par for its lines.
    pub gain: f32,
    /// What follows it. The values include its gain.
    pub prospects: Prospects,
    sifted: f32,
    facts: (u32, u32),
}

/// What to expect of a turn.
#[derive(Clone, Copy)]
pub(crate) struct Verdict {
    pub value: f32,
    pub risk: f32,
    /// The number of the move to make, for each piece that may be shown next.
    pub picks: [usize; HEADS],
}

/// A turn's moves, and the working space for them.
#[derive(Default)]
pub(crate) struct Moves {
    pub list: Vec<Move>,
    facts: Vec<Fact>,
    reach: Reach,
    /// Each move's column and facing, and the presses that there is time for above it once the preview is read.
    places: Vec<[i32; 3]>,
}

impl Moves {
    #[inline(always)]
    pub fn facts_of(&self, index: usize) -> &[Fact] {
        let (from, to) = self.list[index].facts;
        &self.facts[from as usize..to as usize]
    }
}

impl Judge<'_> {
    #[inline(always)]
    pub fn situation(&self, lines: usize) -> &Situation {
        &self.ahead[lines.min(self.ahead.len() - 1)]
    }

    /// The turn after a move, with this piece to play.
    #[inline(always)]
    pub fn after(&self, turn: &Turn, landing: Landing, kind: Kind) -> Turn {
        let mut state = State::new(turn.field);
        let lines = turn.lines + usize::from(self.model.lock(&mut state, landing).lines);
        Turn { field: state.field, kind, lines }
    }

    /// Lists the moves that there is time for, and values the `most` that look best to the sieve.
    #[inline(always)]
    pub fn weigh(&self, turn: &Turn, most: usize, moves: &mut Moves) {
        let pace = &self.situation(turn.lines).pace;
        moves.reach.search(self.model, pace, &turn.field, turn.kind, &SearchStart::ENTRY);
        self.weigh_reached(turn, most, moves);
    }

    /// Values every move of a piece that starts like this.
    #[inline(always)]
    pub fn weigh_from(&self, turn: &Turn, pace: &Pace, start: &SearchStart, moves: &mut Moves) {
        moves.reach.search(self.model, pace, &turn.field, turn.kind, start);
        self.weigh_reached(turn, usize::MAX, moves);
    }

    #[inline(always)]
    fn weigh_reached(&self, turn: &Turn, most: usize, Moves { list, facts, reach, .. }: &mut Moves) {
        let (model, now) = (self.model, self.situation(turn.lines));
        let most = if now.context.stake < LAST_STAKE { most.saturating_mul(2) } else { most };
        let sifts = reach.landings.len() > most && self.layers.has_sieve();
        list.clear();
        facts.clear();
        if sifts {
            self.drop_wasteful(&turn.field, most, &mut reach.landings);
        }
        for &landing in &reach.landings {
            let mut state = State::new(turn.field);
            let lock = model.lock(&mut state, landing);
            if lock.fatal || model.is_blocked_out(&state) {
                continue;
            }
            let first = facts.len();
            list_facts(&state.field, facts);
            list.push(Move {
                landing,
                lines: lock.lines,
                gain: lock.worth.points + now.par - self.situation(turn.lines + usize::from(lock.lines)).par,
                prospects: Prospects::default(),
                sifted: if sifts { self.layers.sift(lock.lines, &facts[first..]) } else { 0.0 },
                facts: (first as u32, facts.len() as u32),
            });
        }
        if sifts && list.len() > most {
            for place in 0..most {
                let better = |best: usize, other: usize| {
                    if list[other].sifted > list[best].sifted { other } else { best }
                };
                let best = (place + 1..list.len()).fold(place, better);
                list.swap(place, best);
            }
            list.truncate(most);
        }
        for it in list {
            let context = &self.situation(turn.lines + usize::from(it.lines)).context;
            it.prospects = self.layers.prospects(&facts[it.facts.0 as usize..it.facts.1 as usize], context);
            if context.stake == 0.0 {
                // Nothing is left to lose. A network that believed otherwise would never come here to find out.
                it.prospects.risks = [0.0; HEADS];
                for value in &mut it.prospects.values {
                    *value = if *value > 0.0 { *value } else { *value / 64.0 };
                }
            }
            for value in &mut it.prospects.values {
                *value = it.gain + DISCOUNT * *value;
            }
        }
    }

    /// Takes out the landings that roof over many cells, as long as `least` remain. Cells of the lowest column
    /// do not count, since a clear that covers the well can open it again.
    #[inline(always)]
    fn drop_wasteful(&self, field: &Field, least: usize, landings: &mut Vec<Landing>) {
        let mut floor = u32::MAX;
        for &column in field.columns() {
            floor = floor.min(height_of(column));
        }
        let mut kept = 0;
        for index in 0..landings.len() {
            let (spot, mut roofed) = (landings[index].spot, 0);
            let shape = self.model.kind(spot.kind).shape(spot);
            for (cells, &column) in shape.columns.iter().zip(&field.columns()[spot.x.into()..]) {
                let gap = (u32::from(spot.y) + cells.trailing_zeros()).saturating_sub(height_of(column));
                roofed += if height_of(column) > floor && *cells != 0 { gap } else { 0 };
            }
            landings.swap(kept, index);
            kept += usize::from(roofed < WASTEFUL_CELLS);
        }
        if kept >= least {
            landings.truncate(kept);
        }
    }

    /// The value of topping out on this turn.
    #[inline(always)]
    pub fn loss(&self, lines: usize) -> f32 {
        -self.situation(lines).context.stake
    }

    /// Chooses the move to begin, and the one to change to for each preview. `None` if every move loses.
    ///
    /// Routes would cost too much here. A change is taken to be possible if its presses can be made before the
    /// piece falls past either resting place.
    #[inline(always)]
    pub fn choose(&self, turn: &Turn, Moves { list, places, .. }: &mut Moves) -> Option<Verdict> {
        let (piece, pace) = (self.model.kind(turn.kind), &self.situation(turn.lines).pace);
        let (entry_row, facings) = (i32::from(piece.placement(piece.entry).y), piece.shapes.len() as i32);
        places.clear();
        places.extend(list.iter().map(|it| {
            let at = piece.placement(it.landing.spot);
            let rows = (entry_row - i32::from(at.y)).max(0);
            let spare = pace.frame_of_fall(0, rows + 1) + pace.lock_delay.unwrap_or(0) - self.reaction;
            let presses = if self.reaction == 0 { i32::MAX } else { (spare + pace.tap).max(0) / pace.tap };
            [at.x.into(), at.facing.into(), presses]
        }));
        let odds = self.model.heads_after(turn.kind);
        let mut best: Option<Verdict> = None;
        for (begun, &[x, facing, presses]) in places.iter().enumerate() {
            let (mut values, mut picks) = (list[begun].prospects.values, [begun as u32; HEADS]);
            for (other, &[to_x, to_facing, to_presses]) in places.iter().enumerate() {
                let turns = (to_facing - facing).abs();
                if (to_x - x).abs().max(turns.min(facings - turns)) <= presses.min(to_presses) {
                    let others = &list[other].prospects.values;
                    for head in 0..HEADS {
                        let is_better = others[head] > values[head];
                        picks[head] = if is_better { other as u32 } else { picks[head] };
                        values[head] = if is_better { others[head] } else { values[head] };
                    }
                }
            }
            let value = blend(&values, odds);
            if best.is_none_or(|best| value > best.value) {
                best = Some(Verdict { value, risk: 0.0, picks: picks.map(|pick| pick as usize) });
            }
        }
        let verdict = best?;
        let risks: Heads = std::array::from_fn(|head| list[verdict.picks[head]].prospects.risks[head]);
        Some(Verdict {
            value: verdict.value.max(self.loss(turn.lines)),
            risk: blend(&risks, odds),
            ..verdict
        })
    }
}
