//! Modes: files of changes that are laid over any rules that suit them, after the rules' own options.
//!
//! # How a mode is applied
//!
//! The game's own options are applied first, then the mode's `[set]`, then each `[where.NEED]` that holds,
//! and then the parameters, in the order of the file. An option of the game leaves the menu if the mode
//! undoes all that it does.
//!
//! A mode is offered for a game if its needs hold, and if the result passes the check with no
//! [mistake](rule-files.md#mistakes) that the game did not have already. Asking for it otherwise gives the
//! reason. Needs are judged on the game with its options, before the mode changes anything.
//!
//! A leaderboard belongs to the rules that a game and a mode come to. A replay holds those rules, and so
//! plays without the mode's file, as does an opponent in an online room.
//!
//! # Finding and checking a mode
//!
//! A name on the command line means a file in the working folder, then a file in your `modes` folder, and
//! then a built-in mode. Only `marathon`, `sprint`, `ultra`, `dig` and `zen` always mean the built-in ones.
//!
//! `stackwell rules check` tries each choice, and each number at its `min` and `max`, and names the presets
//! that take the mode. It fails, with the line and the cause, if some value plays in none of them.

mod list;
mod needs;
mod read;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, LazyLock, OnceLock};

use stackwell_engine::Rules;

use crate::node::Node;
use crate::options::OptionList;
use crate::search::Search;
use crate::source::{Place, Source};
use crate::{Choices, Error, Files, OptionKind, Problem, RuleFile, RuleOption, presets, spelling};
use list::MODES;
use needs::Need;

/// The modes that come before a player's file of the same name, and that any rules with rows may be played in. No
/// name may be added here.
const FIRST_RELEASE: [&str; 5] = ["marathon", "sprint", "ultra", "dig", "zen"];

/// A mode file that has been read.
///
/// ```
/// use stackwell_rules::{Choices, Mode, RuleFile};
///
/// let text = "set.well.width = '$columns'\noption.columns = { min = 4, default = 6, max = 9 }";
/// let narrow = Choices::default().with_mode_file(Mode::parse("narrow.toml", text.as_bytes())?);
/// let rules = RuleFile::preset("modern")?.resolve(&narrow.with_option("columns", "8"))?;
/// assert_eq!(rules.spec().well.width, 8);
/// # Ok::<(), stackwell_rules::Error>(())
/// ```
#[derive(Debug)]
pub struct Mode {
    /// As in `--mode NAME`. That of a player's own mode is its file's name, which ends in `.toml`.
    pub name: String,
    /// Its name in a menu.
    pub label: String,
    /// One line on what it is, or nothing.
    pub help: String,
    /// The heading that a menu lists it under.
    pub group: String,
    /// Who wrote it, or nothing.
    pub author: String,
    /// What the player may set, as they set a game's options.
    pub parameters: Vec<RuleOption>,
    needs: Vec<Need>,
    set: Option<Node>,
    /// The `[where.NEED]` tables: what it also sets in rules that meet a need.
    cases: Vec<(Need, Node)>,
    head: Place,
}

impl PartialEq for Mode {
    fn eq(&self, other: &Self) -> bool {
        self.head == other.head
    }
}

impl Eq for Mode {}

impl std::hash::Hash for Mode {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

/// The built-in modes' names, in the order of a menu. No file is read for this.
pub fn mode_names() -> impl Iterator<Item = &'static str> + Clone {
    MODES.iter().map(|(name, _)| *name)
}

/// The built-in modes, in the order of a menu. The first is the default: the game as its file has it.
pub fn modes() -> &'static [Arc<Mode>] {
    static ALL: LazyLock<Vec<Arc<Mode>>> = LazyLock::new(|| (0..MODES.len()).map(built_in).collect());
    &ALL
}

/// Each is read when it is first wanted, so that a launch reads only one.
fn built_in(index: usize) -> Arc<Mode> {
    static READ: [OnceLock<Arc<Mode>>; MODES.len()] = [const { OnceLock::new() }; MODES.len()];
    let (name, text) = MODES[index];
    let read = || read::mode(&Source::built_in(name, text)).unwrap_or_else(|problem| panic!("{problem}"));
    READ[index].get_or_init(|| Arc::new(read())).clone()
}

impl Mode {
    /// Before a parameter's name among [`Choices::options`], it says that the mode's is meant, and not an
    /// option of the game with the same name.
    pub const PREFIX: &str = "mode.";

    /// The default mode, which changes nothing.
    pub fn usual() -> Arc<Self> {
        built_in(0)
    }

    /// A built-in mode by name. A mistyped one gets a suggestion.
    pub fn named(name: &str) -> Result<Arc<Self>, Error> {
        let index = mode_names().position(|known| spelling::same(known, name));
        index.map(built_in).ok_or_else(|| unknown(name, &[]))
    }

    /// A built-in mode by name, or a file by its path, whose `.toml` may be left off. The files at the `known`
    /// paths also answer to their bare names. Where a name could be either, it is the file, unless the built-in
    /// mode is one of the first release's or the file holds rules.
    pub fn load(name: &str, known: &[String], files: &dyn Files) -> Result<Arc<Self>, Error> {
        if FIRST_RELEASE.iter().any(|first| spelling::same(first, name)) {
            return Self::named(name);
        }
        match (Search::among(known, files).file(name).map_err(Problem::new)?, Self::named(name)) {
            (Some(file), Ok(built_in)) if read::is_mode(&file) == Some(false) => Ok(built_in),
            (Some(file), _) => Ok(Arc::new(read::mode(&file)?)),
            (None, Err(_)) if name.contains(['.', '/', '\\']) => {
                Err(Problem::new(format!("there is no mode file {}", name.trim())).into())
            }
            (None, built_in) => built_in.map_err(|_| unknown(name, known)),
        }
    }

    /// A file that has already been read. Errors name `path`.
    pub fn parse(path: &str, bytes: &[u8]) -> Result<Arc<Self>, Error> {
        Ok(Arc::new(read::mode(&Source::own(path, bytes).map_err(Problem::new)?)?))
    }

    /// Whether a file is meant as a mode and not as rules. One that is not TOML is judged by its folder's name.
    pub fn is_file(path: &str, bytes: &[u8]) -> bool {
        let by_keys = Source::own(path, bytes).ok().and_then(|source| read::is_mode(&source));
        by_keys.unwrap_or_else(|| Path::new(path).parent().is_some_and(|folder| folder.ends_with("modes")))
    }

    /// Whether it ships with the program.
    pub fn is_built_in(&self) -> bool {
        self.head.source.built_in
    }

    /// Whether it is the mode that changes nothing.
    pub fn is_default(&self) -> bool {
        self.name == MODES[0].0
    }

    /// A built-in mode's name, or the file's path, as errors give it.
    pub fn path(&self) -> &str {
        &self.head.source.name
    }

    /// The file's own text.
    pub fn text(&self) -> &str {
        &self.head.source.text
    }

    /// What it needs and these rules lack, as in "with spins and with a well ten wide". `None` if they suit it.
    pub fn lacks(&self, rules: &Rules) -> Option<String> {
        let lacking: Vec<_> = self.needs.iter().filter(|it| !it.holds(rules)).map(|it| it.phrase()).collect();
        (!lacking.is_empty()).then(|| lacking.join(" and "))
    }

    /// Tries each value of each parameter in the presets, and returns the names of those that take the mode as it
    /// stands. It fails if some value plays in none of them.
    pub fn check(self: &Arc<Self>) -> Result<Vec<&'static str>, Error> {
        let plain = Choices::default().with_mode_file(self.clone());
        let games = presets().map(|name| Ok((name, RuleFile::preset(name)?)));
        let mut games = games.collect::<Result<Vec<_>, Error>>()?;
        games.retain(|(_, game)| self.lacks(game.rules()).is_none());
        if games.is_empty() {
            return Err(Problem::at(&self.head, "no preset has all that `needs` asks for").into());
        }
        let values = self.parameters.iter().flat_map(|parameter| {
            let needs = parameter.needs.iter().map(|(name, value)| (Self::key(name), value));
            let needs = needs.fold(plain.clone(), |all, (key, value)| all.with_option(&key, value));
            let values = parameter.trial_values().into_iter();
            values.map(move |value| needs.clone().with_option(&Self::key(&parameter.name), &value))
        });
        for choices in [plain.clone()].into_iter().chain(values) {
            if !games.iter().any(|(_, game)| game.resolve(&choices).is_ok()) {
                games[0].1.resolve(&choices)?;
            }
        }
        Ok(games.iter().filter(|(_, game)| game.resolve(&plain).is_ok()).map(|(name, _)| *name).collect())
    }

    /// What stands for this parameter among [`Choices::options`].
    pub fn key(parameter: &str) -> String {
        format!("{}{parameter}", Self::PREFIX)
    }

    /// Whether a menu should show this parameter: what it needs of the others is chosen.
    pub fn offers(&self, parameter: &RuleOption, choices: &Choices) -> bool {
        self.list().offers(parameter, &choices.parameters())
    }

    /// `name`, followed by the parameters that are not at their defaults, as in "Sprint 100".
    pub(crate) fn titled(&self, name: &str, values: &BTreeMap<String, String>) -> String {
        let mut title = name.to_owned();
        for (place, parameter) in self.parameters.iter().enumerate() {
            let value = values.get(&parameter.name).and_then(|typed| parameter.normalise(typed).ok());
            let Some(value) = value.filter(|value| *value != parameter.default_value()) else { continue };
            let label = parameter.label.to_lowercase();
            title += &match &parameter.kind {
                OptionKind::Switch if value == "on" => format!(", {label}"),
                OptionKind::Switch => format!(", {label} off"),
                _ if place == 0 => format!(" {}", parameter.label_of(&value)),
                _ => format!(", {label} {}", parameter.label_of(&value)),
            };
        }
        crate::text::printable(&title)
    }

    pub(crate) fn list(&self) -> OptionList<'_> {
        OptionList { owner: &self.name, options: &self.parameters }
    }

    pub(crate) fn head(&self) -> &Place {
        &self.head
    }

    /// Whether it is played as the first release played it, which was in any rules that passed the check.
    pub(crate) fn is_as_first_released(&self, values: &BTreeMap<String, String>) -> bool {
        FIRST_RELEASE.contains(&&*self.name) && self.list().tidied(values).is_empty()
    }

    /// What it sets in `rules`, and then what each parameter sets. `values` are normalised.
    pub(crate) fn patches(&self, rules: &Rules, values: &BTreeMap<String, String>) -> Vec<Node> {
        let value = |it: &RuleOption| values.get(&it.name).cloned().unwrap_or_else(|| it.default_value());
        let all: BTreeMap<_, _> = self.parameters.iter().map(|it| (it.name.clone(), value(it))).collect();
        let in_force = self.parameters.iter().filter(|it| self.list().offers(it, &all));
        let chosen = in_force.flat_map(|it| it.effects(&all[&it.name]));
        let cases = self.cases.iter().filter(|(need, _)| need.holds(rules)).map(|(_, patch)| patch);
        let mut patches: Vec<_> = self.set.iter().chain(cases).cloned().chain(chosen).collect();
        patches.iter_mut().for_each(|patch| read::fill_in(patch, &all));
        patches
    }
}

fn unknown(name: &str, known: &[String]) -> Error {
    let own = known.iter().filter_map(|path| Path::new(path).file_stem()?.to_str());
    let names = mode_names().map(|name| -> &str { name }).chain(own);
    // All the names would not fit in a message.
    let advice = match spelling::nearest(name, names.clone()) {
        Some(_) => spelling::advice(name, names),
        None => format!("use {} or another that `stackwell rules list` names", FIRST_RELEASE.join(", ")),
    };
    Problem::new(format!("there is no mode `{}`: {advice}", name.trim())).into()
}
