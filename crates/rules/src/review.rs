//! The mistakes in a file that still loads.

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
