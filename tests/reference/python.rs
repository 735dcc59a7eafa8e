//! `python.md`: signatures from the stub and the Python files, and docstrings from those or from the Rust behind them.

use crate::page::{Page, code};
use crate::source::{Source, read};

/// A class, or one of its members, or a function.
struct Declaration {
    name: String,
    /// What follows the name, on one line.
    signature: String,
    is_class: bool,
    /// The class that it is in.
    owner: Option<String>,
    docstring: String,
}

pub fn write(page: &mut Page) {
    let rust = Source::of(&["python/src"]);
    let package = read("python/stackwell/__init__.py");
    page.text(package.split("\"\"\"").nth(1).unwrap());
    let files = ["_native.pyi", "_buttons.py", "env.py"].map(|file| read(format!("python/stackwell/{file}")));
    let all: Vec<_> = files.iter().flat_map(|text| declarations(text)).collect();
    let docs = |it: &Declaration| {
        let name = it.owner.iter().chain([&it.name]).cloned().collect::<Vec<_>>().join("::");
        let found = Some(&*it.docstring).filter(|text| !text.is_empty()).or_else(|| rust.find_docs(&name));
        found
            .filter(|text| !text.is_empty())
            .unwrap_or_else(|| panic!("`{name}` needs a docstring"))
            .to_owned()
    };

    let mut public: Vec<_> = all
        .iter()
        .filter(|it| it.owner.is_none() && package.contains(&format!("    \"{}\",", it.name)))
        .collect();
    public.sort_by_key(|it| (it.name != "Game", !it.is_class || it.name.ends_with("Error")));
    for item in public {
        let is_own = |it: &&Declaration| {
            let base = item.signature.strip_prefix('(').and_then(|bases| bases.split([',', ')']).next());
            it.owner.as_deref().is_some_and(|owner| owner == item.name || Some(owner) == base)
        };
        let members: Vec<_> = all.iter().filter(is_own).collect();
        let constructor = members.iter().rfind(|it| ["__new__", "__init__"].contains(&&*it.name));
        page.heading(2, &code(&item.name));
        let signature = constructor.map_or(&*item.signature, |it| it.signature.split(" -> ").next().unwrap());
        if !signature.is_empty() {
            let class = if item.is_class && constructor.is_none() { "class " } else { "" };
            page.text(&code(format!("{class}{}{signature}", item.name)));
        }
        page.text(&docs(item));
        let is_public = |it: &&Declaration| {
            !it.name.starts_with('_') && !["metadata", "render_mode"].contains(&&*it.name)
        };
        let entry = |it: &Declaration| {
            let lines: Vec<_> =
                docs(it).lines().map(|line| format!("  {line}").trim_end().to_owned()).collect();
            format!("- `{}{}`<br>\n{}\n", it.name, it.signature, lines.join("\n"))
        };
        let list: String = members.into_iter().filter(is_public).map(entry).collect();
        if !list.is_empty() {
            page.text(&format!("**Members**\n\n{list}"));
        }
    }
}

/// Reads a file that is laid out as `ruff format` leaves it.
fn declarations(text: &str) -> Vec<Declaration> {
    let (mut all, mut class, mut is_property) = (Vec::<Declaration>::new(), None, false);
    let mut lines = text.lines().peekable();
    while let Some(line) = lines.next() {
        let (mut statement, indent) = (line.trim().to_owned(), line.len() - line.trim_start().len());
        while statement.matches(['(', '[']).count() > statement.matches([')', ']']).count() {
            statement = format!("{statement} {}", lines.next().unwrap().trim());
        }
        let mut docstring = String::new();
        if let Some(first) = lines.next_if(|line| line.trim_start().starts_with("\"\"\"")) {
            let margin = first.len() - first.trim_start().len();
            docstring = first[margin + 3..].to_owned();
            while !docstring.ends_with("\"\"\"") {
                docstring =
                    format!("{docstring}\n{}", lines.next().unwrap().get(margin..).unwrap_or_default());
            }
        }
        let was_property = std::mem::replace(&mut is_property, statement == "@property");
        let declared = statement.trim_start_matches("class ").trim_start_matches("def ");
        let (name, rest) =
            declared.split_at(declared.find(|it: char| !it.is_alphanumeric() && it != '_').unwrap_or(0));
        if indent > 4 || name.is_empty() || !(rest.starts_with(['(', ':']) || rest.starts_with(" = ")) {
            continue;
        }
        let mut signature = rest
            .trim_end_matches(" ...")
            .trim_end_matches(':')
            .replace("( ", "(")
            .replace(", )", ")")
            .replace(" )", ")");
        for receiver in ["(self, ", "(cls, ", "(self"] {
            signature = signature.replace(receiver, "(");
        }
        if was_property {
            signature = signature.replace("() ->", ":");
        } else if let Some(kind) = signature.strip_prefix(": Final[").and_then(|it| it.strip_suffix(']')) {
            signature = format!(": {kind}");
        }
        let is_class = statement.starts_with("class ");
        if indent == 0 {
            class = is_class.then(|| name.to_owned());
        } else if class.is_none() {
            continue;
        }
        let (owner, docstring) =
            (class.clone().filter(|_| indent > 0), docstring.trim_end_matches("\"\"\"").trim().into());
        all.push(Declaration { name: name.to_owned(), signature, is_class, owner, docstring });
    }
    all
}
