//! The codes that a game is played with, such as the Game Genie's.

use stackwell_records::About;
use stackwell_rules::{Choices, OptionKind, RuleFile};
use stackwell_scene::{Card, Item, Tone, Well};

/// The choices that are on, of an option whose choices have codes.
#[derive(Debug, Clone, PartialEq)]
pub struct Codes {
    /// The option's label.
    title: String,
    /// Each choice's label and codes.
    active: Vec<(String, Vec<String>)>,
}

impl Codes {
    pub fn of(file: &RuleFile, choices: &Choices) -> Option<Self> {
        file.options().iter().find_map(|option| {
            let OptionKind::Set(all) = &option.kind else { return None };
            let value = choices.options.get(&option.name)?;
            let on = all.iter().filter(|it| value.split(',').any(|name| name.trim() == it.name));
            let active: Vec<_> = on.map(|it| (it.label.clone(), it.codes.clone())).collect();
            let has_codes = all.iter().any(|it| !it.codes.is_empty());
            (has_codes && !active.is_empty()).then(|| Self { title: option.label.clone(), active })
        })
    }

    /// Those of a recording. It names its rule file but does not hold it, so only a preset's are known.
    pub fn recorded(about: &About) -> Option<Self> {
        if about.choices.options.is_empty() {
            return None;
        }
        Self::of(&RuleFile::preset(&about.preset).ok()?, &about.choices)
    }

    /// Puts a card of them under the well's previews. A choice with no code has its label.
    pub fn show(&self, well: &mut Well) {
        let written = |(label, codes): &(String, Vec<String>)| match &codes[..] {
            [] => label.clone(),
            codes => codes.join(" "),
        };
        let all: Vec<_> = self.active.iter().map(written).collect();
        let card = Card::new(&self.title, vec![Item::Text(all.join(" "), Tone::Bright)]);
        well.add_right(card);
    }

    /// A line for the results, which says what each does.
    pub fn line(&self) -> Item {
        let written = |(label, codes): &(String, Vec<String>)| match &codes[..] {
            [] => label.clone(),
            codes => format!("{label} ({})", codes.join(" ")),
        };
        let all: Vec<_> = self.active.iter().map(written).collect();
        Item::Text(format!("{}: {}", self.title, all.join(", ")), Tone::Quiet)
    }
}
