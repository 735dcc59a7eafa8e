//! The weights that come with the bot. Those with a network are large, so a web page may fetch them later.
//!
//! # How they were made
//!
//! The linear weights for combos, and the airborne ones for attack, were fitted by `stackwell bot tune`, which runs an
//! evolution strategy (`evolve`) over drills (`tune`). The others were set by hand, starting from the DT weights of
//! Gabillon, Ghavamzadeh and Scherrer (2013).
//!
//! The networks learnt by temporal differences in self-play, which `stackwell bot tune --network MILLIONS` runs. The
//! tacticians in `combos.json`, `chains.json` and `attack.json` learnt `lj65-center`, `cascade` and `modern` in versus,
//! from 15 to 35 million moves each (`tactician::teach`). The network in `fours.json` learnt `nes` (`train`). With
//! `linear.json` a copy of that file without its `networks`, this makes it again:
//!
//! ```sh
//! stackwell bot tune nes --level 18 --tap-rate 12 --reaction 18 --option uncapped=on \
//!     --rounds 0 --network 50 --weights linear.json --out fours.json
//! ```

use std::sync::OnceLock;

use crate::style::Style;
use crate::weights::Weights;

fn read(text: &str) -> Weights {
    Weights::from_json(text.as_bytes()).expect("the built-in weights are tested")
}

const SURVIVE: &str = include_str!("../weights/survive.json");
const SPINS: &str = include_str!("../weights/spins.json");

#[cfg(not(feature = "supplied-weights"))]
pub(crate) fn weights(style: Style) -> Weights {
    // Each file is read once. Its copies share its networks.
    macro_rules! once {
        ($text:expr) => {{
            static WEIGHTS: OnceLock<Weights> = OnceLock::new();
            WEIGHTS.get_or_init(|| read($text)).clone()
        }};
    }
    match style {
        Style::Survive => once!(SURVIVE),
        Style::Spins => once!(SPINS),
        Style::Fours => once!(include_str!("../weights/fours.json")),
        Style::Combos => once!(include_str!("../weights/combos.json")),
        Style::Chains => once!(include_str!("../weights/chains.json")),
        Style::Attack => once!(include_str!("../weights/attack.json")),
    }
}

#[cfg(feature = "supplied-weights")]
static SUPPLIED: OnceLock<std::collections::HashMap<Style, Weights>> = OnceLock::new();

/// Gives bots that are made from now on their weights: a JSON object with each file of the crate's `weights`
/// folder under its name, such as `fours`. Until then they play plainly.
#[cfg(feature = "supplied-weights")]
pub fn supply_weights(json: &str) -> Result<(), crate::WeightsError> {
    let all =
        serde_json::from_str(json).map_err(|error| crate::WeightsError::Unreadable(error.to_string()))?;
    SUPPLIED.get_or_init(|| all);
    Ok(())
}

#[cfg(feature = "supplied-weights")]
pub(crate) fn weights(style: Style) -> Weights {
    let plain = || read(if matches!(style, Style::Spins | Style::Attack) { SPINS } else { SURVIVE });
    SUPPLIED.get().and_then(|all| all.get(&style)).cloned().unwrap_or_else(plain)
}
