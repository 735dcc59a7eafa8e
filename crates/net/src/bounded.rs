//! Reading a peer's lists no further than they may go.
//!
//! A few kilobytes can unpack to millions of entries. Each takes far more memory than its bytes, and a seat's also
//! the time to read a rule file, so a list cannot be read first and counted afterwards.

use std::{fmt, marker::PhantomData};

use serde::de::{Deserialize, Deserializer, Error, SeqAccess, Visitor};

/// For `deserialize_with`. It also reads a map, which postcard writes as a list of pairs.
pub(crate) fn at_most<'de, const MOST: usize, D, List>(deserializer: D) -> Result<List, D::Error>
where
    D: Deserializer<'de>,
    List: IntoIterator<Item: Deserialize<'de>> + FromIterator<List::Item>,
{
    Ok(deserializer.deserialize_seq(Entries(MOST, PhantomData))?.into_iter().collect())
}

struct Entries<T>(usize, PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for Entries<T> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "at most {} entries", self.0)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<T>, A::Error> {
        let mut entries = Vec::new();
        while let Some(entry) = list.next_element()? {
            if entries.len() == self.0 {
                return Err(A::Error::invalid_length(self.0 + 1, &self));
            }
            entries.push(entry);
        }
        Ok(entries)
    }
}

#[cfg(test)]
mod tests {
    use serde::{Serialize, de::DeserializeOwned};

    use crate::message::{MAX_MOVES, MAX_WISHES, Move, Say, Wish};
    use crate::state::State;
    use crate::wire::{MAX_MEMBERS, Member};

    fn reads_back<T: Serialize + DeserializeOwned>(value: &T) -> bool {
        postcard::from_bytes::<T>(&postcard::to_allocvec(value).unwrap()).is_ok()
    }

    #[test]
    fn a_list_is_read_at_its_limit_and_refused_past_it() {
        for (extra, is_read) in [(0, true), (1, false)] {
            assert_eq!(reads_back(&Say::Wishes(1, vec![Wish::Ping(1); MAX_WISHES + extra])), is_read);
            assert_eq!(reads_back(&Say::Moves(1, vec![Move::Return; MAX_MOVES + extra])), is_read);
            let mut state = State::default();
            state.roster = vec![Member { id: 1, connection: 1, is_away: false }; MAX_MEMBERS + extra];
            assert_eq!(reads_back(&state), is_read);
        }
    }
}
