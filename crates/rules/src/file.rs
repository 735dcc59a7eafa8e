//! A rule file with everything that it extends, ready to resolve.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use stackwell_engine::Rules;

use crate::choices::parameter_name;
use crate::layers::Layers;
use crate::merge::Draft;
use crate::node::Node;
use crate::review::Review;
use crate::search::Search;
use crate::source::Source;
use crate::{Choices, Error, Files, Mode, NoFiles, Problem, RuleOption, spelling};

/// Options' values by name.
type Values = BTreeMap<String, String>;

/// A rule file that is known to play as it stands.
#[derive(Clone, Debug)]
pub struct RuleFile {
    /// The file and those that it extends.
    chain: Vec<Arc<Source>>,
    paths: Vec<String>,
    rules: Rules,
    /// The chain, merged again once its options are wanted. It takes many times the room of the rules, and most
    /// files in a list are never chosen.
    layers: OnceLock<Arc<Layers>>,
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

    /// The [id](Self::id) of what [`RuleFile::load_among`] would find, whether or not that has mistakes.
    pub fn id_among(name: &str, known: &[String], files: &dyn Files) -> Option<String> {
        Search::among(known, files).find(name).ok().map(|source| source.name.clone())
    }

    /// A file that has already been read. Errors name `path`, and `extends` is looked for beside it.
    pub fn parse(path: &str, bytes: &[u8], files: &dyn Files) -> Result<Self, Error> {
        Self::from_source(Source::own(path, bytes).map_err(Problem::new)?, files)
    }

    fn from_source(source: Arc<Source>, files: &dyn Files) -> Result<Self, Error> {
        let layers = Layers::read(source, files)?;
        let rules = layers.draft.check(&layers.head)?;
        Ok(Self { chain: layers.chain.clone(), paths: layers.paths(), rules, layers: OnceLock::new() })
    }

    fn layers(&self) -> &Layers {
        self.layers.get_or_init(|| Layers::again(&self.chain))
    }

    /// The rules with every option at its default. Their spec has the name, description and family.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// A preset's name, or the file's path.
    pub fn id(&self) -> &str {
        &self.chain[0].name
    }

    /// The file's own text.
    pub fn text(&self) -> &str {
        &self.chain[0].text
    }

    /// The path of each file that was read, to watch for changes. Empty for a preset.
    pub fn paths(&self) -> &[String] {
        &self.paths
    }

    /// The options that it offers, inherited ones included.
    pub fn options(&self) -> &[RuleOption] {
        &self.layers().options
    }

    /// Applies the options, in the order of the file, and then the mode. It is an error if the rules lack what
    /// the mode needs, or if the mode gives them a [flaw](Rules::flaws).
    pub fn resolve(&self, choices: &Choices) -> Result<Rules, Error> {
        let mode = choices.find_mode()?;
        let (options, parameters) = self.values(choices, mode.as_deref()).map_err(Problem::new)?;
        let patches = self.layers().patches(&options);
        let Some(mode) = mode.filter(|mode| !mode.is_default()) else { return self.checked(&patches) };
        let before = self.checked(&patches);
        let judged = before.as_ref().unwrap_or(&self.rules);
        let mode_patches = mode.patches(judged, &parameters);
        if mode.is_as_first_released(&parameters) && mode.lacks(judged).is_none() {
            return self.checked(&[patches, mode_patches].concat());
        }
        let before = before?;
        let (label, game) = (&mode.label, &before.spec().name);
        if let Some(lacking) = mode.lacks(&before) {
            let why = format!("the mode {label} does not suit {game}: it needs rules {lacking}");
            return Err(Problem::new(why).into());
        }
        let played = self.patched(&[patches, mode_patches].concat()).and_then(|draft| {
            let rules = draft.check(mode.head())?;
            let mut flaws = rules.flaws();
            if !flaws.is_empty() {
                let old = before.flaws();
                flaws.retain(|flaw| !old.contains(flaw));
            }
            let problems: Vec<_> = flaws.iter().map(|flaw| draft.locate(flaw, mode.head())).collect();
            if problems.is_empty() { Ok(rules) } else { Err(Error::new(problems)) }
        });
        played.map_err(|error| match mode.is_built_in() {
            // A player can do nothing about a line of a built-in file.
            true => {
                let (title, why) = (mode.titled(label, &parameters), error.problems()[0].message());
                Problem::new(format!("the mode {title} does not suit {game}: {why}")).into()
            }
            false => error,
        })
    }

    /// The typed values of the game's options, and of the mode's parameters. A name that both have is the game's.
    fn sorted(&self, choices: &Choices, mode: Option<&Mode>) -> (Values, Values) {
        let (mut options, mut parameters) = (Values::new(), Values::new());
        for (name, typed) in choices.options.iter().filter(|(name, _)| parameter_name(name).is_none()) {
            let is_parameter = self.layers().list().find(name).is_none()
                && mode.is_some_and(|mode| mode.list().find(name).is_some());
            if is_parameter { &mut parameters } else { &mut options }.insert(name.clone(), typed.clone());
        }
        parameters.extend(choices.parameters());
        (options, parameters)
    }

    /// The same, normalised.
    fn values(&self, choices: &Choices, mode: Option<&Mode>) -> Result<(Values, Values), String> {
        let (options, parameters) = self.sorted(choices, mode);
        let Some(mode) = mode.filter(|mode| !mode.parameters.is_empty()) else {
            return match parameters.keys().next() {
                Some(name) => Err(format!("the mode has no option `{name}`: there are none")),
                None => Ok((self.layers().list().values(&options)?, parameters)),
            };
        };
        let options = self.layers().list().values(&options).map_err(|why| {
            let keys: Vec<_> = mode.parameters.iter().map(|it| Mode::key(&it.name)).collect();
            format!("{why} (the mode {} has {})", mode.label, keys.join(", "))
        })?;
        Ok((options, mode.list().values(&parameters)?))
    }

    fn checked(&self, patches: &[Node]) -> Result<Rules, Error> {
        if patches.is_empty() {
            Ok(self.rules.clone())
        } else {
            self.patched(patches)?.check(&self.layers().head)
        }
    }

    fn patched(&self, patches: &[Node]) -> Result<Draft, Error> {
        let mut draft = self.layers().draft.clone();
        patches.iter().try_for_each(|patch| draft.apply(patch)).map(|()| draft)
    }

    /// Whether a menu should show this option: what it needs of the others is chosen, and the mode does not
    /// undo all that it does.
    pub fn offers(&self, option: &RuleOption, choices: &Choices) -> bool {
        self.layers().list().offers(option, &choices.options) && !self.is_undone(option, choices)
    }

    fn is_undone(&self, option: &RuleOption, choices: &Choices) -> bool {
        let Ok(Some(mode)) = choices.find_mode() else { return false };
        let later = mode.patches(&self.rules, &mode.list().tidied(&self.sorted(choices, Some(&mode)).1));
        let mut needs = self.options().iter().filter_map(|other| other.needs.as_ref());
        let mut patches = option.trial_values().into_iter().flat_map(|value| option.patches(&value));
        !later.is_empty()
            && !needs.any(|(name, _)| spelling::same(name, &option.name))
            && patches.all(|patch| later.iter().any(|later| later.covers(&patch)))
    }

    /// The same choices, normalised, without those at their defaults, unknown to the file or lacking what they
    /// need. One that the mode undoes is kept. Use it on remembered choices, which the file may have outgrown.
    /// Each of the mode's parameters is named with [`Mode::PREFIX`].
    pub fn tidied(&self, choices: &Choices) -> Choices {
        let mode = choices.find_mode().ok().flatten().filter(|mode| !mode.is_default());
        let (options, parameters) = self.sorted(choices, mode.as_deref());
        let mut tidy = Choices::default();
        tidy.options = self.layers().list().tidied(&options);
        let Some(mode) = mode else { return tidy };
        let parameters = mode.list().tidied(&parameters).into_iter();
        tidy.options.extend(parameters.map(|(name, value)| (Mode::key(&name), value)));
        tidy.with_mode_file(mode)
    }

    /// Tries each value of each option, since loading checks only the defaults.
    pub fn check_options(&self) -> Result<(), Error> {
        self.trials().try_for_each(|choices| self.resolve(&choices).map(drop))
    }

    /// Finds the mistakes that do not stop a file from loading, since a stored file must go on opening: a game
    /// that cannot be played, a value that is not used as it is written, and a song or set of effects that is
    /// not among those named here. The options that the file declares are reviewed too.
    pub fn review(&self, songs: &[&str], effects: &[&str]) -> Result<(), Error> {
        let head = &self.layers().head;
        let review = Review { file: head, songs, effects };
        review.of(&self.layers().draft, &self.rules)?;
        for choices in self.trials() {
            let patches = self.layers().patches(&self.values(&choices, None).map_err(Problem::new)?.0);
            if patches.iter().any(|patch| patch.place.is_editable_from(head)) {
                let draft = self.patched(&patches)?;
                review.of(&draft, &draft.check(head)?)?;
            }
        }
        Ok(())
    }

    /// An error at the line that sets `key`, such as `look.guide.stars`, for a mistake that the caller has found.
    pub fn error_at(&self, key: &str, message: &str) -> Error {
        let (head, key): (_, Vec<_>) = (&self.layers().head, key.split('.').map(str::to_owned).collect());
        Problem::at(self.layers().draft.place(&key, head).unwrap_or(head), message).into()
    }

    /// Each value of each option, with whatever it needs.
    fn trials(&self) -> impl Iterator<Item = Choices> {
        self.options().iter().flat_map(|option| {
            let mut needs = Choices::default();
            needs.options.extend(option.needs.clone());
            let values = option.trial_values().into_iter();
            values.map(move |value| needs.clone().with_option(&option.name, &value))
        })
    }
}
