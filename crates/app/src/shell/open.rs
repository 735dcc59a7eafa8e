//! The ways in that are not the menus: a command, a link or a dropped file.

use stackwell_net::Pass;
use stackwell_play::Seat;
use stackwell_records::{Daily, Damage, Replay};
use stackwell_rules::Mode;
use stackwell_scene::Input;

use super::App;
use crate::files::open::{Opener, is_rules};
use crate::practice;
use crate::services::{Choice, Launch, Selection, Visit};
use crate::ui::{Route, Transition};

impl App {
    /// Starts a game at once, over the title screen. The error is a message for the player.
    pub fn play(&mut self, launch: Launch) -> Result<(), String> {
        let game = self.catalog.add(launch.game);
        let mut choice = Choice::new(game, launch.settings, Seat::Solo, &self.context.settings);
        choice.set = launch.set;
        if let Some(mode) = launch.mode {
            self.catalog.modes.add_guest(&mode);
            choice.set_mode(mode);
        }
        // Tidying would drop a mistake without a word, so the check comes first.
        choice.setup()?;
        choice.tidy();
        if launch.practice || launch.fumen.is_some() {
            let fumen = launch.fumen.as_deref();
            let practice = practice::launch(&choice, launch.seed, fumen, &self.archive, &mut self.context)?;
            return self.go(practice);
        }
        let selection = Selection::of(
            choice,
            launch.against,
            launch.seed,
            launch.lineup,
            &self.catalog,
            &self.context.settings,
        );
        self.go(Route::Play(selection).into())
    }

    /// Opens a replay over the title screen. `damage` is what was wrong with its file, if anything was.
    pub fn watch(&mut self, replay: Replay, damage: Option<Damage>) {
        self.apply(Route::Watch(replay, damage).into());
    }

    /// Starts a game beside a replay, on the same pieces. The error is a message for the player.
    pub fn race(&mut self, replay: Replay) -> Result<(), String> {
        self.go(Route::Race(replay).into())
    }

    /// Opens the daily game of this day, or else of today, over the title screen.
    pub fn daily(&mut self, day: Option<Daily>) {
        self.apply(Route::Daily(day).into());
    }

    /// Enters an online room, over the title screen. The error is a message for the player.
    pub fn visit(&mut self, visit: Visit) -> Result<(), String> {
        self.intrude(Route::Room(visit).into())
    }

    /// What [`Visit::again`] needs to return to the room that the player is in, if they are in one.
    pub fn pass(&self) -> Option<Pass> {
        self.screens.last()?.pass()
    }

    /// As [`App::quit`], but a room keeps the player's seat for a while, in case this is a reload.
    pub fn unload(&mut self) {
        self.context.front_end.is_unloading = true;
        self.quit();
    }

    /// Opens a link that holds rules, a position or a replay, or that leads to a room. The error is a
    /// message for the player.
    pub fn open_link(&mut self, link: &str) -> Result<(), String> {
        let route = self.opener().link(link, &mut self.context)?;
        self.intrude(route.into())
    }

    /// The server that the player has named in the Online menu, or else the platform's.
    pub fn server(&self) -> Result<stackwell_net::Server, String> {
        self.network.server_of(&self.context.settings)
    }

    /// Opens files that were chosen or dropped together, each with its name: replays, positions, rule files
    /// with those that they extend, modes, a theme with its picture and songs, or a backup.
    pub fn open_files(&mut self, files: Vec<(String, Vec<u8>)>) {
        let is_for_themes =
            |(name, bytes): &(String, Vec<u8>)| self.opener().is_for_themes(name, Some(bytes));
        let has_theme = files.iter().any(is_for_themes);
        let (theme, files): (Vec<_>, Vec<_>) = files
            .into_iter()
            .partition(|it| has_theme && (is_for_themes(it) || stackwell_theme::is_media(&it.0)));
        if has_theme {
            self.is_choosing_files &= !files.is_empty();
            let kept = crate::files::themes::keep(&theme, &mut self.context);
            self.context.or_notify(kept);
            self.keep_changes();
        }
        let (rules, mut others): (Vec<_>, Vec<_>) = files.into_iter().partition(|(name, _)| is_rules(name));
        let (modes, rules): (Vec<_>, Vec<_>) =
            rules.into_iter().partition(|(name, it)| Mode::is_file(name, it));
        others.extend(modes);
        rules.iter().for_each(|(name, bytes)| self.catalog.shelf.hand(name, bytes.clone()));
        // Of a chain of rule files, the one that extends the most is the game that is meant.
        let depth = |name: &&String| self.catalog.open(name, None).0.map_or(0, |game| game.paths().len());
        if let Some(name) = rules.iter().map(|(name, _)| name).max_by_key(depth) {
            self.open_dropped(name, None);
        }
        others.into_iter().for_each(|(name, bytes)| self.open_dropped(&name, Some(bytes)));
    }

    pub(super) fn open_dropped(&mut self, path: &str, bytes: Option<Vec<u8>>) {
        let is_wanted = std::mem::take(&mut self.is_choosing_files) || self.screens.len() == 1;
        let is_mode = self.opener().mode_file(path, bytes.as_deref()).is_some();
        let is_theme = self.opener().is_for_themes(path, bytes.as_deref());
        match self.opener().file(path, bytes, &mut self.context) {
            Ok(_) if is_theme => self.keep_changes(),
            // A mode or rules that are dropped in the middle of something wait in their list.
            Ok(_) if is_mode && !is_wanted => {}
            Ok(_) if is_rules(path) && !is_wanted => {
                let choice = Choice::last(Seat::Solo, &self.catalog, &self.context.settings);
                self.notify(format!("{} is now in the list of games.", choice.spec().name));
            }
            Ok(transition) => {
                self.take(Input::FocusLost);
                let opened = self.intrude(transition);
                self.context.or_notify(opened);
            }
            Err(error) => self.notify(error),
        }
    }

    /// Opens a screen that the top one did not ask for.
    fn intrude(&mut self, next: Transition) -> Result<(), String> {
        let next = match self.screens.last_mut() {
            Some(top) => top.make_way(next, &mut self.context),
            None => next,
        };
        self.go(next)
    }

    fn opener(&self) -> Opener {
        Opener::new(&self.archive, &self.catalog, &self.network)
    }
}
