//! The values of a game's options, or of a mode's parameters, taken together.

use std::collections::BTreeMap;

use super::RuleOption;
use crate::spelling;

#[derive(Clone, Copy)]
pub(crate) struct OptionList<'a> {
    /// The name of the file that has them.
    pub owner: &'a str,
    pub options: &'a [RuleOption],
}

impl<'a> OptionList<'a> {
    pub fn find(self, name: &str) -> Option<&'a RuleOption> {
        self.options.iter().find(|option| spelling::same(&option.name, name))
    }

    /// Normalised values by their options' own names.
    pub fn values(self, typed: &BTreeMap<String, String>) -> Result<BTreeMap<String, String>, String> {
        let mut values = BTreeMap::new();
        for (name, typed) in typed {
            let option = self.find(name).ok_or_else(|| {
                let names = self.options.iter().map(|option| option.name.as_str());
                format!("{} has no option `{name}`: {}", self.owner, spelling::advice(name, names))
            })?;
            values.insert(option.name.clone(), option.normalise(typed)?);
        }
        for option in self.options.iter().filter(|option| !self.offers(option, &values)) {
            let is_set = values.get(&option.name).is_some_and(|value| *value != option.default_value());
            if let Some((other, value)) = option.needs.as_ref().filter(|_| is_set) {
                return Err(format!("option `{}` needs {other}={value} too", option.name));
            }
        }
        Ok(values)
    }

    /// The same, without those that are wrong, unknown, at their defaults or lacking what they need.
    pub fn tidied(self, typed: &BTreeMap<String, String>) -> BTreeMap<String, String> {
        let known = typed.iter().filter_map(|(name, typed)| {
            let option = self.find(name)?;
            let value = option.normalise(typed).ok().filter(|value| *value != option.default_value())?;
            Some((option.name.clone(), value))
        });
        let mut values: BTreeMap<_, _> = known.collect();
        for option in self.options {
            if !self.offers(option, &values) {
                values.remove(&option.name);
            }
        }
        values
    }

    pub fn offers(self, option: &RuleOption, values: &BTreeMap<String, String>) -> bool {
        let Some((name, needed)) = &option.needs else { return true };
        self.find(name).is_some_and(|other| {
            let value = values.get(&other.name).cloned().unwrap_or_else(|| other.default_value());
            other.normalise(&value) == other.normalise(needed)
        })
    }
}
