//! A rule file with everything that it extends, ready to resolve.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;
use std::sync::Arc;

use stackwell_engine::Rules;

use crate::merge::Draft;
use crate::node::Node;
use crate::presets::{mode_option, preset_source};
use crate::source::{Place, Source, decode};
use crate::{
    Choices, Error, Files, MAX_FILE_BYTES, NoFiles, Problem, RuleOption, options, presets, spelling,
};

/// Files in one chain of `extends`.
const MAX_CHAIN: usize = 16;
const MAX_NAME_CHARS: usize = 60;

/// A rule file that is known to play as it stands.
#[derive(Clone, Debug)]
pub struct RuleFile {
    layers: Layers,
    rules: Rules,
}

/// A chain of files, merged.
#[derive(Clone, Debug)]
struct Layers {
    draft: Draft,
    options: Vec<RuleOption>,
    /// Where to point at a fault that no one line causes.
    head: Place,
    paths: Vec<String>,
}

impl RuleFile {
    /// A preset by name. A mistyped one gets a suggestion.
    pub fn preset(name: &str) -> Result<Self, Error> {
        Self::load(name, &NoFiles)
    }

    /// A preset by name, or else a file by its path.
    pub fn load(preset_or_path: &str, files: &dyn Files) -> Result<Self, Error> {
        let source = find(preset_or_path, Path::new(""), files).map_err(Problem::new)?;
        Self::from_source(source, files)
    }

    /// A file that has already been read. Errors name `path`, and `extends` is looked for beside it.
    pub fn parse(path: &str, bytes: &[u8], files: &dyn Files) -> Result<Self, Error> {
        Self::from_source(own_source(path, bytes).map_err(Problem::new)?, files)
    }

    fn from_source(source: Arc<Source>, files: &dyn Files) -> Result<Self, Error> {
        let layers = Layers::read(source, files, &mut Vec::new())?;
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

    pub fn options(&self) -> &[RuleOption] {
        &self.layers.options
    }

    /// Applies the options, in the order of the file, and then the mode.
    pub fn resolve(&self, choices: &Choices) -> Result<Rules, Error> {
        let values = self.layers.values(choices.options.iter()).map_err(Problem::new)?;
        let mode = choices
            .mode
            .as_ref()
            .map(|mode| mode_option().normalise(mode))
            .transpose()
            .map_err(Problem::new)?;
        let mut patches = self.layers.patches(&values);
        patches.extend(mode.iter().flat_map(|mode| mode_option().patches(mode)));
        if patches.is_empty() {
            return Ok(self.rules.clone());
        }
        let mut draft = self.layers.draft.clone();
        patches.iter().try_for_each(|patch| draft.apply(patch))?;
        draft.check(&self.layers.head)
    }

    /// Whether a menu should show this option: what it needs of the others is chosen.
    pub fn offers(&self, option: &RuleOption, choices: &Choices) -> bool {
        self.layers.offers(option, &choices.options)
    }

    /// The same choices, normalised, without those at their defaults or that the file does not offer. Use it
    /// on remembered choices, which the file may have outgrown.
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
        for option in self.options() {
            let needs = option
                .needs
                .iter()
                .fold(Choices::default(), |all, (name, value)| all.with_option(name, value));
            for value in option.trial_values() {
                self.resolve(&needs.clone().with_option(&option.name, &value))?;
            }
        }
        Ok(())
    }
}

impl Layers {
    /// `children` are the files that led here.
    fn read(source: Arc<Source>, files: &dyn Files, children: &mut Vec<Arc<Source>>) -> Result<Self, Error> {
        let mut table = Node::parse(&source)?;
        let (extends, with, declared) =
            (table.remove("extends"), table.remove("with"), table.remove("option"));
        let head = extends.as_ref().map_or(&table.place, |extends| &extends.place).clone();
        children.push(source.clone());
        let mut layers = match &extends {
            Some(extends) => Self { head, ..Self::read(parent(extends, files, children)?, files, children)? },
            None => Self { draft: Draft::new(), options: Vec::new(), head, paths: Vec::new() },
        };
        if let Some(with) = with {
            layers.fix_options(&with)?;
        }
        if !source.built_in {
            layers.paths.insert(0, source.name.clone());
            let stem = Path::new(&source.name).file_stem().unwrap_or_default().to_string_lossy();
            layers.draft.set_text(
                "name",
                &stem.chars().filter(|it| !it.is_control()).take(MAX_NAME_CHARS).collect::<String>(),
            );
            layers.draft.set_text("description", "");
        }
        layers.draft.apply(&table)?;

        // An inherited option may set keys of a mechanism that this file has replaced.
        let options = std::mem::take(&mut layers.options);
        layers.options = options
            .into_iter()
            .filter(|option| source.built_in || layers.try_option(option).is_ok())
            .collect();
        if let Some(declared) = declared {
            options::declare(&mut layers.options, &declared)?;
            layers
                .options
                .iter()
                .filter(|_| !source.built_in)
                .try_for_each(|option| layers.try_option(option))?;
        }
        Ok(layers)
    }

    fn try_option(&self, option: &RuleOption) -> Result<(), Error> {
        let mut patches = option.trial_values().into_iter().flat_map(|value| option.patches(&value));
        patches.try_for_each(|patch| self.draft.clone().apply(&patch))
    }

    /// Makes inherited options part of the file, as its `with` table asks.
    fn fix_options(&mut self, with: &Node) -> Result<(), Error> {
        let typed = with.entries()?.iter().map(|entry| Ok((entry.key.clone(), entry.value.typed()?)));
        let typed = typed.collect::<Result<BTreeMap<_, _>, Problem>>()?;
        let values = self.values(typed.iter()).map_err(|why| with.problem(why))?;
        self.patches(&values).iter().try_for_each(|patch| self.draft.apply(patch))?;
        let options = std::mem::take(&mut self.options);
        for mut option in options.into_iter().filter(|option| !values.contains_key(&option.name)) {
            let settled = option.needs.take_if(|(name, _)| values.contains_key(name));
            if settled.is_none_or(|(name, value)| spelling::same(&values[&name], &value)) {
                self.options.push(option);
            }
        }
        Ok(())
    }

    fn option(&self, name: &str) -> Result<&RuleOption, String> {
        let names = self.options.iter().map(|option| option.name.as_str());
        let found = self.options.iter().find(|option| spelling::same(&option.name, name));
        found.ok_or_else(|| {
            format!("{} has no option `{name}`: {}", self.head.source.name, spelling::advice(name, names))
        })
    }

    /// Normalised values by their options' own names.
    fn values<'t>(
        &self,
        typed: impl Iterator<Item = (&'t String, &'t String)>,
    ) -> Result<BTreeMap<String, String>, String> {
        let mut values = BTreeMap::new();
        for (name, typed) in typed {
            let option = self.option(name)?;
            values.insert(option.name.clone(), option.normalise(typed)?);
        }
        for option in self.options.iter().filter(|option| !self.offers(option, &values)) {
            let is_set = values.get(&option.name).is_some_and(|value| *value != option.default_value());
            if let Some((other, value)) = option.needs.as_ref().filter(|_| is_set) {
                return Err(format!("option `{}` needs {other}={value} too", option.name));
            }
        }
        Ok(values)
    }

    fn offers(&self, option: &RuleOption, values: &BTreeMap<String, String>) -> bool {
        let Some((name, needed)) = &option.needs else { return true };
        self.option(name).is_ok_and(|other| {
            let value = values.get(&other.name).cloned().unwrap_or_else(|| other.default_value());
            other.normalise(&value) == other.normalise(needed)
        })
    }

    fn patches(&self, values: &BTreeMap<String, String>) -> Vec<Node> {
        let chosen = self.options.iter().filter_map(|option| Some(option.patches(values.get(&option.name)?)));
        chosen.flatten().collect()
    }
}

/// Every key as a file leaves it, unchecked, and the paths of the files that were read.
pub(crate) fn merged(
    source: Arc<Source>,
    files: &dyn Files,
) -> Result<(serde_json::Value, Vec<String>), Error> {
    let layers = Layers::read(source, files, &mut Vec::new())?;
    Ok((serde_json::json!(layers.draft.spec(&layers.head)?), layers.paths))
}

fn parent(extends: &Node, files: &dyn Files, children: &[Arc<Source>]) -> Result<Arc<Source>, Problem> {
    let folder = Path::new(&extends.place.source.name).parent().unwrap_or(Path::new(""));
    let parent = find(extends.text()?, folder, files).map_err(|why| extends.problem(why))?;
    // Comparing texts finds a loop however its paths are spelt.
    let file_name = |source: &Source| Path::new(&source.name).file_name().map(ToOwned::to_owned);
    if children.iter().any(|child| child.text == parent.text && file_name(child) == file_name(&parent)) {
        let names: Vec<_> = children.iter().chain([&parent]).map(|source| source.name.as_str()).collect();
        return Err(extends.problem(format!(
            "`extends` goes round in a loop, {}: extend a preset instead",
            names.join(" -> ")
        )));
    }
    if children.len() >= MAX_CHAIN {
        return Err(
            extends.problem(format!("the chain of `extends` is too long: the limit is {MAX_CHAIN} files"))
        );
    }
    Ok(parent)
}

/// A preset, or a file in `folder`, whose `.toml` may be left off.
fn find(name: &str, folder: &Path, files: &dyn Files) -> Result<Arc<Source>, String> {
    if let Some(preset) = preset_source(name) {
        return Ok(preset);
    }
    let path = folder.join(name.trim()).to_string_lossy().into_owned();
    let not_found = |error: &io::Error| error.kind() == io::ErrorKind::NotFound;
    let with_suffix = format!("{path}.toml");
    match files.read(&path) {
        Ok(bytes) => own_source(&path, &bytes),
        Err(error) if !not_found(&error) => Err(format!("cannot read {path}: {error}")),
        Err(_) => match files.read(&with_suffix) {
            Ok(bytes) => own_source(&with_suffix, &bytes),
            Err(_) if name.contains(['.', '/', '\\']) => Err(format!("there is no file {path}")),
            Err(_) => {
                Err(format!("there is no preset or file `{name}`: {}", spelling::advice(name, presets())))
            }
        },
    }
}

pub(crate) fn own_source(path: &str, bytes: &[u8]) -> Result<Arc<Source>, String> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(format!(
            "{path} is too large for a rule file: the limit is {} KB",
            MAX_FILE_BYTES / 1024
        ));
    }
    Ok(Arc::new(Source { name: path.to_owned(), text: decode(bytes), built_in: false }))
}
