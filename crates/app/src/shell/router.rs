//! The one place that knows every screen, and hands each the services that it needs.

use stackwell_play::Seat;
use stackwell_records::Link;

use super::App;
use crate::services::Choice;
use crate::ui::{Route, Transition};
use crate::{daily, editor, files, game, journey, online, practice, replays, scores, settings, solo, versus};

impl App {
    /// The way to the screen of a route. The error is for the player.
    pub(super) fn follow(&mut self, route: Route) -> Result<Transition, String> {
        self.save_settings();
        if let Route::Restored(_) = route {
            self.load_settings();
        }
        let Self { context, store, archive, catalog, network, .. } = self;
        let saved = |name: &str| archive.replay(name).map_err(|error| error.to_string());
        Ok(match route {
            Route::ChooseGame => solo::games::open(Seat::Solo, true, catalog, context),
            Route::ChangeGame(seat) => solo::games::open(seat, false, catalog, context),
            Route::SetUp(choice, seed) => solo::open(choice, seed, archive, catalog),
            Route::Versus => versus::open(catalog, context),
            Route::Play(selection) if let Some(challenge) = journey::own(&selection, archive, context) => {
                challenge?
            }
            Route::Play(selection) => game::open(selection, archive, catalog, context)?,
            Route::Begin(plan) => game::begin(plan, archive, context),
            Route::Daily(day) => daily::open(day, archive, catalog, context),
            Route::Race(replay) => game::race(replay, archive, context)?,
            Route::RaceSaved(name) => game::race(saved(&name)?.0, archive, context)?,
            Route::TakeOver(recorder) if recorder.game().is_solo() => {
                practice::take_over(recorder, archive, context)
            }
            Route::TakeOver(recorder) => game::take_over(recorder, archive, context),
            Route::Resume(recorder, journal)
                if recorder.game().is_solo() && recorder.about().marks.assisted =>
            {
                practice::resume(&recorder, journal, archive, context)
            }
            Route::Resume(recorder, journal) => game::resume(&recorder, journal, archive, context),
            Route::Journey => journey::open(archive),
            Route::Profile => scores::profile::open(archive),
            Route::Practice => practice::open(archive, catalog, context),
            Route::Drill(position) => practice::drill(&position, archive, context),
            Route::Online => online::open(archive, catalog, network, context),
            Route::Room(visit) => online::enter(visit, archive, catalog, network, context)?,
            Route::Scores => scores::open(archive),
            Route::Leaderboard(key, replay) => {
                scores::board::open(archive.board_info(key), &replay, archive, context)?
            }
            Route::Statistics(replay, best) => scores::statistics::open(&replay, best, archive, context),
            Route::SavedStatistics(name, best) => {
                scores::statistics::open_saved(&name, best, archive, context)?
            }
            Route::Replays => replays::open(archive, context),
            Route::Watch(replay, damage) => replays::viewer::open(replay, damage, None, archive, context),
            Route::WatchSaved(name) => {
                let (replay, damage) = saved(&name)?;
                replays::viewer::open(replay, damage, Some(name), archive, context)
            }
            Route::SavedGame(name, board) => replays::details::open(name, None, board, archive),
            Route::Editor => editor::open(catalog, store),
            Route::Controls => settings::controls::open(catalog.families()),
            Route::ControlsInPlay(family, seat) => {
                settings::controls::open_for(catalog.families(), &family, seat, context)
            }
            Route::Settings => {
                let last = Choice::last(Seat::Solo, catalog, &context.settings);
                settings::open(last.rules().unwrap_or_else(|_| last.game.rules().clone()), None)
            }
            Route::SettingsInPlay(rules, seat) => settings::open(rules, Some(seat)),
            Route::Handling(choice, seat) => settings::handling::open(&choice, seat, context)?,
            Route::HandlingOfRules(rules, seat) => settings::handling::open_for(&rules, seat, context),
            Route::Panels => settings::panels::open(),
            Route::RuleFiles => files::rules::list(catalog),
            Route::ChooseFiles if context.front_end.folder.is_none() => files::open::upload(context),
            Route::Open | Route::ChooseFiles => {
                files::open::Opener::new(archive, catalog, network).screen(context)
            }
            Route::SaveFile(name, bytes) => files::save::open(name, bytes, catalog.shelf.clone(), context),
            Route::ShareLink(link) => files::share::copy(link, network, &**store, context),
            Route::ShareSaved(name) => Route::ShareLink(Link::Replay(saved(&name)?.0.into())).into(),
            Route::ShareFile(link) => files::share::as_file(&link).into(),
            Route::Backup => files::backup::make(archive)?,
            Route::Restored(restored) => files::backup::report(&restored),
        })
    }
}
