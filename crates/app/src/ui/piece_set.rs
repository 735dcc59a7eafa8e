//! The row in which a piece set is typed.

use stackwell_engine::PieceSet;
use stackwell_scene::{Row, Value};

use crate::ui::{Change, Context, Form};

const DIGITS: usize = 6;

#[derive(Default)]
pub(crate) struct PieceSetField {
    digits: String,
    /// Whether it has been typed in since it was last selected. Enter then only ends the typing.
    is_typed: bool,
}

/// Whether a set can deal the pieces of every one of these games.
fn applies(forms: &[&Form]) -> bool {
    forms.iter().all(|form| form.rules().is_ok_and(PieceSet::suits))
}

impl PieceSetField {
    pub(crate) fn new(set: Option<PieceSet>) -> Self {
        Self { digits: set.map_or(String::new(), |set| set.to_string()), is_typed: false }
    }

    pub(crate) fn row(&self, forms: &[&Form]) -> Option<Row> {
        let help = match self.read() {
            Ok(None) => {
                "Type six digits (0-9, A-F) for that TetrisGYM seed's pieces, or select this for random ones."
                    .into()
            }
            Ok(Some(_)) => {
                "Every round has this set's pieces, and counts as practice. Erase it for new pieces.".into()
            }
            Err(why) => why,
        };
        applies(forms).then(|| Row::new("Piece set", Value::Text(self.digits.clone())).help(help))
    }

    /// The set for these games, if its row is shown and filled in. The error is for the player.
    pub(crate) fn set(&self, forms: &[&Form]) -> Result<Option<PieceSet>, String> {
        if applies(forms) { self.read() } else { Ok(None) }
    }

    fn read(&self) -> Result<Option<PieceSet>, String> {
        let set = (!self.digits.is_empty()).then(|| self.digits.parse::<PieceSet>());
        set.transpose().map_err(|why| format!("Finish or erase the piece set: {why}."))
    }

    pub(crate) fn change(&mut self, change: Change, context: &mut Context) {
        let was_typed = std::mem::replace(&mut self.is_typed, change != Change::Activate);
        match change {
            Change::Type { letter, .. } if !letter.is_ascii_hexdigit() => {}
            Change::Activate if self.digits.is_empty() && !was_typed => {
                while self.digits.parse::<PieceSet>().is_err() {
                    self.digits = format!("{:06X}", context.fresh_seed() >> 8);
                }
            }
            _ => change.edit(&mut self.digits, DIGITS),
        }
        self.digits.make_ascii_uppercase();
    }
}
