//! Follows a chain of `extends`, and merges its files and their options.
//!
//! # Extending
//!
//! `extends` names a preset, or a file beside this one. Rules are resolved in one order: the file that is
//! extended, this file, its options, the mode, and then the check. Without `extends`, each key has the
//! default that is listed for it.
//!
//! - Tables are merged key by key. A list or a curve is replaced whole, and so are the pieces that
//!   `[[piece]]` lists.
//! - A table with a `kind` is called a mechanism. It is merged while its kind stays the same, and starts
//!   afresh when the kind changes. `picker = "bag"` is short for `picker = { kind = "bag" }`.
//! - `"none"` unsets a key whose default is unset, and removes a named entry such as a kick set.
//! - `name`, `description` and `author` are not inherited. A game without a name takes the file's.
//! - An unknown key is an error. In keys and words it makes no difference which letter case you use, whether
//!   you write `-` or `_`, or whether you spell `color` and `center` the American way.
//!
//! ```toml
//! extends = "nes"
//! randomizer.picker = "bag"
//! scoring.cap = "none"
//! timing.lock = { kind = "delay", frames = 15 }
//! ```
//!
//! A file may be UTF-8, UTF-16 with a byte order mark, or Latin-1, and its lines may end in LF or CRLF.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use crate::merge::Draft;
use crate::node::Node;
use crate::options::OptionList;
use crate::presets::PRESETS;
use crate::search::Search;
use crate::source::{Place, Source};
use crate::{Error, Files, NoFiles, Problem, RuleOption, options, spelling, text};

/// Files in one chain of `extends`.
const MAX_CHAIN: usize = 16;
const MAX_NAME_CHARS: usize = 60;

/// A chain of files, merged.
#[derive(Clone, Debug)]
pub(crate) struct Layers {
    pub draft: Draft,
    pub options: Vec<RuleOption>,
    /// Where to point at a fault that no one line causes.
    pub head: Place,
    /// The files and presets, the outermost first.
    pub chain: Vec<Arc<Source>>,
}

/// Finds the file that the last of a chain extends, by the name that it gives.
type FindParent<'a> = &'a dyn Fn(&[Arc<Source>], &str) -> Result<Arc<Source>, String>;

impl Layers {
    pub fn read(source: Arc<Source>, files: &dyn Files) -> Result<Arc<Self>, Error> {
        Self::under(source, &|children, name| parent(children, name, files), &mut Vec::new())
    }

    /// Merges the [`chain`](Self::chain) of earlier layers again, and reads no file.
    pub fn again(chain: &[Arc<Source>]) -> Arc<Self> {
        let next = |children: &[Arc<Source>], _: &str| Ok(chain[children.len()].clone());
        Self::under(chain[0].clone(), &next, &mut Vec::new()).expect("the same texts have merged before")
    }

    /// `children` are the files that led here. A preset is merged only once, however many files extend it.
    fn under(
        source: Arc<Source>,
        find: FindParent,
        children: &mut Vec<Arc<Source>>,
    ) -> Result<Arc<Self>, Error> {
        static MERGED: [OnceLock<Result<Arc<Layers>, Error>>; PRESETS.len()] =
            [const { OnceLock::new() }; PRESETS.len()];
        let Some(preset) = PRESETS.iter().position(|(name, _)| source.built_in && *name == source.name)
        else {
            return Self::merge(source, find, children).map(Arc::new);
        };
        let find = |children: &[Arc<Source>], name: &str| parent(children, name, &NoFiles);
        MERGED[preset].get_or_init(|| Self::merge(source, &find, &mut Vec::new()).map(Arc::new)).clone()
    }

    fn merge(source: Arc<Source>, find: FindParent, children: &mut Vec<Arc<Source>>) -> Result<Self, Error> {
        let mut table = Node::parse(&source)?;
        let (extends, with, declared) =
            (table.remove("extends"), table.remove("with"), table.remove("option"));
        let head = extends.as_ref().map_or(&table.place, |extends| &extends.place).clone();
        children.push(source.clone());
        let mut layers = match &extends {
            Some(extends) => {
                let depth = children.len();
                let found = find(children, extends.text()?).map_err(|why| extends.problem(why))?;
                let inherited = Self::under(found, find, children)?;
                if depth + inherited.chain.len() > MAX_CHAIN {
                    return Err(extends.problem(too_long()).into());
                }
                Self { head, ..Arc::unwrap_or_clone(inherited) }
            }
            None => Self { draft: Draft::new(), options: Vec::new(), head, chain: Vec::new() },
        };
        layers.chain.insert(0, source.clone());
        if let Some(with) = with {
            layers.fix_options(&with)?;
        }
        if !source.built_in {
            let stem = Path::new(&source.name).file_stem().unwrap_or_default().to_string_lossy();
            let name: String = text::printable(&stem).chars().take(MAX_NAME_CHARS).collect();
            layers.draft.set_text("name", &name);
            layers.draft.set_text("description", "");
            layers.draft.set_text("author", "");
        }
        layers.draft.apply(&table)?;

        // An inherited option may set keys of a mechanism that this file has replaced.
        layers.options.retain(|option| source.built_in || try_option(&layers.draft, option).is_ok());
        if let Some(declared) = declared {
            options::declare(&mut layers.options, &declared)?;
            if !source.built_in {
                layers.options.iter().try_for_each(|option| try_option(&layers.draft, option))?;
            }
        }
        Ok(layers)
    }

    /// Makes inherited options part of the file, as its `with` table asks.
    fn fix_options(&mut self, with: &Node) -> Result<(), Error> {
        let typed = with.entries()?.iter().map(|entry| Ok((entry.key.clone(), entry.value.typed()?)));
        let typed = typed.collect::<Result<BTreeMap<_, _>, Problem>>()?;
        let values = self.list().values(&typed).map_err(|why| with.problem(why))?;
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

    /// The paths of the files that are not presets, the outermost first.
    pub fn paths(&self) -> Vec<String> {
        self.chain.iter().filter(|source| !source.built_in).map(|source| source.name.clone()).collect()
    }

    pub fn list(&self) -> OptionList<'_> {
        OptionList { owner: &self.head.source.name, options: &self.options }
    }

    pub fn patches(&self, values: &BTreeMap<String, String>) -> Vec<Node> {
        let chosen = self.options.iter().filter_map(|option| Some(option.patches(values.get(&option.name)?)));
        chosen.flatten().collect()
    }
}

fn try_option(draft: &Draft, option: &RuleOption) -> Result<(), Error> {
    let mut patches = option.trial_values().into_iter().flat_map(|value| option.patches(&value));
    patches.try_for_each(|patch| draft.try_out(&patch))
}

fn too_long() -> String {
    format!("the chain of `extends` is too long: the limit is {MAX_CHAIN} files")
}

fn parent(children: &[Arc<Source>], name: &str, files: &dyn Files) -> Result<Arc<Source>, String> {
    let parent = Search::beside(&children[children.len() - 1], files).find(name)?;
    if children.iter().any(|child| child.is_same_file(&parent)) {
        let names: Vec<_> = children.iter().chain([&parent]).map(|source| source.name.as_str()).collect();
        let chain = names.join(" -> ");
        return Err(format!("`extends` goes round in a loop, {chain}: extend a preset instead"));
    }
    if children.len() >= MAX_CHAIN {
        return Err(too_long());
    }
    Ok(parent)
}
