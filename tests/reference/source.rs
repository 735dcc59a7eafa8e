//! Reads doc comments out of the source. Things are found by name, so they may move between a crate's files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use heck::{ToKebabCase, ToSnakeCase};
use quote::ToTokens;
use syn::visit::Visit;
use syn::{Attribute, Expr, ExprLit, ImplItem, Item, Lit, Meta};

pub fn path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

pub fn read(file: impl AsRef<Path>) -> String {
    let file = file.as_ref();
    let text = std::fs::read_to_string(path("").join(file));
    text.unwrap_or_else(|error| panic!("{}: {error}", file.display())).replace("\r\n", "\n")
}

/// The `#` comment with which a preset, a mode or a song begins.
pub fn opening_comment(file: &str) -> String {
    let text = read(file);
    let lines = text.lines().map_while(|line| line.strip_prefix("# ").or((line == "#").then_some("")));
    lines.collect::<Vec<_>>().join("\n")
}

/// A field or a variant.
#[derive(Clone)]
pub struct Member {
    /// As serde spells it.
    pub name: String,
    pub docs: String,
    /// The names in a field's type, the outermost first.
    pub types: Vec<String>,
    /// What its `#[serde]` attributes hold, with no spaces.
    pub serde: String,
}

struct Definition {
    docs: String,
    members: Vec<Member>,
    is_choice_of_words: bool,
}

/// The string literals in an expression.
#[derive(Default)]
struct Strings(Vec<String>);

impl Visit<'_> for Strings {
    fn visit_lit_str(&mut self, text: &syn::LitStr) {
        self.0.push(text.value());
    }
}

/// Some Rust files.
#[derive(Default)]
pub struct Source {
    /// By `name`, or `Type::name` for a method or an associated constant.
    definitions: BTreeMap<String, Vec<Definition>>,
    constants: BTreeMap<String, Strings>,
    modules: Vec<String>,
}

impl Source {
    /// Each of `places` is a file or a folder.
    pub fn of(places: &[&str]) -> Self {
        let mut source = Self::default();
        for entry in places.iter().flat_map(|place| walkdir::WalkDir::new(path(place)).sort_by_file_name()) {
            let file = entry.unwrap().into_path();
            if file.extension().is_some_and(|extension| extension == "rs") {
                let parsed = syn::parse_file(&read(&file)).unwrap();
                source.modules.push(docs(&parsed.attrs));
                parsed.items.iter().for_each(|item| source.add(item));
            }
        }
        source
    }

    fn add(&mut self, item: &Item) {
        let mut define = |name: String, attributes: &[Attribute], members, is_choice_of_words| {
            let definition = Definition { docs: docs(attributes), members, is_choice_of_words };
            self.definitions.entry(name).or_default().push(definition);
        };
        match item {
            Item::Struct(it) => {
                let member = |field: &syn::Field| {
                    Some(Member::new(field.ident.as_ref()?.to_string(), &field.attrs, names_in(&field.ty)))
                };
                define(it.ident.to_string(), &it.attrs, it.fields.iter().filter_map(member).collect(), false);
            }
            Item::Enum(it) => {
                let is_kebab = serde(&it.attrs).contains("kebab-case");
                let spelt = |name: String| if is_kebab { name.to_kebab_case() } else { name.to_snake_case() };
                let members =
                    it.variants.iter().map(|it| Member::new(spelt(it.ident.to_string()), &it.attrs, vec![]));
                let are_words = it.variants.iter().all(|variant| variant.fields.is_empty());
                define(it.ident.to_string(), &it.attrs, members.collect(), are_words);
            }
            Item::Const(it) => {
                define(it.ident.to_string(), &it.attrs, vec![], false);
                self.constants.entry(it.ident.to_string()).or_default().visit_expr(&it.expr);
            }
            // PyO3's `create_exception!(module, Name, Base, "docstring")`.
            Item::Macro(it)
                if it.mac.path.segments.last().is_some_and(|it| it.ident == "create_exception") =>
            {
                let tokens: Vec<_> = it.mac.tokens.clone().into_iter().collect();
                let text = tokens[6].to_token_stream();
                define(tokens[2].to_string(), &[syn::parse_quote!(#[doc = #text])], vec![], false);
            }
            Item::Fn(it) => define(it.sig.ident.to_string(), &it.attrs, vec![], false),
            Item::Impl(block) => {
                let owner = names_in(&block.self_ty).swap_remove(0);
                for item in &block.items {
                    match item {
                        ImplItem::Fn(it) => {
                            define(format!("{owner}::{}", it.sig.ident), &it.attrs, vec![], false)
                        }
                        ImplItem::Const(it) => {
                            define(format!("{owner}::{}", it.ident), &it.attrs, vec![], false)
                        }
                        _ => {}
                    }
                }
            }
            _ => {}
        }
    }

    fn find(&self, name: &str) -> Option<&Definition> {
        let found = self.definitions.get(name)?;
        assert!(found.len() == 1, "there are several `{name}`: read fewer files");
        found.first()
    }

    fn get(&self, name: &str) -> &Definition {
        self.find(name).unwrap_or_else(|| panic!("there is no `{name}` in the source"))
    }

    /// The doc comment of a type, constant or function, or of `Type::method`.
    pub fn docs(&self, name: &str) -> &str {
        &self.get(name).docs
    }

    /// The same for something that may not exist, or for a field as `Type::field`.
    pub fn find_docs(&self, name: &str) -> Option<&str> {
        let field = || {
            let (owner, field) = name.split_once("::")?;
            Some(&*self.find(owner)?.members.iter().find(|member| member.name == field)?.docs)
        };
        self.find(name).map(|it| &*it.docs).or_else(field)
    }

    /// A struct's fields or an enum's variants, as serde has them: some are skipped, and some flattened.
    pub fn members(&self, name: &str) -> Vec<Member> {
        let as_stored = |member: &Member| match member.serde.split(',').collect::<Vec<_>>() {
            words if words.contains(&"skip") => Vec::new(),
            words if words.contains(&"flatten") => self.members(member.types.last().unwrap()),
            _ => vec![member.clone()],
        };
        self.get(name).members.iter().flat_map(as_stored).collect()
    }

    /// The fields of the struct that `member` holds, or holds several of. There are none if it holds anything else.
    pub fn fields_of(&self, member: &Member) -> Vec<Member> {
        let is_struct = |name: &&String| {
            self.find(name).is_some_and(|it| it.members.iter().any(|it| !it.types.is_empty()))
        };
        member.types.last().filter(is_struct).map_or(Vec::new(), |name| self.members(name))
    }

    /// The string literals in a constant's value.
    pub fn strings(&self, name: &str) -> Vec<&str> {
        self.get(name);
        self.constants[name].0.iter().map(String::as_str).collect()
    }

    /// The first paragraph of a member's doc comment, and the words that it may hold if it is an enum of those.
    pub fn meaning(&self, member: &Member) -> String {
        assert!(!member.docs.is_empty(), "`{}` needs a doc comment, for the reference", member.name);
        let choice = member.types.last().and_then(|name| self.find(name)).filter(|it| it.is_choice_of_words);
        let (docs, words) =
            (member.docs.split("\n\n").next().unwrap(), choice.map_or(&[][..], |it| &it.members));
        let quoted = |word: &Member| format!("`\"{}\"`", word.name);
        if !words.is_empty() && words.iter().all(|word| word.docs.is_empty()) {
            return format!(
                "{docs} It is one of {}.",
                words.iter().map(quoted).collect::<Vec<_>>().join(", ")
            );
        }
        let line = |word: &Member| {
            format!("<br>{}: {}", quoted(word), word.docs).trim_end_matches([':', ' ']).to_owned()
        };
        docs.to_owned() + &words.iter().map(line).collect::<String>()
    }

    /// What follows `# title` in any doc comment, as far as the next heading.
    pub fn find_section(&self, title: &str) -> Option<String> {
        let (heading, items) = (format!("# {title}"), self.definitions.values().flatten());
        self.modules.iter().chain(items.map(|it| &it.docs)).find_map(|docs| {
            let (mut lines, mut is_fenced) = (docs.lines(), false);
            lines.find(|line| *line == heading)?;
            let body = lines.take_while(|line| {
                is_fenced ^= line.starts_with("```");
                is_fenced || !line.starts_with("# ")
            });
            Some(body.collect::<Vec<_>>().join("\n"))
        })
    }

    pub fn section(&self, title: &str) -> String {
        self.find_section(title).unwrap_or_else(|| panic!("no doc comment has the heading `# {title}`"))
    }
}

impl Member {
    fn new(name: String, attributes: &[Attribute], types: Vec<String>) -> Self {
        let serde = serde(attributes);
        let renamed =
            serde.split(',').find_map(|part| part.strip_prefix("rename=")).map(|it| it.trim_matches('"'));
        Self { name: renamed.map_or(name, String::from), docs: docs(attributes), types, serde }
    }
}

fn names_in(kind: &syn::Type) -> Vec<String> {
    let text = kind.to_token_stream().to_string();
    let words = text.split(|letter: char| !letter.is_alphanumeric());
    words.filter(|word| word.starts_with(char::is_alphabetic)).map(String::from).collect()
}

fn serde(attributes: &[Attribute]) -> String {
    let own = attributes.iter().filter(|it| it.path().is_ident("serde"));
    let lists = own.filter_map(|it| Some(it.meta.require_list().ok()?.tokens.to_string().replace(' ', "")));
    lists.collect::<Vec<_>>().join(",")
}

fn docs(attributes: &[Attribute]) -> String {
    let line = |attribute: &Attribute| match &attribute.meta {
        Meta::NameValue(pair) if pair.path.is_ident("doc") => {
            let Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) = &pair.value else { return None };
            let text = text.value();
            Some(text.strip_prefix(' ').unwrap_or(&text).to_owned())
        }
        _ => None,
    };
    without_item_links(&attributes.iter().filter_map(line).collect::<Vec<_>>().join("\n"))
}

/// Leaves only the text of each link to a Rust item, which would lead nowhere in a page.
fn without_item_links(docs: &str) -> String {
    let mut parts = docs.split("[`");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |all, part| {
        let Some((name, rest)) = part.split_once("`]") else { return format!("{all}[`{part}") };
        match rest.strip_prefix('(').and_then(|rest| rest.split_once(')')) {
            Some((target, _)) if target.contains(['.', '#']) => format!("{all}[`{part}"),
            Some((_, rest)) => format!("{all}`{name}`{rest}"),
            None => format!("{all}`{name}`{rest}"),
        }
    })
}
