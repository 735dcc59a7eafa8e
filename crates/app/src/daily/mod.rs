//! The daily game: what it is, how it has gone, and the way to play it.

use stackwell_engine::{Handling, PlayerId};
use stackwell_play::{Plan, Seat};
use stackwell_records::{Archive, BoardKey, Daily, GameSettings, Score};
use stackwell_scene::{Element, Item, Row, Scene, Tone, Value};

use crate::services::{Catalog, Choice, Selection};
use crate::ui::{Change, Context, Page, Route, Rows, Transition, figures::measure, games};

/// How many days back the menu goes.
const PAST_DAYS: u32 = 365;

/// Opens on `day`, or else on today.
pub(crate) fn open(
    day: Option<Daily>,
    archive: &Archive,
    catalog: &Catalog,
    context: &Context,
) -> Transition {
    let day = day.unwrap_or_else(|| Daily::at(context.date()));
    let (archive, catalog) = (archive.clone(), catalog.clone());
    DailyPage { archive, catalog, day, plan: Err(String::new()), scores: Vec::new() }.open("Daily game")
}

struct DailyPage {
    archive: Archive,
    catalog: Catalog,
    day: Daily,
    /// The error is for the player.
    plan: Result<Plan, String>,
    /// The day's games, best first, each with what it is ranked by.
    scores: Vec<(Score, String)>,
}

enum Id {
    Play,
    Race,
    Share,
    Day,
}

impl DailyPage {
    fn plan(&self, context: &Context) -> Result<Plan, String> {
        let (preset, mode, level) = self.day.game();
        let mut settings = GameSettings::default();
        settings.mode = mode.map(Into::into);
        settings.level = level;
        let game = self.catalog.find_or_default(Some(preset));
        let mut choice = Choice::new(game, settings, Seat::Solo, &context.settings);
        // Everybody plays the same game, so handling counts only where the rules leave it free.
        if choice.setup()?.is_modified() {
            choice.handling = Handling::default();
        }
        let mut plan = Selection::solo(choice, Some(self.day.seed())).plan()?;
        plan.about.marks.daily = true;
        Ok(plan)
    }

    fn read_scores(&self) -> Option<Vec<(Score, String)>> {
        let first = self.plan.as_ref().ok()?.recorder(|| 0, 0, "").replay();
        let board = self.archive.leaderboard(BoardKey::of_replay(&first)).ok()?;
        let ranking = board.info.ranking;
        let own = board.ranked().filter(|score| score.daily == Some(self.day.seed()));
        let words =
            |score: &Score| if score.counts(ranking) { measure(score, ranking) } else { "Unfinished".into() };
        Some(own.map(|score| (score.clone(), words(score))).collect())
    }

    fn best(&self) -> Option<&String> {
        let name = self.scores.first().map(|(score, _)| &score.replay);
        name.filter(|name| self.archive.has_replay(name))
    }
}

impl Page for DailyPage {
    type Id = Id;

    fn rows(&self, rows: &mut Rows<Id>, context: &Context) {
        rows.action(Id::Play, "Play", "Everyone has these rules and these pieces on this date.");
        let today = Daily::at(context.date());
        let day = if self.day == today { format!("Today, {today}") } else { self.day.to_string() };
        rows.add(Id::Day, Row::new("Day", Value::Choice(day)).help("Go back for a day that you missed."));
        if self.best().is_some() {
            rows.action(Id::Race, "Race your best", "Your best game of this day plays beside you.");
            rows.action(Id::Share, "Share your best", "Copies a link, which a friend can watch or race.");
        }
    }

    fn change(&mut self, id: Id, change: Change, context: &mut Context) -> Result<Transition, String> {
        let best = self.best().cloned().unwrap_or_default();
        Ok(match id {
            Id::Day => {
                let today = Daily::at(context.date());
                let back = (0..PAST_DAYS).find(|&days| today.before(days) <= self.day).unwrap_or(PAST_DAYS);
                let step = if let Change::Step(step) = change { -step } else { 1 };
                self.day = today.before(Change::Step(step).number(back.into(), 0, PAST_DAYS.into()) as u32);
                self.store_changed(context);
                Transition::Stay
            }
            _ if change != Change::Activate => Transition::Stay,
            Id::Play => Route::Begin(self.plan.clone()?).into(),
            Id::Race => Route::RaceSaved(best).into(),
            Id::Share => Route::ShareSaved(best).into(),
        })
    }

    fn decorate(&self, scene: &mut Scene, _: Option<Id>, context: &Context) {
        let plan = self.plan.as_ref().map_err(String::as_str);
        let title = plan.map_or(String::new(), |plan| plan.titles[PlayerId::FIRST].clone());
        let rules = plan.map(|plan| plan.start.setup(PlayerId::FIRST).rules());
        let mut card = games::summary(&title, rules, context);
        let standing = match self.scores.first() {
            Some((_, best)) => vec![Item::figure("Your best", best), Item::pair("Games", self.scores.len())],
            None => vec![Item::Text("Not played yet".into(), Tone::Quiet)],
        };
        let level = self.day.game().2.map(|level| Item::pair("Level", level));
        card.items.splice(..0, standing.into_iter().chain(level));
        scene.body.push(Element::Card(card));
    }

    fn store_changed(&mut self, context: &mut Context) {
        self.plan = self.plan(context);
        self.scores = self.read_scores().unwrap_or_default();
    }
}
