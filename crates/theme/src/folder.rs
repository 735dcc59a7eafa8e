//! A theme file in its folder, which is followed as it is saved.

use std::{
    cell::{OnceCell, RefCell},
    rc::Rc,
    sync::Arc,
};

use stackwell_records::{RuleFolder, Store};
use stackwell_scene::{Theme, theme::Image};

use crate::{
    mistake::Mistake,
    picture,
    song::check_song,
    source::{Source, id_of},
};

/// The size of the largest picture or song.
pub const MAX_MEDIA_BYTES: usize = 16 << 20;
/// How the names of pictures end, and then those of songs.
pub const MEDIA: [&str; 7] = ["png", "jpg", "jpeg", "mp3", "ogg", "wav", "txt"];

pub(crate) const MISSING: &str = "there is no such file";

/// Where theme files are, with the pictures and songs that they name.
#[derive(Clone)]
pub struct Folder {
    pub(crate) store: Rc<dyn Store>,
    /// What comes before a file's name, in the store.
    prefix: String,
}

/// The files that were read, each with its [`Store::stamp`].
type Stamps = Vec<(String, Option<u64>)>;

impl Folder {
    /// The player's `themes` folder.
    pub fn of_player(store: Rc<dyn Store>) -> Self {
        Self { store, prefix: format!("{}/", RuleFolder::THEMES) }
    }

    /// The top of `store`.
    pub fn whole(store: Rc<dyn Store>) -> Self {
        Self { store, prefix: String::new() }
    }

    /// The folder of a file on this machine, and the file's name in it.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn holding(path: &std::path::Path) -> (Self, String) {
        let store = stackwell_records::FolderStore::new(path.parent().unwrap_or(path));
        (Self::whole(Rc::new(store)), path.file_name().unwrap_or_default().to_string_lossy().into())
    }

    /// Reads one theme with its picture and songs, and refuses it for any mistake.
    pub fn load(&self, file: &str) -> Result<Arc<Theme>, Mistake> {
        let followed = Followed::open(self.clone(), file);
        let theme = followed.theme();
        followed.mistake().map_or_else(|| Ok(theme.unwrap_or_default()), Err)
    }

    pub(crate) fn path(&self, name: &str) -> String {
        format!("{}{name}", self.prefix)
    }

    /// A theme reaches nothing outside its folder, so a stranger's is safe to try, and a backup has all of it.
    pub(crate) fn read(&self, name: &str, stamps: &mut Stamps) -> Result<Vec<u8>, String> {
        let name = name.trim_start_matches("./");
        if name.contains(['/', '\\', ':']) || name.trim_matches('.').is_empty() {
            return Err("it must be the name of a file in the same folder".into());
        }
        let path = self.path(name);
        stamps.push((path.clone(), self.store.stamp(&path)));
        match self.store.read(&path) {
            Ok(Some(bytes)) if bytes.len() <= MAX_MEDIA_BYTES => Ok(bytes),
            Ok(Some(_)) => Err(format!("it is too large: the limit is {} MB", MAX_MEDIA_BYTES >> 20)),
            Ok(None) => Err(MISSING.into()),
            Err(error) => Err(format!("it cannot be read: {error}")),
        }
    }
}

pub(crate) struct Followed {
    folder: Folder,
    pub(crate) file: String,
    /// The last version that had no mistake.
    source: Option<Source>,
    /// `source` with its picture and songs, which are read only when it is shown.
    whole: OnceCell<Arc<Theme>>,
    state: RefCell<State>,
    /// The files at the last look.
    seen: Stamps,
}

#[derive(Default)]
struct State {
    /// The files as they were last read, or refused.
    stamps: Stamps,
    mistake: Option<Mistake>,
    /// The last picture and its file, so that a save of the theme does not decode it again.
    picture: Option<(Vec<u8>, Arc<Image>)>,
}

impl Followed {
    pub(crate) fn open(folder: Folder, file: &str) -> Self {
        let (whole, state) = Default::default();
        let mut followed = Self { folder, file: file.into(), source: None, whole, state, seen: Vec::new() };
        followed.read();
        followed
    }

    /// Its name in a command, and in the settings.
    pub(crate) fn id(&self) -> String {
        id_of(&self.file)
    }

    /// The theme without its picture and songs.
    pub(crate) fn outline(&self) -> Option<&Theme> {
        self.source.as_ref().map(|source| &source.theme)
    }

    /// What was wrong at the last save.
    pub(crate) fn mistake(&self) -> Option<Mistake> {
        self.state.borrow().mistake.clone()
    }

    /// Reads the files again if they have changed, and returns whether they had. Unless `at_once`, they must look
    /// the same twice, which a file that is half written does not.
    pub(crate) fn follow(&mut self, at_once: bool) -> bool {
        let stamps = &self.state.get_mut().stamps;
        let now: Stamps =
            stamps.iter().map(|(path, _)| (path.clone(), self.folder.store.stamp(path))).collect();
        let is_settled = std::mem::replace(&mut self.seen, now) == self.seen;
        let has_changed = (is_settled || at_once) && self.seen != *stamps;
        if has_changed {
            self.read();
        }
        has_changed
    }

    fn read(&mut self) {
        let (folder, state) = (&self.folder, self.state.get_mut());
        state.stamps.clear();
        let mut read =
            |name: &str| (folder.store.locate(&folder.path(name)), folder.read(name, &mut state.stamps));
        let source = Source::read(&self.file, &mut read);
        state.mistake = source.as_ref().err().cloned();
        if let Ok(source) = source {
            self.source = Some(source);
            self.whole.take();
        }
    }

    /// The last version that had no mistake. A picture or song that cannot be had is left out.
    pub(crate) fn theme(&self) -> Option<Arc<Theme>> {
        let source = self.source.as_ref()?;
        Some(self.whole.get_or_init(|| Arc::new(self.complete(source))).clone())
    }

    fn complete(&self, source: &Source) -> Theme {
        let State { stamps, mistake, picture: kept } = &mut *self.state.borrow_mut();
        let mut refuse = |name: &str, why: String| {
            mistake.get_or_insert_with(|| source.mistake(name, format_args!("{name}: {why}")));
        };
        let mut theme = source.theme.clone();
        if let Some(picture) = &mut theme.background.picture {
            let image = self.folder.read(&picture.name, stamps).and_then(|bytes| match kept {
                Some((old, image)) if *old == bytes => Ok(image.clone()),
                _ => picture::decode(&bytes).map(|image| kept.insert((bytes, Arc::new(image))).1.clone()),
            });
            picture.image = image.map_err(|why| refuse(&picture.name, why)).ok();
        }
        for tracks in [&mut theme.songs.menus, &mut theme.songs.play] {
            tracks.retain_mut(|track| {
                if !track.name.contains('.') {
                    return true;
                }
                let bytes = self.folder.read(&track.name, stamps);
                let checked = bytes.and_then(|bytes| check_song(&track.name, &bytes).map(|()| bytes));
                track.bytes = checked.map_err(|why| refuse(&track.name, why)).ok().map(Into::into);
                track.bytes.is_some()
            });
        }
        theme
    }
}
