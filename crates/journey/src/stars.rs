//! What earns a challenge's second and third stars. The first is for passing it.

use stackwell_engine::{
    Rules, View,
    spec::{Bound, Condition, Counter, Reading, RuleSpec},
};

use crate::Fault;

/// The stars of one challenge.
pub const MOST_STARS: u8 = 3;

/// A condition that a pass may also meet.
#[derive(Clone, Debug)]
pub struct Star {
    /// The condition as an instruction, such as `Use 12 pieces or fewer`.
    pub words: String,
    condition: Condition,
    /// The index of the counter that is 1 after a piece that meets the condition.
    counter: usize,
}

impl Star {
    /// `rules` with an unseen counter for each star, so that the engine checks and judges its condition.
    pub(crate) fn add_to(rules: &Rules, conditions: &[Condition]) -> Result<(Rules, Vec<Self>), Fault> {
        if conditions.is_empty() {
            return Ok((rules.clone(), Vec::new()));
        }
        let (mut spec, mut stars) = (rules.spec().clone(), Vec::new());
        let mut checked = rules.clone();
        for (place, condition) in conditions.iter().enumerate() {
            let fail = |why: &str| Fault::new("stars", why).in_entry(place);
            if condition.is_empty() {
                return Err(fail("it has no condition: write one such as { pieces.max = 12 }"));
            }
            let mut counter = Counter::default();
            counter.when = condition.clone();
            counter.reset = [(Reading::Pieces.name().to_owned(), Bound::Least(0))].into();
            let words = condition.iter().map(|(name, bound)| words(name, bound, &spec));
            let words = words.reduce(|first, next| format!("{first}, and {}", lower_first(&next)));
            let (words, index) = (words.unwrap_or_default(), spec.progress.counters.len());
            stars.push(Self { words, condition: condition.clone(), counter: index });
            spec.progress.counters.push(counter);
            checked = Rules::check(spec.clone()).map_err(|faults| fail(&faults.0[0].problem))?;
        }
        Ok((checked, stars))
    }

    /// Whether the last piece met the condition.
    pub fn is_met(&self, view: &View) -> bool {
        view.counters().nth(self.counter).is_some_and(|count| count.value.unwrap_or(0) > 0)
    }

    /// The label of each counter in the condition, and what it reads now.
    pub fn readings(&self, view: &View) -> Vec<(String, u32)> {
        let spec = view.rules().spec();
        let read = |name: &String| match reading(name) {
            Some(Reading::Piece) => None,
            Some(reading) => Some((label(name, spec), view.reading(reading))),
            None => {
                let index = spec.progress.counters.iter().position(|counter| counter.name == *name)?;
                Some((label(name, spec), view.counters().nth(index)?.value.unwrap_or(0)))
            }
        };
        self.condition.keys().filter_map(read).collect()
    }
}

fn reading(name: &str) -> Option<Reading> {
    Reading::ALL.into_iter().find(|reading| reading.name().eq_ignore_ascii_case(name))
}

fn label(name: &str, spec: &RuleSpec) -> String {
    let own = spec.progress.counters.iter().find(|counter| counter.name == name && !counter.label.is_empty());
    match reading(name) {
        Some(Reading::Pieces) if spec.cursor.is_some() => "Moves",
        Some(Reading::Faults) => "Wasted",
        Some(reading) => reading.label(),
        None => own.map_or(name, |counter| &counter.label),
    }
    .to_owned()
}

fn lower_first(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}

/// One bound in plain words. They are made from the bound, and so cannot disagree with it.
fn words(name: &str, bound: &Bound, spec: &RuleSpec) -> String {
    let label = label(name, spec);
    let (min, max) = match bound {
        Bound::Least(min) => (*min, None),
        Bound::Between(limits) => (limits.min, limits.max),
        Bound::Pieces(names) => return format!("Finish with the {}", names.join(" or ")),
        _ => return label,
    };
    match (reading(name), min, max) {
        (reading, 0, Some(max)) => reading
            .and_then(|reading| at_most(reading, max, spec))
            .unwrap_or_else(|| format!("{label}: {max} at most")),
        (reading, min, None) => reading
            .and_then(|reading| at_least(reading, min))
            .unwrap_or_else(|| format!("{label}: {min} or more")),
        (_, min, Some(max)) if min == max => format!("{label}: exactly {min}"),
        (_, min, Some(max)) => format!("{label}: {min} to {max}"),
    }
}

fn counted(count: u32, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn at_most(reading: Reading, most: u32, spec: &RuleSpec) -> Option<String> {
    let piece = if spec.cursor.is_some() { "move" } else { "piece" };
    Some(match (reading, most) {
        (Reading::Seconds | Reading::Clock, _) => format!("Take {} or less", counted(most, "second")),
        (Reading::Pieces, 1) => format!("Use just one {piece}"),
        (Reading::Pieces, _) => format!("Use {most} {piece}s or fewer"),
        (Reading::Holes, 0) => "Leave no holes".into(),
        (Reading::Holes, _) => format!("Leave {} at most", counted(most, "hole")),
        (Reading::Height | Reading::Blocks, 0) => "Leave the well empty".into(),
        (Reading::Height, _) => format!("End no higher than {}", counted(most, "row")),
        (Reading::Blocks, _) => format!("Leave {} at most", counted(most, "block")),
        (Reading::Holds, 0) => "Never use the hold".into(),
        (Reading::Faults, 0) => "Waste no presses".into(),
        (Reading::Faults, _) => format!("Waste presses on {} at most", counted(most, "piece")),
        (Reading::Misses, 0) => "Clear with every piece".into(),
        (Reading::Clears, 1) => "Do it in one clear".into(),
        (Reading::Clears, _) => format!("Do it in {most} clears or fewer"),
        (Reading::GarbageRows, 0) => "Leave no grey blocks".into(),
        _ => return None,
    })
}

fn at_least(reading: Reading, least: u32) -> Option<String> {
    Some(match reading {
        Reading::Score => format!("Score {least}"),
        Reading::Lines => format!("Clear {}", counted(least, "line")),
        Reading::Fours if least == 1 => "Clear four lines at once".into(),
        Reading::Fours => format!("Clear four at once, {least} times"),
        Reading::Clears => format!("Make {}", counted(least, "clear")),
        Reading::GarbageCleared => format!("Dig out {}", counted(least, "grey row")),
        Reading::Spins => format!("Make {}", counted(least, "spin")),
        Reading::Chain => format!("Make it a chain of {least}"),
        Reading::Combo => format!("End on a combo of {least}"),
        Reading::Attack => format!("Send {} of attack", counted(least, "row")),
        Reading::BlocksCleared => format!("Clear {}", counted(least, "block")),
        Reading::GermsCleared => format!("Clear {}", counted(least, "germ")),
        Reading::Perfect => "Leave the well empty".into(),
        _ => return None,
    })
}
