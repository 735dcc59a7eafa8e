//! Binding keys and gamepad buttons.

use stackwell_play::{ACTIONS, ALL_GAMES, Action, Binding, Bindings, Seat, family_key, is_cursor_family};
use stackwell_records::Settings;
use stackwell_scene::{Card, Dialog, Element, Hint, Item, Nav, Row, Scene, Tone, Value};

use crate::ui::{Change, Context, Event, Page, Rows, Transition, prompt::Question};

pub(crate) fn open(families: Vec<String>) -> Transition {
    Controls::new(families, Seat::Solo).open("Controls")
}

/// Opens the controls that `seat` plays `family` by, so that a change is felt in the game that is paused.
pub(crate) fn open_for(families: Vec<String>, family: &str, seat: Seat, context: &Context) -> Transition {
    let mut page = Controls::new(families, seat);
    if has_own(&context.settings, family, seat) || is_cursor_family(family) {
        let listed = page.families.iter().position(|it| family_key(it) == family_key(family));
        page.family = listed.unwrap_or(page.families.len());
        page.families.extend(listed.is_none().then(|| family.into()));
    }
    page.open("Controls")
}

fn has_own(settings: &Settings, family: &str, seat: Seat) -> bool {
    settings.controls.get(&family_key(family)).is_some_and(|seats| seats.contains_key(seat.name()))
}

struct Controls {
    families: Vec<String>,
    family: usize,
    seat: Seat,
    /// The action that the next press will be bound to.
    listening: Option<Action>,
}

enum Id {
    Seat,
    Family,
    Action(Action),
    Reset,
    FourWay,
    Swap,
}

impl Controls {
    fn new(mut families: Vec<String>, seat: Seat) -> Self {
        families.insert(0, ALL_GAMES.into());
        Self { families, family: 0, seat, listening: None }
    }

    fn family(&self) -> &str {
        &self.families[self.family]
    }

    fn bindings(&self, settings: &Settings) -> Bindings {
        Bindings::load(settings, self.family(), self.seat).among(people(settings))
    }

    fn bind(&self, binding: Binding, action: Action, context: &mut Context) {
        let mut bindings = self.bindings(&context.settings);
        let mut former =
            bindings.bind(binding, action).filter(|&former| former != action).map(|it| (self.seat, it));
        bindings.store(&mut context.settings, self.family());
        for rival in self.seat.rivals().filter(|_| matches!(binding, Binding::Key(_))) {
            let mut theirs = Bindings::load(&context.settings, self.family(), rival);
            // Either player may pause with a key that both have.
            if let Some(taken) =
                theirs.unbind(binding).filter(|&taken| (taken, action) != (Action::Pause, Action::Pause))
            {
                theirs.store(&mut context.settings, self.family());
                former = Some((rival, taken));
            }
        }
        if let Some((seat, action)) = former {
            let name = binding.label(&context.settings);
            context.notify(format!(
                "{name} was taken from {} ({}).",
                action.label(self.family()),
                seat.label()
            ));
        }
    }

    fn ask_to_reset(&self, context: &mut Context) -> Transition {
        if !has_own(&context.settings, self.family(), self.seat) {
            context.notify("These controls have not been changed.");
            return Transition::Stay;
        }
        let (family, seat) = (family_key(self.family()), self.seat);
        let games = if self.family == 0 { "all" } else { self.family() };
        let loss =
            format!("The keys and buttons that you set for {games} games ({}) are forgotten.", seat.label());
        let reset = move |context: &mut Context| {
            let controls = &mut context.settings.controls;
            controls.get_mut(&family).and_then(|seats| seats.remove(seat.name()));
            controls.retain(|_, seats| !seats.is_empty());
            Ok(Transition::Stay)
        };
        Question::new("Reset these controls?", &[&loss]).refusal("Keep them").answer("Reset", reset).open()
    }

    /// What the choice of games means, with those that a change for all games would not reach.
    fn family_help(&self, settings: &Settings) -> String {
        let others = self.families[1..].iter().filter(|family| has_own(settings, family, self.seat));
        match others.cloned().collect::<Vec<_>>().join(", ") {
            own if self.family == 0 && !own.is_empty() => {
                format!("All but these, which have their own: {own}.")
            }
            _ => "A family uses the controls of All games, until you change one of them for that family."
                .into(),
        }
    }

    /// The devices, and what is held on them now.
    fn devices(&self, context: &Context) -> Card {
        let mut items = vec![Item::text("Keyboard")];
        for (slot, name) in context.devices.pads() {
            items.push(Item::text(format!(
                "{name} ({})",
                Seat::of_pad(slot, context.settings.gamepads.swap, people(&context.settings)).label()
            )));
        }
        if items.len() == 1 {
            items.push(Item::Text("No gamepad. Plug one in at any time.".into(), Tone::Quiet));
        }
        let bindings = self.bindings(&context.settings);
        let held = context.devices.held().iter().map(|&control| {
            let label = bindings.action(control).map_or("Nothing", |action| action.label(self.family()));
            let keys = vec![Binding::from(control).label(&context.settings)];
            Item::Keys(Hint { keys, label: label.into(), nav: None })
        });
        items.extend(held);
        if !context.devices.key_releases {
            let limits = "This terminal reports no key releases, so a held key repeats at the system's rate, \
                and nothing can be held for the next piece. The window has no such limits, nor has a terminal \
                with the kitty keyboard protocol.";
            items.push(Item::Text(limits.into(), Tone::Warning));
        } else if context.devices.held().is_empty() {
            items.push(Item::Text("Hold a key or button to see what it does.".into(), Tone::Quiet));
        }
        Card::new("Devices", items)
    }
}

fn action_help(action: Action, family: &str) -> &'static str {
    match action {
        Action::Pause => "Esc always pauses too, and the menus always keep their own keys.",
        Action::Restart => "Begins the game again at once.",
        Action::Undo => "In practice, takes back the last move.",
        Action::Rewind => "In practice, runs the game backwards while it is held.",
        Action::Slower | Action::Faster => "In practice, changes the speed of slow motion.",
        Action::Edit => "In practice, opens the board editor on the position in play.",
        Action::Hint => "In practice, shows the bot's choice. In a challenge, plays the solution.",
        _ if is_cursor_family(family) => "Add as many keys and buttons as you like.",
        Action::Left | Action::Right => {
            "Hold it to keep moving. How soon and how fast (DAS, ARR) is under Handling."
        }
        Action::Down => "The piece falls faster while it is held. How fast (SDF) is under Handling.",
        Action::Up => "Drops the piece all the way. In some games it does not lock: a firm or sonic drop.",
        Action::Anticlockwise => {
            "Rotates anticlockwise. In some games, hold it to enter already turned (IRS)."
        }
        Action::Clockwise => "Rotates clockwise. In some games, hold it to enter already turned (IRS).",
        Action::Half => "Rotates by 180 degrees, in games that allow it.",
        Action::Hold => "Keeps the piece for later. In some games, it works before the piece enters (IHS).",
        Action::Flip => "Mirrors the piece, in games that allow it.",
        Action::Anticlockwise2 | Action::Clockwise2 => {
            "A separate button, as on an arcade machine. It turns even while the first is held."
        }
        Action::HideNext => "Hides or shows the next pieces.",
    }
}

/// The seats of versus that are in use: two, or as many people as it is set up for.
fn people(settings: &Settings) -> usize {
    settings.versus.people().count().max(2)
}

impl Page for Controls {
    type Id = Id;

    fn rows(&self, rows: &mut Rows<Id>, context: &Context) {
        let settings = &context.settings;
        let seat = Row::new("Player", Value::Choice(self.seat.label().into()));
        rows.add(
            Id::Seat,
            seat.help("Solo games have one set of controls, and each side of versus has another."),
        );
        let family = if self.family == 0 { "All games" } else { self.family() };
        let help = self.family_help(settings);
        rows.add(Id::Family, Row::new("Games", Value::Choice(family.into())).help(help));
        rows.heading("Actions");
        let bindings = self.bindings(settings);
        for info in ACTIONS
            .iter()
            .filter(|info| info.action.serves(self.seat) && info.action.serves_family(self.family()))
        {
            let names: Vec<_> = bindings.of(info.action).map(|binding| binding.label(settings)).collect();
            let names = if names.is_empty() { "none".into() } else { names.join(" · ") };
            let help = action_help(info.action, self.family());
            rows.add(
                Id::Action(info.action),
                Row::new(info.action.label(self.family()), Value::Action(names)).help(help),
            );
        }
        let help =
            ["Go back to the controls that the game came with.", "Go back to the controls of all games."];
        rows.action(Id::Reset, "Reset these controls", help[self.family.min(1)]);
        rows.heading("Gamepads");
        let help = "Ignore diagonals, so that rocking the d-pad cannot brush Up and drop the piece.";
        rows.add(Id::FourWay, Row::new("4-way d-pad", Value::Switch(settings.gamepads.four_way)).help(help));
        let help = "In versus, give the first gamepad to player 2.";
        rows.add(Id::Swap, Row::new("Swap gamepads", Value::Switch(settings.gamepads.swap)).help(help));
    }

    fn change(&mut self, id: Id, change: Change, context: &mut Context) -> Result<Transition, String> {
        let settings = &mut context.settings;
        match (id, change) {
            (Id::Seat, _) => {
                let place = change.cycle(self.seat as usize, 1 + people(settings));
                self.seat = place.checked_sub(1).map_or(Seat::Solo, |nth| Seat::VERSUS[nth]);
            }
            (Id::Family, _) => self.family = change.cycle(self.family, self.families.len()),
            (Id::Action(action), Change::Activate) => self.listening = Some(action),
            (Id::Action(action), Change::Erase) => {
                let mut bindings = self.bindings(settings);
                // Only the device in hand is cleared, so that a keyboard player does not lose the pad's buttons.
                let in_hand =
                    |binding: &Binding| matches!(binding, Binding::Pad(_)) == context.devices.on_pad;
                for binding in bindings.of(action).filter(in_hand).collect::<Vec<_>>() {
                    bindings.unbind(binding);
                }
                bindings.store(settings, self.family());
            }
            (Id::Reset, Change::Activate) => return Ok(self.ask_to_reset(context)),
            (Id::FourWay, _) => settings.gamepads.four_way = change.switch(settings.gamepads.four_way),
            (Id::Swap, _) => settings.gamepads.swap = change.switch(settings.gamepads.swap),
            _ => {}
        }
        Ok(Transition::Stay)
    }

    fn decorate(&self, scene: &mut Scene, selected: Option<Id>, context: &Context) {
        scene.body.push(Element::Card(self.devices(context)));
        if let Some(action) = self.listening {
            let card =
                Card::new(action.label(self.family()), vec![Item::text("Press a key or a gamepad button.")]);
            scene.dialog = Some(Dialog { card, ..Dialog::default() });
            scene.hints =
                vec![Hint { keys: vec!["Esc".into()], label: "Cancel".into(), nav: Some(Nav::Back) }];
        } else if let Some(Id::Action(_)) = selected {
            scene.hints.splice(..1, [context.hint(Nav::Confirm, "Add"), context.hint(Nav::Erase, "Clear")]);
        }
    }

    fn intercept(&mut self, event: Event, context: &mut Context) -> Option<Transition> {
        let action = self.listening?;
        match event {
            _ if event.is_escape() => self.listening = None,
            Event::Press(control) => {
                self.listening = None;
                self.bind(control.into(), action, context);
            }
            _ => {}
        }
        Some(Transition::Stay)
    }
}
