//! A game asked for from outside the menus.

use std::sync::Arc;

use stackwell_engine::PieceSet;
use stackwell_records::GameSettings;
use stackwell_rules::{Mode, RuleFile};

use crate::services::Lineup;

/// What [`App::play`](crate::App::play) starts. It takes nothing from the choices remembered in the menus.
#[derive(Clone)]
#[non_exhaustive]
pub struct Launch {
    /// The rules.
    pub game: RuleFile,
    /// The mode, level and options.
    pub settings: GameSettings,
    /// A mode that has been loaded, in place of any that `settings` names.
    pub mode: Option<Arc<Mode>>,
    /// The seed of every round. Without one, each has its own.
    pub seed: Option<u32>,
    /// The order of the pieces, in place of the rules' own.
    pub set: Option<PieceSet>,
    /// Whether it is practice, with undo, rewind and slow motion.
    pub practice: bool,
    /// A fumen string or link, whose first page is the position to practise.
    pub fumen: Option<String>,
    /// Who plays, if it is a match.
    pub lineup: Option<Lineup>,
    /// The games of the second player and those after, in the same mode. Any who are left over have the last.
    pub against: Vec<RuleFile>,
}

impl Launch {
    /// `game` as its file has it.
    pub fn new(game: RuleFile) -> Self {
        Self {
            game,
            settings: GameSettings::default(),
            mode: None,
            seed: None,
            set: None,
            practice: false,
            fumen: None,
            lineup: None,
            against: Vec::new(),
        }
    }
}
