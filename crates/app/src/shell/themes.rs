//! Giving each scene its theme, and following the files of the player's own.

use std::{cell::RefCell, time::Duration};

use stackwell_scene::{Element, Scene, theme::Setting};
use stackwell_theme::Library;

use super::App;

/// How often the files are looked at.
const POLL: Duration = Duration::from_millis(250);

#[derive(Default)]
pub(super) struct Following {
    shown: RefCell<Shown>,
    last_look: Duration,
    /// What the player was last told is wrong.
    told: Option<String>,
}

/// What the last scene had.
#[derive(Default)]
struct Shown {
    /// The settings of the screens on the stack that have one, each with its screen's depth.
    settings: Vec<(usize, Setting)>,
    has_well: bool,
}

impl App {
    /// The themes on offer, of which a command may insist on one.
    pub fn themes(&mut self) -> &mut Library {
        &mut self.context.themes.library
    }

    pub(super) fn dress(&self, scene: &mut Scene) {
        let fields = scene.body.iter().filter_map(|element| match element {
            Element::Well(well) | Element::Bench(well, _) => Some(&well.field),
            _ => None,
        });
        let own = scene.setting.clone().or_else(|| fields.clone().find_map(|field| field.setting.clone()));
        let (mut shown, depth) = (self.following.shown.borrow_mut(), self.screens.len());
        shown.has_well = fields.count() > 0;
        // A screen that is opened over a game has that game's theme.
        shown.settings.retain(|&(under, _)| under < depth);
        shown.settings.extend(own.map(|setting| (depth, setting)));
        scene.setting = shown.settings.last().map(|(_, setting)| setting.clone());
        let display = &self.context.settings.display;
        scene.theme = self.context.themes.of(scene.setting.as_ref(), display);
        scene.background_moves = display.shake && display.moving_background;
        // Whoever is editing a theme has the game paused, and needs longer than a notice lasts.
        let is_due =
            |told: &String| scene.dialog.is_some() && shown.has_well && !scene.notices.contains(told);
        scene.notices.extend(self.following.told.clone().filter(is_due));
    }

    /// The name of the theme that the top screen should have.
    fn wanted_theme(&self) -> String {
        let shown = self.following.shown.borrow();
        let setting = shown.settings.last().map(|(_, setting)| setting);
        self.context.themes.library.wanted(self.context.settings.display.theme.as_deref(), setting)
    }

    fn theme_trouble(&self) -> Option<String> {
        let (library, id) = (&self.context.themes.library, self.wanted_theme());
        match (library.get(&id), library.mistake(&id)) {
            (_, Some(mistake)) => Some(format!("The theme has a mistake. {mistake}")),
            (None, None) => Some(format!("There is no theme called {id:.40}, so each game has its own.")),
            (Some(_), None) => None,
        }
    }

    /// Whether a well is on the screen in a theme that may be saved again. A browser's files never are.
    fn watches_theme(&self) -> bool {
        let is_desktop = self.context.front_end.page.is_none();
        is_desktop
            && self.following.shown.borrow().has_well
            && self.context.themes.library.is_file(&self.wanted_theme())
    }

    pub(super) fn theme_wake(&self) -> Option<Duration> {
        let has_news = self.theme_trouble() != self.following.told;
        let look = || self.watches_theme().then_some(self.following.last_look + POLL);
        has_news.then_some(self.context.now).or_else(look)
    }

    /// A menu sets no alarm for this, and so rests: it looks whenever it is awake anyway.
    pub(super) fn follow_themes(&mut self) {
        let (watches, now) = (self.watches_theme(), self.context.now);
        let is_idle = self.in_menu() && self.context.front_end.page.is_none();
        let mut is_reloaded = false;
        if (watches || is_idle) && now >= self.following.last_look + POLL {
            self.following.last_look = now;
            let changed = self.themes().refresh(!watches);
            is_reloaded = changed.contains(&self.wanted_theme());
        }
        let trouble = self.theme_trouble();
        if trouble != self.following.told {
            let old = std::mem::replace(&mut self.following.told, trouble.clone());
            self.context.notices.retain(|(text, _)| Some(text) != old.as_ref());
            trouble.iter().for_each(|trouble| self.notify(trouble));
        }
        if is_reloaded && trouble.is_none() {
            self.notify("Reloaded the theme.");
        }
    }
}
