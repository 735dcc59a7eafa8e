//! Putting the module, its glue and the page together.

use std::{
    collections::BTreeMap,
    fs,
    hash::{DefaultHasher, Hash, Hasher},
    io,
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

/// The bytes of each file, by its name.
type Files = BTreeMap<String, Vec<u8>>;

/// Writes the site to `out`, and returns the gzipped size of what the game needs to start.
pub(crate) fn assemble(root: &Path, module: &Path, out: &Path) -> Outcome<usize> {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).web(true)?.remove_name_section(true).remove_producers_section(true);
    let mut bound = bindgen.generate_output()?;

    let mut files = Files::from([
        (format!("{OF_A_BUILD}{BUILD}.js"), bound.js().into()),
        (format!("{OF_A_BUILD}{BUILD}.wasm"), bound.wasm_mut().emit_wasm()),
        (format!("{OF_A_BUILD}{BUILD}.json"), bot_weights(root)?.into()),
    ]);
    for entry in fs::read_dir(root.join("crates/web/site"))? {
        let entry = entry?;
        files.insert(entry.file_name().to_string_lossy().into_owned(), fs::read(entry.path())?);
    }
    let mut files = stamped(files);

    let mut to_start = 0;
    for (name, bytes) in files.clone() {
        let packed = gzip(&bytes)?;
        let is_of_build = name.starts_with(OF_A_BUILD);
        let is_weights = is_of_build && name.ends_with(".json");
        to_start += if is_weights { 0 } else { packed.len() };
        // For a server that sends these in place of the plain files.
        files.extend(is_of_build.then(|| (format!("{name}.gz"), packed)));
    }
    if to_start >= MOST_COMPRESSED {
        return Err(
            format!("the site is {to_start} bytes compressed, over the {MOST_COMPRESSED} allowed").into()
        );
    }
    publish(&files, out).map_err(|error| format!("{}: {error}", out.display()))?;
    Ok(to_start)
}

/// Puts the build's digest in the names of the files, and in those that are text.
fn stamped(files: Files) -> Files {
    let mut hasher = DefaultHasher::new();
    files.hash(&mut hasher);
    let digest = format!("{:016x}", hasher.finish());
    let stamp = |bytes| match String::from_utf8(bytes) {
        Ok(text) => text.replace(BUILD, &digest).into_bytes(),
        Err(binary) => binary.into_bytes(),
    };
    files.into_iter().map(|(name, bytes)| (name.replace(BUILD, &digest), stamp(bytes))).collect()
}

fn gzip(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut packed = Vec::new();
    // More rounds than one take minutes, and gain little.
    let options = zopfli::Options { iteration_count: NonZero::<u64>::MIN, ..Default::default() };
    zopfli::compress(options, zopfli::Format::Gzip, bytes, &mut packed)?;
    Ok(packed)
}

/// The folder may be being served, so a build is there before the page names it, and the last one goes after.
fn publish(files: &Files, out: &Path) -> io::Result<()> {
    fs::create_dir_all(out)?;
    let (build, rest): (Vec<_>, Vec<_>) = files.iter().partition(|(name, _)| name.starts_with(OF_A_BUILD));
    for (name, bytes) in build.into_iter().chain(rest) {
        fs::write(out.join(name), bytes)?;
    }
    for entry in fs::read_dir(out)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if name.starts_with(OF_A_BUILD) && !files.contains_key(&name) {
            fs::remove_file(out.join(name))?;
        }
    }
    Ok(())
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
