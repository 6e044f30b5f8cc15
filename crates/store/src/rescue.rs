//! A rescue is a tab's unsaved changes in local storage, which is written at once, for when the page may die before
//! its transaction ends. None is removed before its content is committed.

use crate::batch::{Arrival, Batch, Deletion, Rating, Source};
use crate::format::backup::{self, Backup};
use crate::format::head::Version;
use crate::format::keys::{self, ACCURACY, Entries, HEADS, LAST_SIZE, RUNNING, game_key};
use crate::format::save::Save;
use crate::format::seal::{self, Unreadable};
use crate::protocol::Request;
use crate::records;
use crate::slots::{Choice, Slot, decode_id, decode_size};
use std::rc::Rc;

/// A release drops what it does not know from a rescue, so each has keys that the earlier ones do not read.
const OURS: &str = "unsaved:";
const SECOND_RELEASE: &str = "pending:";
const FIRST_RELEASE: &str = "rescue:";

const BASES: &str = "base/";
const IMPORTS: &str = "import/";
const DELETIONS: &str = "delete/";
const CHOICES: &str = "claim/";

/// Whether a key of local storage, without the prefix, is a rescue's.
pub fn is_rescue_key(key: &str) -> bool {
    [OURS, SECOND_RELEASE, FIRST_RELEASE].iter().any(|prefix| key.starts_with(prefix))
}

/// One that another page left.
struct Adopted {
    key: String,
    text: String,
    batch: Rc<Batch>,
}

/// Those that this tab answers for.
#[derive(Default)]
pub struct Rescues {
    /// They go into this tab's next write.
    adopted: Vec<Adopted>,
    /// The keys of this tab's own. Each rescue has a new key, so that a tab that has adopted one cannot remove the
    /// next. All but the last are gone, unless local storage refused the last.
    own: Vec<String>,
    /// The count of changes at the last of them.
    pub own_changes: Option<u64>,
}

impl Rescues {
    pub fn adopt(&mut self, local: &Entries) {
        for (key, text) in local.iter().filter(|(key, _)| is_rescue_key(key) && !self.own.contains(key)) {
            if !self.adopted.iter().any(|known| known.key == *key && known.text == *text)
                && let Some(batch) = read(key, text)
            {
                self.adopted.push(Adopted { key: key.clone(), text: text.clone(), batch: Rc::new(batch) });
            }
        }
    }

    pub fn has_adopted(&self) -> bool {
        !self.adopted.is_empty()
    }

    pub fn batches(&self) -> Vec<Rc<Batch>> {
        self.adopted.iter().map(|rescue| rescue.batch.clone()).collect()
    }

    /// The first so many have been committed.
    pub fn drop_adopted(&mut self, count: usize) -> impl Iterator<Item = Request> {
        self.adopted.drain(..count).map(|Adopted { key, text, .. }| Request::RemoveLocal { key, value: Some(text) })
    }

    /// The batch must hold its games whole.
    pub fn leave(&mut self, batch: &Batch, changes: u64, name: u64) -> Request {
        let (key, replaces) = (game_key(OURS, name), self.own.clone());
        self.own.push(key.clone());
        self.own_changes = Some(changes);
        Request::SetLocal { key, value: write(batch), replaces }
    }

    /// The changes up to this count have been committed.
    pub fn drop_own(&mut self, changes: u64) -> Vec<Request> {
        if self.own_changes.take_if(|rescued| *rescued <= changes).is_none() {
            return Vec::new();
        }
        self.own.drain(..).map(|key| Request::RemoveLocal { key, value: None }).collect()
    }
}

fn write(batch: &Batch) -> String {
    let mut entries = batch.records.clone();
    entries.extend(batch.arrivals.iter().flat_map(|arrival| arrival.save.entries(0)));
    entries.extend(batch.ratings.iter().map(|rating| (game_key(rating.prefix, rating.id), rating.value.clone())));
    let mut note = |key: String, numbers: &[u64]| entries.insert(key, seal::seal_numbers(numbers));
    for Arrival { save, source } in &batch.arrivals {
        if let Source::Tab { base: Some(base), .. } = source {
            note(game_key(BASES, save.id), &[base.writer, base.revision]);
        }
        if let Source::Tab { is_new_import: true, .. } = source {
            note(game_key(IMPORTS, save.id), &[]);
        }
    }
    for Deletion { id, at } in &batch.deletions {
        note(game_key(DELETIONS, *id), &[*at]);
    }
    for (order, Choice { slot, id, at, is_blind }) in batch.choices.iter().enumerate() {
        note(slot.key(&format!("{CHOICES}{order:02}-")), &[*id, at.unwrap_or(0), (*is_blind).into()]);
    }
    backup::write(entries.iter())
}

/// `None` for what only a later release can read, and what is no rescue at all. That is left where it is.
fn read(key: &str, text: &str) -> Option<Batch> {
    let entries = Backup::read(text.into()).ok()?.under("");
    if entries.values().any(|value| seal::open(value) == Err(Unreadable::Newer)) {
        return None;
    }
    let mut batch = Batch { is_rescue: true, ..Batch::default() };
    for (key, value) in &entries {
        if records::PREFIXES.iter().any(|prefix| key.starts_with(prefix)) {
            batch.records.insert(key.clone(), value.clone());
        } else {
            read_entry(&mut batch, &entries, key, value);
        }
    }
    if key.starts_with(FIRST_RELEASE) {
        // It has pointers only where they changed, and no times but those of its games.
        let at = batch.arrivals.iter().map(|arrival| arrival.save.notes.updated).max();
        batch.choices = choices_in(&entries, at).into_iter().rev().collect();
    }
    Some(batch)
}

fn read_entry(batch: &mut Batch, entries: &Entries, key: &str, value: &str) -> Option<()> {
    match (&key[..=key.find('/')?], keys::id_in(key), seal::numbers(value).as_deref()) {
        (HEADS, Some(id), _) => {
            let base = entries.get(&game_key(BASES, id)).and_then(|value| Version::decode(value));
            let source = Source::Tab { base, is_new_import: entries.contains_key(&game_key(IMPORTS, id)) };
            batch.arrivals.push(Arrival { save: Save::load(entries, id)?.ok()?, source });
        }
        (ACCURACY, Some(id), _) => batch.ratings.push(Rating { id, prefix: ACCURACY, value: value.into() }),
        (DELETIONS, Some(id), Some(&[at])) => batch.deletions.push(Deletion { id, at }),
        (CHOICES, _, Some(&[id, at, is_blind])) => {
            let slot = Slot::named(key.split_once('-')?.1)?;
            batch.choices.push(Choice { slot, id, at: (at > 0).then_some(at), is_blind: is_blind != 0 });
        }
        _ => {}
    }
    Some(())
}

/// A choice for each entry under `running/`: first the visit, then the last size, then the rest.
pub fn choices_in(entries: &Entries, at: Option<u64>) -> Vec<Choice> {
    let last_own = entries.get(LAST_SIZE).and_then(|value| decode_size(value).ok()).map(Slot::Own);
    let mut choices = Vec::new();
    for (key, value) in keys::under(entries, RUNNING) {
        if let (Some(slot), Ok(id)) = (Slot::named(&key[RUNNING.len()..]), decode_id(value)) {
            // The visit's key sorts after every size.
            let place = if slot == Slot::Visit || Some(slot) == last_own { 0 } else { choices.len() };
            choices.insert(place, Choice { slot, id, at, is_blind: false });
        }
    }
    choices
}
