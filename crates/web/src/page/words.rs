//! What the page tells a screen reader.

use stackwell_app::scene::Scene;

use super::dom;

/// What was last written.
#[derive(Default)]
pub(super) struct Words {
    whole: String,
    /// The news, and the selected row with its help.
    latest: Vec<String>,
}

impl Words {
    /// Describes all of `scene` in `#words`, and has `#news` say aloud what is new in it.
    pub(super) fn tell(&mut self, scene: &Scene) {
        let mut lines: Vec<_> = scene.notices.iter().cloned().chain([scene.name().into()]).collect();
        let mut latest = scene.news();
        if let Some(menu) = scene.menu() {
            for (index, row) in menu.rows.iter().enumerate() {
                lines.push(format!(
                    "{}{}",
                    if index == menu.selected { "Selected: " } else { "" },
                    row.words()
                ));
            }
            lines.push(menu.help().into());
            latest.extend(
                menu.rows.get(menu.selected).into_iter().flat_map(|row| [row.words(), row.help.clone()]),
            );
        }
        lines.extend(scene.details());
        lines.retain(|line| !line.is_empty());

        let whole = lines.join("\n");
        if whole != self.whole {
            dom::write("words", &whole);
        }
        let mut fresh = latest.clone();
        fresh.retain(|line| !line.is_empty() && !self.latest.contains(line));
        if !fresh.is_empty() {
            dom::write("news", &fresh.join("\n"));
        }
        *self = Self { whole, latest };
    }
}
