//! The results of a duel, written as they come, as lines or as JSON.

use std::io::{self, Write};

use serde_json::json;

use crate::{MatchResult, json_games};

/// Writes each match of a duel, and at the end the wins and draws.
pub struct Standings<W> {
    out: W,
    as_json: bool,
    names: Option<[String; 2]>,
    wins: [u32; 2],
    draws: u32,
    /// Matches that were lost by a move that the protocol allows and these rules do not.
    out_of_reach: u32,
}

impl<W: Write> Standings<W> {
    /// Nothing is written until there is a match.
    pub fn new(out: W, as_json: bool) -> Self {
        Self { out, as_json, names: None, wins: [0; 2], draws: 0, out_of_reach: 0 }
    }

    /// Whether no match has been counted.
    pub fn is_empty(&self) -> bool {
        self.names.is_none()
    }

    /// Counts and writes one more match. `saved_as` is the path of its replay, if it has been saved.
    pub fn add(&mut self, result: &MatchResult, saved_as: Option<&str>) -> io::Result<()> {
        let is_first = self.names.replace(result.players.each_ref().map(|it| it.name.clone())).is_none();
        *result.winner.map_or(&mut self.draws, |side| &mut self.wins[side]) += 1;
        self.out_of_reach += u32::from(result.forfeit.as_ref().is_some_and(|it| it.is_blameless()));
        if self.as_json {
            let mut game = json!(result);
            game["replay"] = json!(saved_as);
            json_games::add(&mut self.out, is_first, &game)?;
        } else {
            writeln!(self.out, "seed {}: {result}", result.seed)?;
        }
        self.out.flush()
    }

    /// Writes the totals. The JSON is whole even with no match.
    pub fn finish(self) -> io::Result<()> {
        let is_empty = self.is_empty();
        let Self { mut out, as_json, names, wins, draws, out_of_reach } = self;
        if as_json {
            json_games::finish(&mut out, is_empty, &json!({ "names": names, "wins": wins, "draws": draws }))?;
        } else if let Some([first, second]) = names {
            writeln!(out, "{first}: {}, {second}: {}, drawn: {draws}", wins[0], wins[1])?;
            if out_of_reach > 0 {
                writeln!(
                    out,
                    "{out_of_reach} of these ended on a move that only the protocol's game allows."
                )?;
            }
        }
        out.flush()
    }
}
