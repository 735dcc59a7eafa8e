//! The blunders that wait to be drilled. Each has a file of its own, which is a saved position with two more
//! keys. Every release reads version 1.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use stackwell_engine::Placement;

use super::{Archive, StoreError};
use crate::{Position, versioned};

pub(crate) const MISTAKES: &str = "mistakes";
/// The most mistakes that wait at once.
pub const MAX_MISTAKES: usize = 50;

/// A position in which the player blundered.
#[derive(Clone, Debug)]
pub struct Mistake {
    /// The name of its replay, its player and its tick, so that reviewing a game again makes no second copy.
    pub id: String,
    /// Its rules end the game after one move, and their guide has a good one as its solution.
    pub position: Position,
    pub moves: MistakeMoves,
}

/// Where the piece of a [`Mistake`] went, and where it could have gone. A game with a cursor has neither.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct MistakeMoves {
    pub played: Option<Placement>,
    pub good: Vec<Placement>,
}

impl Mistake {
    fn read(id: &str, bytes: &[u8]) -> Result<Self, String> {
        let position = Position::read(bytes)?;
        let moves: MistakeMoves = versioned::read(bytes).map_err(|why| why.to_string())?;
        let pieces = position.setup.rules().pieces();
        let exists = |at: &Placement| {
            pieces.get(at.kind.index()).is_some_and(|piece| usize::from(at.facing) < piece.facings().len())
        };
        if !moves.played.iter().chain(&moves.good).all(exists) {
            return Err("it has a move of a piece that its rules lack".into());
        }
        Ok(Self { id: id.to_owned(), position, moves })
    }

    fn to_bytes(&self) -> Vec<u8> {
        let mut file: Value = serde_json::from_slice(&self.position.to_bytes()).unwrap_or_default();
        if let (Some(file), Ok(Value::Object(moves))) =
            (file.as_object_mut(), serde_json::to_value(&self.moves))
        {
            file.extend(moves);
        }
        file.to_string().into_bytes()
    }
}

fn path(id: &str) -> String {
    format!("{MISTAKES}/{id}.json")
}

impl Archive {
    /// The ids of the mistakes that wait, the oldest first.
    pub fn waiting_mistakes(&self) -> Result<Vec<String>, StoreError> {
        // A backup may have brought back the file of one that has been solved since.
        let (progress, mut ids) = (self.progress().0, self.stems(MISTAKES, "json")?);
        ids.retain(|id| !progress.is_done_with(id));
        Ok(ids)
    }

    pub fn mistake(&self, id: &str) -> Result<Mistake, StoreError> {
        let path = path(id);
        let bytes = self.read(&path)?.ok_or_else(|| self.error("read", &path, "there is no such file"))?;
        Mistake::read(id, &bytes).map_err(|why| self.error("read", &path, why))
    }

    /// Keeps a mistake to be drilled, and returns whether it is new.
    pub fn add_mistake(&self, mistake: &Mistake) -> Result<bool, StoreError> {
        let path = path(&mistake.id);
        if self.store.exists(&path) || self.progress().0.is_done_with(&mistake.id) {
            return Ok(false);
        }
        if self.waiting_mistakes()?.len() >= MAX_MISTAKES {
            let cause = format_args!("{MAX_MISTAKES} are waiting already, so solve some of those first");
            return Err(self.error("add to", MISTAKES, cause));
        }
        self.write(&path, &mistake.to_bytes()).map(|()| true)
    }

    /// Takes a mistake off the list for good.
    pub fn close_mistake(&self, id: &str, is_solved: bool) -> Result<(), StoreError> {
        self.change_progress(|progress| {
            if is_solved { &mut progress.solved } else { &mut progress.dismissed }.insert(id.to_owned());
        })?;
        self.remove(&path(id))
    }
}
