//! The pages of a few choices that stand behind one of the title's.

use stackwell_scene::Row;

use crate::ui::{Context, Page, Route, Rows, Transition, signs};

#[derive(Clone, Copy)]
pub(super) enum Hub {
    Versus,
    Records,
}

impl Hub {
    pub(super) fn screen(self) -> Transition {
        self.open(match self {
            Self::Versus => "Versus",
            Self::Records => "Records",
        })
    }

    fn choices(self) -> Vec<(Route, Row)> {
        match self {
            Self::Versus => vec![
                (Route::Versus, signs::LOCAL.row("Local match", "The CPU, or friends right here")),
                (Route::Online, signs::ONLINE.row("Online", "Up to seven friends, by a link")),
            ],
            Self::Records => vec![
                (Route::Profile, signs::PROFILE.row("Profile", "Your stars, bests and totals")),
                (Route::Scores, signs::SCORES.row("Scores", "Your leaderboards and progress")),
                (Route::Replays, signs::REPLAYS.row("Replays", "Watch a game, or take it over")),
                (Route::Open, signs::OPEN.row("Open", "A link, a replay or a backup")),
            ],
        }
    }
}

impl Page for Hub {
    type Id = Route;

    fn rows(&self, rows: &mut Rows<Route>, _: &Context) {
        self.choices().into_iter().for_each(|(route, row)| rows.add(route, row));
    }

    fn activate(&mut self, route: Route, _: &mut Context) -> Result<Transition, String> {
        Ok(route.into())
    }
}
