//! The ways in that are not the menus: a command, a link or a dropped file.

use stackwell_records::{Damage, Replay};

use super::App;
use crate::{
    Input, Launch,
    choice::Choice,
    input::bindings::Seat,
    library::open,
    screen::Transition,
    screens::{
        self,
        play::{Plan, reload},
    },
};

impl App {
    /// Starts a game at once, over the title screen. The error is a message for the player.
    pub fn play(&mut self, launch: Launch) -> Result<(), String> {
        let game = self.context.catalog.add(launch.game);
        let mut choice = Choice::new(game, launch.settings, Seat::Solo, &self.context);
        // Tidying would drop a mistake without a word, so the check comes first.
        choice.setup()?;
        choice.tidy();
        if launch.practice || launch.fumen.is_some() {
            let fumen = launch.fumen.as_deref();
            let practice = screens::practice::launch(&choice, launch.seed, fumen, &mut self.context)?;
            self.apply(practice);
            return Ok(());
        }
        let plan = move |choices: &[Choice]| {
            Ok(Plan { seed: launch.seed, ..choices[0].plan_against(launch.opponent.as_ref())? })
        };
        let transition = reload::open(vec![choice], plan, &mut self.context)?;
        self.apply(transition);
        Ok(())
    }

    /// Opens a replay over the title screen. `damage` is what was wrong with its file, if anything was.
    pub fn watch(&mut self, replay: Replay, damage: Option<Damage>) {
        let viewer = crate::viewer::Viewer::new(replay, damage, None, &mut self.context);
        self.apply(Transition::push(viewer));
    }

    /// Enters an online room, over the title screen. The error is a message for the player.
    pub fn visit(&mut self, visit: crate::Visit) -> Result<(), String> {
        let room = screens::online::RoomScreen::new(visit, None, &mut self.context)?;
        self.apply(Transition::push(room));
        Ok(())
    }

    /// Enters the room of a code or link, as a player.
    pub fn join(&mut self, link: &str) -> Result<(), String> {
        let room = open::room(link, &mut self.context)?;
        self.apply(room);
        Ok(())
    }

    /// Opens a link that holds rules, a position or a replay, or that leads to a room. The error is a
    /// message for the player.
    pub fn open_link(&mut self, link: &str) -> Result<(), String> {
        let transition = open::link(link, &mut self.context)?;
        self.apply(transition);
        Ok(())
    }

    /// The server that the player has named in the Online menu, or else the platform's.
    pub fn server(&self) -> Result<stackwell_net::Server, String> {
        screens::online::server(&self.context)
    }

    /// Opens files that were chosen or dropped together, each with its name: replays, positions, rule files
    /// with those that they extend, or a backup.
    pub fn open_files(&mut self, files: Vec<(String, Vec<u8>)>) {
        let (rules, others): (Vec<_>, Vec<_>) = files.into_iter().partition(|(name, _)| open::is_rules(name));
        for (name, bytes) in &rules {
            self.context.catalog.shelf.hand(name, bytes.clone());
        }
        // Of a chain of rule files, the one that extends the most is the game that is meant.
        let depth = |name: &&String| {
            self.context.catalog.open(name, None).0.as_ref().map_or(0, |it| it.paths().len())
        };
        if let Some(name) = rules.iter().map(|(name, _)| name).max_by_key(depth) {
            self.open_dropped(name, None);
        }
        others.into_iter().for_each(|(name, bytes)| self.open_dropped(&name, Some(bytes)));
    }

    pub(super) fn open_dropped(&mut self, path: &str, bytes: Option<Vec<u8>>) {
        let is_wanted = std::mem::take(&mut self.is_choosing_files) || self.screens.len() == 1;
        if open::is_rules(path) && !is_wanted {
            // Rules that are dropped in the middle of something wait in the list.
            let chosen = screens::own_files::choose(path, bytes, &mut self.context);
            self.context.catalog.refresh();
            return self.notify(
                chosen.map_or_else(|why| why, |name| format!("{name} is now in the list of games.")),
            );
        }
        let opened = open::file(path, bytes, &mut self.context);
        if opened.is_ok() {
            self.take(Input::FocusLost);
        }
        let transition = self.context.or_notify(opened);
        self.apply(transition);
    }
}
