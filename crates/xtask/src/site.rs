//! Putting the module, its glue and the page together.

use std::{
    collections::BTreeMap,
    fs,
    hash::{DefaultHasher, Hash, Hasher},
    num::NonZero,
    path::Path,
};

use wasm_bindgen_cli_support::Bindgen;

use crate::Outcome;

/// What a first visit may cost before the game starts, in gzipped bytes.
const MOST_COMPRESSED: usize = 4_000_000;
/// Where a file's name or text has this, the site has a digest of the whole build.
const BUILD: &str = "@BUILD@";
/// How the names of one build's own files begin.
const OF_A_BUILD: &str = "stackwell-build-";

/// Writes the site to `out`, and returns the gzipped size of what the game needs to start.
pub(crate) fn assemble(root: &Path, module: &Path, out: &Path) -> Outcome<usize> {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).web(true)?.remove_name_section(true).remove_producers_section(true);
    let mut bound = bindgen.generate_output()?;
    let module = bound.wasm_mut().emit_wasm();

    let mut texts = vec![(format!("{OF_A_BUILD}{BUILD}.js"), bound.js().to_owned())];
    for entry in fs::read_dir(root.join("crates/web/site"))? {
        let entry = entry?;
        texts.push((entry.file_name().to_string_lossy().into_owned(), fs::read_to_string(entry.path())?));
    }
    let weights = format!("{OF_A_BUILD}{BUILD}.json");
    texts.push((weights.clone(), bot_weights(root)?));
    texts.sort();
    let mut hasher = DefaultHasher::new();
    (&module, &texts).hash(&mut hasher);
    let stamp = |text: &str| text.replace(BUILD, &format!("{:016x}", hasher.finish()));

    fs::create_dir_all(out)?;
    for entry in fs::read_dir(out)? {
        let entry = entry?;
        if entry.file_name().to_string_lossy().starts_with(OF_A_BUILD) {
            fs::remove_file(entry.path())?;
        }
    }
    let texts = texts.iter().map(|(name, text)| (stamp(name), stamp(text).into_bytes()));
    let mut compressed = 0;
    for (name, bytes) in texts.chain([(stamp(&format!("{OF_A_BUILD}{BUILD}.wasm")), module)]) {
        let mut packed = Vec::new();
        // More rounds than one take minutes, and gain little.
        let options = zopfli::Options { iteration_count: NonZero::<u64>::MIN, ..Default::default() };
        zopfli::compress(options, zopfli::Format::Gzip, &bytes[..], &mut packed)?;
        compressed += if name == stamp(&weights) { 0 } else { packed.len() };
        // For a server that sends these in place of the plain files.
        if name.starts_with(OF_A_BUILD) {
            fs::write(out.join(format!("{name}.gz")), packed)?;
        }
        fs::write(out.join(name), bytes)?;
    }
    if compressed >= MOST_COMPRESSED {
        return Err(
            format!("the site is {compressed} bytes compressed, over the {MOST_COMPRESSED} allowed").into()
        );
    }
    Ok(compressed)
}

/// The bot's weights as one object, for the page to fetch once the game has started.
fn bot_weights(root: &Path) -> Outcome<String> {
    let mut all = BTreeMap::new();
    for entry in fs::read_dir(root.join("crates/bot/weights"))? {
        let path = entry?.path();
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        all.insert(name, serde_json::from_slice::<serde_json::Value>(&fs::read(&path)?)?);
    }
    Ok(serde_json::to_string(&all)?)
}
