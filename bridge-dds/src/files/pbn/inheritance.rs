//! Values that a record takes from earlier ones: `#` repeats the last, and `##` makes one stay.

use std::collections::{BTreeMap, HashSet};

use super::record::{Field, Record};

/// The standard has some sixty tags. This keeps an endless file from filling the memory.
const MAX_NAMES: usize = 256;
/// When one of these changes, the boards' numbers start again.
const SESSION: [&str; 5] = ["event", "round", "stage", "section", "date"];

#[derive(Debug)]
struct Latest {
    name: String,
    value: String,
    stays: bool,
}

/// By each tag's name, in lower case.
#[derive(Debug, Default)]
pub(super) struct Inheritance(BTreeMap<String, Latest>);

impl Inheritance {
    /// Gives the record its real values, and answers whether it begins another session.
    pub(super) fn apply(&mut self, record: &mut Record) -> bool {
        let (mut present, mut is_new_session) = (HashSet::new(), false);
        for field in &mut record.fields {
            let key = field.name.to_ascii_lowercase();
            if !present.insert(key.clone()) {
                continue;
            }
            let latest = self.0.get(&key);
            // A new value for a tag that stays needs no `##` of its own.
            let mut stays = latest.is_some_and(|latest| latest.stays);
            if let Some(value) = field.value.strip_prefix("##") {
                (field.value, stays) = (value.into(), !field.is_section());
            } else if field.value.trim() == "#" {
                field.value = latest.map(|latest| latest.value.clone()).unwrap_or_default();
            }
            is_new_session |= SESSION.contains(&key.as_str())
                && field.given().is_some()
                && latest.is_some_and(|latest| latest.value != field.value);
            if latest.is_some() || self.0.len() < MAX_NAMES {
                self.0.insert(
                    key,
                    Latest { name: field.name.clone(), value: field.value.clone(), stays },
                );
            }
        }
        for (_, latest) in self.0.iter().filter(|(key, tag)| tag.stays && !present.contains(*key)) {
            record.fields.push(Field::new(latest.name.clone(), latest.value.clone(), record.line));
        }
        is_new_session
    }
}
