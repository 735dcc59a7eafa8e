//! A scene as lines of text, for a screen reader.

use super::{Card, Element, Heading, Item, MenuKind, Row, Scene, Value};

impl Scene {
    /// What the screen, or the box over it, is called.
    pub fn name(&self) -> &str {
        match (&self.dialog, &self.heading) {
            (Some(dialog), _) => &dialog.card.title,
            (None, Heading::Title(title)) => title,
            (None, Heading::Logo) => "Stackwell",
            (None, Heading::None) => self.wells().next().map_or("", |well| &well.title),
        }
    }

    /// What the box over the screen says. Its menu answers this, so it is read first.
    pub fn message(&self) -> Vec<String> {
        let items = self.dialog.iter().flat_map(|dialog| &dialog.card.items);
        items.map(item).filter(|line| !line.is_empty()).collect()
    }

    /// All that can be read, other than the name, the message, the menu and the notices.
    pub fn details(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for well in self.wells() {
            lines.push(well.title.clone());
            lines.extend(well.field.banner.iter().map(|banner| banner.text.clone()));
            lines.extend(well.field.message.iter().map(|message| message.text.clone()));
            lines.extend(well.left.iter().chain(&well.right).flat_map(card));
            lines.extend(well.field.columns());
        }
        lines.extend(self.crowd().iter().map(|small| small.words()));
        lines.extend(self.cards().flat_map(card));
        lines.extend(self.hints.iter().map(|hint| item(&Item::Keys(hint.clone()))));
        lines.retain(|line| !line.is_empty());
        lines
    }

    /// What to say whenever it changes, apart from the selected row of a menu: where the player is, the
    /// shelf of a gallery, the selected row of a table, the words over a well, and the notices.
    pub fn news(&self) -> Vec<String> {
        let selected = self.cards().flat_map(|card| &card.items).filter_map(|item| match item {
            Item::Table(table) => Some(table.rows.get(table.selected?)?.0.join(", ")),
            _ => None,
        });
        let shelf = self.menu().filter(|menu| menu.kind() == MenuKind::Gallery).and_then(|menu| {
            menu.rows.iter().take(menu.selected).rfind(|row| row.value == Value::Heading).map(Row::words)
        });
        let banners = self.wells().filter_map(|well| Some(well.field.banner.as_ref()?.text.clone()));
        let messages = self.wells().filter_map(|well| Some(well.field.message.as_ref()?.text.clone()));
        let lines =
            [self.name().into()].into_iter().chain(shelf).chain(selected).chain(banners).chain(messages);
        let lines = lines.chain(self.wells().filter(|well| !well.rival).flat_map(|well| well.field.news()));
        lines.chain(self.notices.iter().cloned()).filter(|line| !line.is_empty()).collect()
    }

    fn cards(&self) -> impl Iterator<Item = &Card> {
        self.body.iter().filter_map(Element::card)
    }
}

impl Value {
    /// The value as it is read out.
    pub fn words(&self) -> &str {
        match self {
            Self::Action(text) | Self::Choice(text) | Self::Text(text) | Self::Number { text, .. } => text,
            Self::Switch(true) => "On",
            Self::Switch(false) => "Off",
            Self::Heading => "",
        }
    }
}

impl Row {
    /// The label, and the value if there is one. A heading is never selected, so its help is read with it.
    pub fn words(&self) -> String {
        labelled(&self.label, if self.value == Value::Heading { &self.help } else { self.value.words() })
    }
}

fn labelled(label: &str, value: &str) -> String {
    if value.is_empty() { label.into() } else { format!("{label}: {value}") }
}

fn card(card: &Card) -> impl Iterator<Item = String> {
    [card.title.clone()].into_iter().chain(card.items.iter().map(item))
}

fn item(item: &Item) -> String {
    match item {
        Item::Text(text, _) => text.clone(),
        Item::Figure { label, value, .. } | Item::Pair(label, value) => labelled(label, value),
        Item::Headline { word, figures } => figures
            .iter()
            .fold(word.clone(), |line, (label, value)| line + " " + &labelled(label, value) + "."),
        Item::Hearts { won, of } => format!("Wins: {won} of {of}"),
        Item::Piece { shape, .. } => shape.words(),
        Item::Keys(hint) => labelled(&hint.label, &hint.keys.join(" ")),
        Item::Table(table) => {
            let rows = table.titles().into_iter().chain(table.rows.iter().map(|(cells, _)| cells.clone()));
            rows.map(|cells| cells.join("\t")).collect::<Vec<_>>().join("\n")
        }
        _ => String::new(),
    }
}
