//! A rule file with everything that it extends, ready to resolve.

use std::collections::BTreeMap;
use std::sync::Arc;

use stackwell_engine::Rules;

use crate::layers::Layers;
use crate::merge::Draft;
use crate::node::Node;
use crate::presets::mode_option;
use crate::review::Review;
use crate::search::Search;
use crate::source::Source;
use crate::{Choices, Error, Files, NoFiles, Problem, RuleOption, spelling};

/// A rule file that is known to play as it stands.
#[derive(Clone, Debug)]
pub struct RuleFile {
    layers: Layers,
    rules: Rules,
}

impl RuleFile {
    /// A preset by name. A mistyped one gets a suggestion.
    pub fn preset(name: &str) -> Result<Self, Error> {
        Self::load(name, &NoFiles)
    }

    /// A preset by name, or a file by its path, whose `.toml` may be left off. Where a name could be either,
    /// it is the file, unless the preset is one of the first release's.
    pub fn load(preset_or_path: &str, files: &dyn Files) -> Result<Self, Error> {
        Self::load_among(preset_or_path, &[], files)
    }

    /// The same, where the files at the `known` paths also answer to their bare names.
    pub fn load_among(name: &str, known: &[String], files: &dyn Files) -> Result<Self, Error> {
        Self::from_source(Search::among(known, files).find(name).map_err(Problem::new)?, files)
    }

    /// A file that has already been read. Errors name `path`, and `extends` is looked for beside it.
    pub fn parse(path: &str, bytes: &[u8], files: &dyn Files) -> Result<Self, Error> {
        Self::from_source(Source::own(path, bytes).map_err(Problem::new)?, files)
    }

    fn from_source(source: Arc<Source>, files: &dyn Files) -> Result<Self, Error> {
        let layers = Layers::read(source, files)?;
        Ok(Self { rules: layers.draft.check(&layers.head)?, layers })
    }

    /// The rules with every option at its default. Their spec has the name, description and family.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// A preset's name, or the file's path.
    pub fn id(&self) -> &str {
        &self.layers.head.source.name
    }

    /// The file's own text.
    pub fn text(&self) -> &str {
        &self.layers.head.source.text
    }

    /// The path of each file that was read, to watch for changes. Empty for a preset.
    pub fn paths(&self) -> &[String] {
        &self.layers.paths
    }

    /// The options that it offers, inherited ones included.
    pub fn options(&self) -> &[RuleOption] {
        &self.layers.options
    }

    /// Applies the options, in the order of the file, and then the mode.
    pub fn resolve(&self, choices: &Choices) -> Result<Rules, Error> {
        let patches = self.patches(choices)?;
        if patches.is_empty() {
            return Ok(self.rules.clone());
        }
        self.patched(&patches)?.check(&self.layers.head)
    }

    fn patches(&self, choices: &Choices) -> Result<Vec<Node>, Problem> {
        let values = self.layers.values(&choices.options).map_err(Problem::new)?;
        let mut patches = self.layers.patches(&values);
        patches.extend(mode_patch(choices).map_err(Problem::new)?);
        Ok(patches)
    }

    fn patched(&self, patches: &[Node]) -> Result<Draft, Error> {
        let mut draft = self.layers.draft.clone();
        patches.iter().try_for_each(|patch| draft.apply(patch)).map(|()| draft)
    }

    /// Whether a menu should show this option: what it needs of the others is chosen, and the mode does not
    /// undo all that it does.
    pub fn offers(&self, option: &RuleOption, choices: &Choices) -> bool {
        self.layers.offers(option, &choices.options) && !self.is_undone(option, choices)
    }

    fn is_undone(&self, option: &RuleOption, choices: &Choices) -> bool {
        let Ok(Some(mode)) = mode_patch(choices) else { return false };
        let mut needs = self.options().iter().filter_map(|other| other.needs.as_ref());
        let mut patches = option.trial_values().into_iter().flat_map(|value| option.patches(&value));
        !needs.any(|(name, _)| spelling::same(name, &option.name)) && patches.all(|patch| mode.covers(&patch))
    }

    /// The same choices, normalised, without those at their defaults, unknown to the file or lacking what they
    /// need. One that the mode undoes is kept. Use it on remembered choices, which the file may have outgrown.
    pub fn tidied(&self, choices: &Choices) -> Choices {
        let normal = |option: &RuleOption, typed: &String| {
            option.normalise(typed).ok().filter(|value| *value != option.default_value())
        };
        let known = choices.options.iter().filter_map(|(name, typed)| {
            let option = self.layers.option(name).ok()?;
            Some((option.name.clone(), normal(option, typed)?))
        });
        let mut options: BTreeMap<_, _> = known.collect();
        for option in self.options() {
            if !self.layers.offers(option, &options) {
                options.remove(&option.name);
            }
        }
        Choices { options, mode: choices.mode.as_ref().and_then(|mode| normal(mode_option(), mode)) }
    }

    /// Tries each value of each option, since loading checks only the defaults.
    pub fn check_options(&self) -> Result<(), Error> {
        self.trials().try_for_each(|choices| self.resolve(&choices).map(drop))
    }

    /// Finds the mistakes that do not stop a file from loading, since a stored file must go on opening: a game
    /// that cannot be played, a value that is not used as it is written, and a song or set of effects that is
    /// not among those named here. The options that the file declares are reviewed too.
    pub fn review(&self, songs: &[&str], effects: &[&str]) -> Result<(), Error> {
        let head = &self.layers.head;
        let review = Review { file: head, songs, effects };
        review.of(&self.layers.draft, &self.rules)?;
        for choices in self.trials() {
            let patches = self.patches(&choices)?;
            if patches.iter().any(|patch| patch.place.is_editable_from(head)) {
                let draft = self.patched(&patches)?;
                review.of(&draft, &draft.check(head)?)?;
            }
        }
        Ok(())
    }

    /// Each value of each option, with whatever it needs.
    fn trials(&self) -> impl Iterator<Item = Choices> {
        self.options().iter().flat_map(|option| {
            let needs = Choices { options: option.needs.clone().into_iter().collect(), mode: None };
            let values = option.trial_values().into_iter();
            values.map(move |value| needs.clone().with_option(&option.name, &value))
        })
    }
}

/// What the chosen mode sets. The default mode sets nothing.
fn mode_patch(choices: &Choices) -> Result<Option<Node>, String> {
    let Some(mode) = &choices.mode else { return Ok(None) };
    Ok(mode_option().patches(&mode_option().normalise(mode)?).pop())
}
