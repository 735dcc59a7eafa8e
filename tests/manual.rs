//! The manual as a reader meets it: every link leads somewhere, and it stays short enough to read.

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const MOST_WORDS: usize = 25_000;

fn pages_in(folder: &str) -> Vec<PathBuf> {
    let files = fs::read_dir(Path::new(ROOT).join(folder)).unwrap().map(|entry| entry.unwrap().path());
    let pages: Vec<_> = files.filter(|path| path.extension().is_some_and(|it| it == "md")).collect();
    assert!(!pages.is_empty(), "{folder} has no pages");
    pages
}

fn written_pages() -> Vec<PathBuf> {
    [pages_in(""), pages_in("docs")].concat()
}

fn links(text: &str) -> Vec<String> {
    let link = |event| match event {
        Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => Some(dest_url.to_string()),
        _ => None,
    };
    Parser::new_ext(text, Options::ENABLE_TABLES).filter_map(link).collect()
}

/// The anchor of each heading, as GitHub makes it.
fn anchors(text: &str) -> Vec<String> {
    let (mut anchors, mut heading) = (Vec::new(), String::new());
    for event in Parser::new(text) {
        match event {
            Event::Start(Tag::Heading { .. }) => heading.clear(),
            Event::Text(words) | Event::Code(words) => heading += &words,
            Event::End(TagEnd::Heading(_)) => {
                heading.retain(|it| it.is_alphanumeric() || " -_".contains(it));
                anchors.push(heading.to_lowercase().replace(' ', "-"));
            }
            _ => {}
        }
    }
    anchors
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let mut broken = Vec::new();
    for page in [written_pages(), pages_in("docs/reference")].concat() {
        for link in links(&fs::read_to_string(&page).unwrap()).iter().filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_anchor = || anchors(&fs::read_to_string(&target).unwrap()).iter().any(|it| it == anchor);
            if !target.exists() || !(anchor.is_empty() || has_anchor()) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_readme_leads_to_every_page() {
    let links = links(&fs::read_to_string(Path::new(ROOT).join("README.md")).unwrap());
    for page in pages_in("docs") {
        assert!(links.iter().any(|link| page.ends_with(link)), "{}", page.display());
    }
}

#[test]
fn all_but_the_generated_reference_is_short() {
    let words = |page: &PathBuf| fs::read_to_string(page).unwrap().split_whitespace().count();
    let total: usize = written_pages().iter().map(words).sum();
    assert!(total < MOST_WORDS, "{total} words");
}
