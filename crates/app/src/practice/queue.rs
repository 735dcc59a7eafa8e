//! A position's queue as the player types it: by pieces, or block by block where one piece comes in many colours.

use stackwell_engine::{Dealt, Hues, Kind, Rules, spec::Hue};

use crate::ui::{Change, inks};

/// The most of a queue that its row names.
const NAMED: usize = 64;

/// What one letter, or one press of **Add to queue**, stands for.
#[derive(Clone, Copy)]
enum Part {
    Piece(Kind),
    Block(Hue),
}

#[derive(Default)]
pub(super) struct QueueField {
    /// The place among [`parts`] of the one that would be added.
    offered: usize,
    /// The colours so far of a piece that is being typed.
    begun: Hues,
}

pub(super) fn is_by_blocks(rules: &Rules) -> bool {
    rules.has_colours() && rules.pieces().len() == 1
}

fn parts(rules: &Rules) -> Vec<(Part, String)> {
    if is_by_blocks(rules) {
        rules.spec().colours.hues.iter().map(|&hue| (Part::Block(hue), inks::hue_name(hue))).collect()
    } else {
        rules.kinds().map(|kind| (Part::Piece(kind), rules.piece(kind).name().into())).collect()
    }
}

impl QueueField {
    pub(super) fn text(&self, rules: &Rules, queue: &[Dealt]) -> String {
        let shown = &queue[queue.len().saturating_sub(NAMED)..];
        let begun = Some(String::from(self.begun)).filter(|letters| !letters.is_empty());
        let names: Vec<_> = shown.iter().map(|&dealt| rules.name_of(dealt)).chain(begun).collect();
        names.join(if names.iter().all(|name| name.chars().count() == 1) { "" } else { " " })
    }

    /// The name of what would be added.
    pub(super) fn offer(&self, rules: &Rules) -> String {
        parts(rules).swap_remove(self.offered).1
    }

    /// Takes a change to the row of the queue's text.
    pub(super) fn type_in(&mut self, change: Change, rules: &Rules, queue: &mut Vec<Dealt>) {
        match change {
            Change::Cut { caret } => self.remove(self.place(caret, rules, queue), queue),
            Change::Type { letter, caret } => {
                // The part with this letter for its name, or else at the start of its name.
                let letter = letter.to_lowercase().to_string();
                let fitting = parts(rules).into_iter().filter(|it| it.1.to_lowercase().starts_with(&letter));
                if let Some((part, _)) = fitting.min_by_key(|(_, name)| name.len()) {
                    self.add(part, self.place(caret, rules, queue), rules, queue);
                }
            }
            _ => {}
        }
    }

    /// Takes a change to the row that adds to the queue.
    pub(super) fn pick(&mut self, change: Change, rules: &Rules, queue: &mut Vec<Dealt>) {
        let parts = parts(rules);
        match change {
            Change::Erase => self.remove(queue.len(), queue),
            Change::Step(_) => self.offered = change.cycle(self.offered, parts.len()),
            Change::Activate => self.add(parts[self.offered].0, queue.len(), rules, queue),
            _ => {}
        }
    }

    pub(super) fn forget_begun(&mut self) {
        self.begun = Hues::NONE;
    }

    fn add(&mut self, part: Part, place: usize, rules: &Rules, queue: &mut Vec<Dealt>) {
        match part {
            Part::Piece(kind) => queue.insert(place, Dealt { kind, hues: Hues::NONE }),
            Part::Block(hue) => {
                self.begun = self.begun.with(hue);
                if self.begun.len() == rules.pieces()[0].facings()[0].cells().len() {
                    queue.insert(place, Dealt { kind: Kind::new(0), hues: std::mem::take(&mut self.begun) });
                }
            }
        }
    }

    /// Removes the piece that is being typed, or else the one before `place`.
    fn remove(&mut self, place: usize, queue: &mut Vec<Dealt>) {
        if std::mem::take(&mut self.begun).is_empty() {
            queue.drain(place.saturating_sub(1)..place);
        }
    }

    /// The place in the queue of a text cursor that has `caret` characters of its row after it.
    fn place(&self, caret: usize, rules: &Rules, queue: &[Dealt]) -> usize {
        let row = self.text(rules, queue);
        let is_spaced = row.contains(' ') || row.chars().count() > queue.len();
        let after =
            if is_spaced { row.chars().rev().take(caret).filter(|&it| it == ' ').count() } else { caret };
        queue.len().saturating_sub(after)
    }
}
