//! What Stackwell stores and exchanges.

mod settings;
mod settings_file;
mod sim;
mod store;
#[cfg(not(target_arch = "wasm32"))]
mod store_folder;

pub use settings::{
    BindingNames, DisplaySettings, GameSettings, GamepadSettings, MAX_VOLUME, SeatSettings, Settings,
    SoundSettings, VersusSettings,
};
pub use settings_file::SettingsFile;
pub use sim::simulate;
pub use store::{MemoryStore, Store};
#[cfg(not(target_arch = "wasm32"))]
pub use store_folder::FolderStore;
