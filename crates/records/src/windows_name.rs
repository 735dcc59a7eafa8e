//! File names that Windows allows.

const FORBIDDEN: [char; 9] = ['<', '>', ':', '"', '/', '\\', '|', '?', '*'];

/// `name`, changed as little as Windows needs. It forbids some characters, and takes `con.toml` for the console.
pub(crate) fn allowed(name: &str) -> String {
    let name = name.replace(|it: char| FORBIDDEN.contains(&it) || it.is_control(), "_");
    let (stem, rest) = name.split_at(name.find('.').unwrap_or(name.len()));
    if is_device(&stem.trim_end().to_lowercase()) { format!("{stem}_{rest}") } else { name }
}

fn is_device(stem: &str) -> bool {
    let port =
        stem.strip_prefix("com").or(stem.strip_prefix("lpt")).and_then(|rest| rest.parse::<char>().ok());
    ["con", "prn", "aux", "nul"].contains(&stem) || port.is_some_and(|digit| "0123456789¹²³".contains(digit))
}

#[cfg(test)]
mod tests {
    use super::allowed;
    use crate::RuleFolder;

    #[test]
    fn only_what_windows_refuses_is_changed() {
        for (name, wanted) in [
            ("CON.toml", "CON_.toml"),
            ("aux.old.toml", "aux_.old.toml"),
            ("com1", "com1_"),
            ("why? 2:1.toml", "why_ 2_1.toml"),
            ("console.toml", "console.toml"),
            ("com10.toml", "com10.toml"),
        ] {
            assert_eq!(allowed(name), wanted);
        }
        assert_eq!(RuleFolder::file_name("Nul!"), "nul_.toml");
    }
}
