//! The mistakes in a file that still loads.
//!
//! # Mistakes
//!
//! A file does not load if it has a TOML error, an unknown key, a number out of range or a piece that cannot
//! enter. The message gives the line, and names any curly quote, Unicode dash or invisible character that is
//! the cause.
//!
//! A file with one of the mistakes below still loads, so that stored games go on opening. `stackwell rules
//! check` fails on it, and the editor shows the mistake. The check reads each curve on every level that the
//! game can reach, and follows growth by `times` for 100 levels. It does not work out whether your pieces can
//! fill a row.
//!
//! | mistake | cases |
//! | --- | --- |
//! | A piece cannot be played. | It neither falls nor drops; nothing locks it; it lands and locks as it enters; it enters among the starting blocks. |
//! | The game stands still. | A delay or a stage's `pause` lasts over a minute. |
//! | A stage ends at once. | `level_seconds` or a gate is 0; `dig` has no garbage; a level goal is already met; the game lasts under a second. |
//! | A goal is never met. | A level goal has a fixed level; a stage follows an endless one; `needs_top_grade` has no grades; a game ranked by time has no goal; a condition's `max` is below its `min`. |
//! | A value is cut down or passed over. | There is more starting garbage, or there are more hidden rows, than fit; a curve's `max` is below its `min`; the auto-shift delay (DAS) is over 65,535; an interval is 0; a timer rounds the soft drop; `cap_falls_to`, `choices`, `start_before_rise` or a starting level is beyond its bound; `never_first` has every piece. |
//! | A sound does not exist. | It is not among the [songs and sets of effects](songs.md). |

use stackwell_engine::Rules;

use crate::merge::Draft;
use crate::source::Place;
use crate::{Error, Problem, spelling};

pub(crate) struct Review<'a> {
    /// Where to point at a mistake that no one line causes.
    pub file: &'a Place,
    pub songs: &'a [&'a str],
    pub effects: &'a [&'a str],
}

impl Review<'_> {
    /// `rules` are what `draft` gives.
    pub fn of(&self, draft: &Draft, rules: &Rules) -> Result<(), Error> {
        // A preset's figure that no longer fits is made to fit, and is not the player's mistake.
        let ignored =
            rules.ignored_values().into_iter().filter(|it| draft.place(&it.key, self.file).is_some());
        let faults = rules.flaws().into_iter().chain(ignored).map(|fault| draft.locate(&fault, self.file));
        let problems: Vec<_> =
            draft.doubts().cloned().chain(faults).chain(self.sounds(draft, rules)).collect();
        if problems.is_empty() { Ok(()) } else { Err(Error::new(problems)) }
    }

    fn sounds(&self, draft: &Draft, rules: &Rules) -> Vec<Problem> {
        let look = &rules.spec().look;
        let unknown = |key: String, kind: &str, name: &str, known: &[&str]| {
            let key: Vec<_> = key.split('.').map(str::to_owned).collect();
            let advice = spelling::advice(name, known.iter().copied());
            let place = draft.place(&key, self.file).unwrap_or(self.file);
            let is_known = known.iter().any(|id| id.eq_ignore_ascii_case(name));
            (!is_known).then(|| Problem::at(place, format!("there is no {kind} {name:?}: {advice}")))
        };
        let songs = look.songs.iter().enumerate();
        let songs =
            songs.map(|(index, name)| unknown(format!("look.songs.{index}"), "song", name, self.songs));
        let effects = unknown("look.effects".into(), "set of effects", &look.effects, self.effects);
        songs.chain([effects]).flatten().collect()
    }
}
