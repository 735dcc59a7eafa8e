//! The theme of a screen, as the player's settings have it.

use std::{cell::RefCell, rc::Rc, sync::Arc};

use stackwell_records::{DisplaySettings, Store};
use stackwell_scene::{Theme, theme::Setting};
use stackwell_theme::Library;

pub(crate) struct Themes {
    pub(crate) library: Library,
    /// The last theme that had its piece colours taken out, before and after.
    plainer: RefCell<Option<[Arc<Theme>; 2]>>,
}

impl Themes {
    pub(crate) fn new(store: Rc<dyn Store>) -> Self {
        Self { library: Library::new(store), plainer: RefCell::default() }
    }

    /// The theme of a game, or with no `setting` of the menus.
    pub(crate) fn of(&self, setting: Option<&Setting>, display: &DisplaySettings) -> Arc<Theme> {
        self.fitted(self.library.theme(display.theme.as_deref(), setting), display)
    }

    /// `theme`, without its own piece colours if the player needs the colour-blind ones.
    fn fitted(&self, theme: Arc<Theme>, display: &DisplaySettings) -> Arc<Theme> {
        if !display.colour_blind || theme.blocks.colours.is_none() {
            return theme;
        }
        let mut kept = self.plainer.borrow_mut();
        kept.take_if(|[before, _]| !Arc::ptr_eq(before, &theme));
        let [_, after] = kept.get_or_insert_with(|| {
            let mut plainer = Theme::clone(&theme);
            plainer.blocks.colours = None;
            [theme, Arc::new(plainer)]
        });
        after.clone()
    }
}
