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

    /// Leaves out any column that is empty, and writes nothing if there are no rows.
    pub fn table<const N: usize>(&mut self, heads: [&str; N], rows: impl IntoIterator<Item = [String; N]>) {
        let rows: Vec<_> = rows.into_iter().collect();
        let used: Vec<_> = (0..N).filter(|&column| rows.iter().any(|row| !row[column].is_empty())).collect();
        let line = |cells: &[String; N]| {
            let cell = |&column: &usize| cells[column].trim().replace('\n', " ").replace('|', "\\|");
            format!("| {} |\n", used.iter().map(cell).collect::<Vec<_>>().join(" | "))
        };
        if !rows.is_empty() {
            let top = [heads, ["---"; N]].map(|cells| cells.map(String::from));
            self.text(&top.iter().chain(&rows).map(line).collect::<String>());
        }
    }

    /// Copies the part of a doc comment that is under `# title`, with its heading.
    pub fn section(&mut self, level: usize, source: &Source, title: &str) {
        self.heading(level, title);
        self.text(&source.section(title));
    }

    /// Copies several, as the page's main sections.
    pub fn sections(&mut self, source: &Source, titles: &[&str]) {
        titles.iter().for_each(|title| self.section(2, source, title));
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
