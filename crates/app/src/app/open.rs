//! The ways in that are not the menus: a command, a link or a dropped file.

use stackwell_records::{Damage, Link, Replay};

use super::App;
use crate::{
    Input, Launch,
    choice::Choice,
    input::bindings::Seat,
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
        let viewer = crate::viewer::Viewer::new(replay, damage, &mut self.context);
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
        let invitation =
            stackwell_net::Invitation::parse(link, &self.server()?).map_err(|it| it.to_string())?;
        self.visit(crate::Visit::new(invitation, stackwell_net::Role::Guest))
    }

    /// Opens a link that holds rules, a position or a replay, or that leads to a room. The error is a
    /// message for the player.
    pub fn open_link(&mut self, link: &str) -> Result<(), String> {
        if link.to_ascii_lowercase().contains("#join=") {
            return self.join(link);
        }
        let link = Link::read(link).map_err(|error| format!("Nothing was opened: {error}."))?;
        let transition = screens::share::open(link, &mut self.context)?;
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
        files.into_iter().for_each(|(name, bytes)| self.open_dropped(&name, Some(bytes)));
    }

    pub(super) fn open_dropped(&mut self, path: &str, bytes: Option<Vec<u8>>) {
        match bytes.as_deref().filter(|_| Input::is_replay(path)).map(Replay::read) {
            Some(Ok((replay, damage))) => {
                self.take(Input::FocusLost);
                self.watch(replay, damage);
            }
            Some(Err(error)) => self.notify(format!("{path}: {error}")),
            None => {
                let at_title = self.screens.len() == 1;
                let transition = screens::own_files::dropped(path, bytes, at_title, &mut self.context);
                self.apply(transition);
            }
        }
    }
}
