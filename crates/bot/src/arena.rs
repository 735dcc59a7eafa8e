//! Follows a game whose rules or fixed cells change as it is played.

use std::sync::{Arc, Mutex, PoisonError};

use stackwell_engine::{Rules, View};

use crate::Bot;
use crate::model::Model;
use crate::style::Style;

/// The rules and fixed cells of a game at one moment.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Arena {
    /// The digest of the rules that the game began with.
    written: u64,
    rules: Rules,
    fixed_rows: Vec<u32>,
}

// Rules hold no floats, so they equal themselves.
impl Eq for Arena {}

impl Arena {
    pub fn of(view: &View) -> Self {
        Self {
            written: view.written_rules().digest(),
            rules: view.rules().clone(),
            fixed_rows: view.board().fixed_rows().to_vec(),
        }
    }
}

/// The bot that was last made for a changed game, since making one takes a while.
#[derive(Clone, Default)]
pub(crate) struct Latest(Arc<Mutex<Option<Bot>>>);

impl Bot {
    /// This bot for its game as that now stands. `None` for a game with other rules.
    pub(crate) fn within(&self, Arena { written, rules, fixed_rows }: &Arena) -> Option<Self> {
        if self.model.is_of(rules, fixed_rows) {
            return Some(self.clone());
        }
        if ![*written, rules.digest()].contains(&self.model.rules.digest()) {
            return None;
        }
        let mut latest = self.latest.0.lock().unwrap_or_else(PoisonError::into_inner);
        latest.take_if(|bot| !bot.model.is_of(rules, fixed_rows));
        let adapt = || {
            let model = Model::with_fixed(rules, fixed_rows);
            let style = Style::of(&model, self.aim);
            let weights =
                if style == self.style { self.weights.clone() } else { style.weights_for(&model, self.aim) };
            Self { model: Arc::new(model), aim: self.aim, style, weights, latest: Latest::default() }
        };
        Some(latest.get_or_insert_with(adapt).clone())
    }
}
