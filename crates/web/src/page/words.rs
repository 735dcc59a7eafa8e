//! What the page tells a screen reader.

use stackwell_scene::Scene;

use super::dom;

/// The texts that were last written to the page.
#[derive(Default)]
pub(super) struct Words {
    whole: String,
    news: Vec<String>,
    /// The selected row and its help. Kept apart from the news, since a row may open a screen of its own name.
    selected: Vec<String>,
}

impl Words {
    /// Describes all of `scene` in `#words`, and has `#news` say aloud what is new in it.
    pub(super) fn tell(&mut self, scene: &Scene) {
        let mut lines: Vec<_> = scene.notices.iter().cloned().chain([scene.name().into()]).collect();
        lines.extend(scene.message());
        let mut selected = Vec::new();
        if let Some(menu) = scene.menu() {
            for (index, row) in menu.rows.iter().enumerate() {
                lines.push(format!(
                    "{}{}",
                    if index == menu.selected { "Selected: " } else { "" },
                    row.words()
                ));
            }
            lines.push(menu.help().into());
            selected.extend(
                menu.rows.get(menu.selected).into_iter().flat_map(|row| [row.words(), row.help.clone()]),
            );
        }
        lines.extend(scene.details());
        lines.retain(|line| !line.is_empty());

        let whole = lines.join("\n");
        if whole != self.whole {
            dom::write("words", &whole);
        }
        let news = scene.news();
        let fresh: Vec<_> = unheard(&news, &self.news).chain(unheard(&selected, &self.selected)).collect();
        if !fresh.is_empty() {
            dom::write("news", &fresh.join("\n"));
        }
        *self = Self { whole, news, selected };
    }
}

fn unheard<'a>(lines: &'a [String], heard: &'a [String]) -> impl Iterator<Item = &'a str> {
    lines.iter().filter(|line| !line.is_empty() && !heard.contains(line)).map(String::as_str)
}
