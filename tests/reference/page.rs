//! Markdown, as it is written.

use crate::source::{Member, Source};

#[derive(Default)]
pub struct Page(pub String);

impl Page {
    pub fn text(&mut self, text: &str) {
        if !text.trim().is_empty() {
            self.0 += &format!("\n{}\n", text.trim());
        }
    }

    pub fn heading(&mut self, level: usize, title: &str) {
        self.text(&format!("{} {title}", "#".repeat(level)));
    }

    /// Writes nothing if there are no rows.
    pub fn table<const N: usize>(&mut self, heads: [&str; N], rows: impl IntoIterator<Item = [String; N]>) {
        let line = |cells: [String; N]| {
            format!(
                "| {} |\n",
                cells.map(|cell| cell.trim().replace('\n', " ").replace('|', "\\|")).join(" | ")
            )
        };
        let rows: String = rows.into_iter().map(line).collect();
        if !rows.is_empty() {
            self.text(&[line(heads.map(String::from)), line(["---"; N].map(String::from)), rows].concat());
        }
    }

    /// Copies the part of a doc comment that is under `# title`, with its heading.
    pub fn section(&mut self, level: usize, source: &Source, title: &str) {
        self.heading(level, title);
        self.text(&source.section(title));
    }

    /// A table of the fields of the struct `name`, or of the variants of such an enum.
    pub fn members(&mut self, head: &str, source: &Source, name: &str) {
        let row = |member: Member| [code(&member.name), source.meaning(&member)];
        self.table([head, "meaning"], source.members(name).into_iter().map(row));
    }

    /// The same for the struct that the field `name.field` holds.
    pub fn inner_members(&mut self, head: &str, source: &Source, name: &str, field: &str) {
        let outer = source.members(name).into_iter().find(|member| member.name == field).unwrap();
        self.members(head, source, outer.types.last().unwrap());
    }

    /// A list of the doc comments of the variants of the enum `name`.
    pub fn variants(&mut self, source: &Source, name: &str) {
        let item = |variant: &Member| format!("- {}\n", source.meaning(variant).replace('\n', " "));
        self.text(&source.members(name).iter().map(item).collect::<String>());
    }

    /// Fails unless the page has each of `names` as code. It is for lists that a doc comment repeats.
    pub fn must_name<'a>(&self, names: impl IntoIterator<Item = &'a str>) {
        let missing: Vec<_> = names.into_iter().filter(|name| !self.0.contains(&code(name))).collect();
        assert!(missing.is_empty(), "no doc comment explains {missing:?}");
    }

    /// The fenced examples in `language` that have been written so far.
    pub fn examples(&self, language: &str) -> Vec<&str> {
        let blocks = self.0.split("```").skip(1).step_by(2);
        let found: Vec<_> =
            blocks.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect();
        assert!(!found.is_empty(), "there is no example in {language}");
        found
    }
}

pub fn code(text: impl std::fmt::Display) -> String {
    format!("`{text}`")
}

/// As in "`a`, `b`, `c`".
pub fn codes(names: impl IntoIterator<Item = impl std::fmt::Display>) -> String {
    names.into_iter().map(code).collect::<Vec<_>>().join(", ")
}
