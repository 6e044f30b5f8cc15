//! Unsaved changes in local storage, which is written at once, for when a page may die before its transaction ends.

use crate::batch::{Arrival, Batch, Deletion, Discard, Figure, Source};
use crate::format::backup::{self, Backup};
use crate::format::head::Version;
use crate::format::keys::{self, ACCURACY, BESTS, Entries, HEADS, LAST_SIZE, RECORDS, RUNNING, game_key};
use crate::format::save::Save;
use crate::format::seal::{self, Unreadable};
use crate::merge::Lineage;
use crate::pointers::{Claim, decode_id, decode_size};
use std::rc::Rc;

/// The first release would drop what it does not know from a rescue, so ours have a key that it does not read.
pub const PENDING: &str = "pending:";
const FIRST_RELEASE: &str = "rescue:";

const BASES: &str = "base/";
const IMPORTS: &str = "import/";
const DELETIONS: &str = "delete/";
const DISCARDS: &str = "discard/";
const CLAIMS: &str = "claim/";

/// Whether a key of local storage, without the prefix, is a rescue's.
pub fn is_rescue_key(key: &str) -> bool {
    key.starts_with(PENDING) || key.starts_with(FIRST_RELEASE)
}

/// One that another page left.
pub struct Rescue {
    pub key: String,
    pub text: String,
    pub batch: Rc<Batch>,
}

/// The batch must hold its games whole.
pub fn write(batch: &Batch) -> String {
    let mut entries = batch.records.clone();
    entries.extend(batch.arrivals.iter().flat_map(|arrival| arrival.save.entries(0)));
    entries.extend(batch.figures.iter().map(|figure| (game_key(figure.family, figure.id), figure.value.clone())));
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
    for Discard { id, lineage } in &batch.discards {
        let base = lineage.base.unwrap_or(lineage.latest);
        note(game_key(DISCARDS, *id), &[base.writer, base.revision, lineage.latest.writer, lineage.latest.revision]);
    }
    for (order, Claim { size, id, at, is_blind }) in batch.claims.iter().enumerate() {
        note(format!("{CLAIMS}{order:02}-{size}"), &[*id, at.unwrap_or(0), (*is_blind).into()]);
    }
    backup::write(entries.iter())
}

impl Rescue {
    /// `None` for what only a later release can read, and what is no rescue at all. That is left where it is.
    pub fn read(key: &str, text: &str) -> Option<Rescue> {
        let entries = Backup::read(text.into()).ok()?.under("");
        if entries.values().any(|value| seal::open(value) == Err(Unreadable::Newer)) {
            return None;
        }
        let mut batch = Batch { is_rescue: true, ..Batch::default() };
        for (key, value) in &entries {
            if key.starts_with(BESTS) || key.starts_with(RECORDS) {
                batch.records.insert(key.clone(), value.clone());
            } else {
                read_game_entry(&mut batch, &entries, key, value);
            }
        }
        batch.claims = if key.starts_with(PENDING) { claims(&entries) } else { first_release_claims(&entries, &batch) };
        Some(Rescue { key: key.into(), text: text.into(), batch: Rc::new(batch) })
    }
}

fn read_game_entry(batch: &mut Batch, entries: &Entries, key: &str, value: &str) -> Option<()> {
    let id = keys::id_in(key)?;
    let version = |writer, revision| Version { writer, revision };
    match (&key[..=key.find('/')?], seal::numbers(value).as_deref()) {
        (HEADS, _) => {
            let base = entries.get(&game_key(BASES, id)).and_then(|value| seal::numbers(value));
            let base = base.and_then(|numbers| Some(version(*numbers.first()?, *numbers.get(1)?)));
            let source = Source::Tab { base, is_new_import: entries.contains_key(&game_key(IMPORTS, id)) };
            batch.arrivals.push(Arrival { save: Save::load(entries, id)?.ok()?, source });
        }
        (ACCURACY, _) => batch.figures.push(Figure { id, family: ACCURACY, value: value.into() }),
        (DELETIONS, Some(&[at])) => batch.deletions.push(Deletion { id, at }),
        (DISCARDS, Some(&[base_writer, base_revision, writer, revision])) => {
            let lineage =
                Lineage { base: Some(version(base_writer, base_revision)), latest: version(writer, revision) };
            batch.discards.push(Discard { id, lineage });
        }
        _ => {}
    }
    Some(())
}

fn claims(entries: &Entries) -> Vec<Claim> {
    let claim = |(key, value): (&String, &String)| {
        let [id, at, is_blind] = seal::numbers(value)?[..] else { return None };
        let size = key.split_once('-')?.1.parse().ok()?;
        Some(Claim { size, id, at: (at > 0).then_some(at), is_blind: is_blind != 0 })
    };
    keys::under(entries, CLAIMS).filter_map(claim).collect()
}

/// It has pointers only where they changed, and no times but those of its games.
fn first_release_claims(entries: &Entries, batch: &Batch) -> Vec<Claim> {
    let at = batch.arrivals.iter().map(|arrival| arrival.save.notes.updated).max();
    let claim = |(key, value): (&String, &String)| {
        Some(Claim { size: keys::size_in(key)?, id: decode_id(value).ok()?, at, is_blind: false })
    };
    let shown = entries.get(LAST_SIZE).and_then(|value| decode_size(value).ok());
    let (last, others): (Vec<Claim>, Vec<Claim>) =
        keys::under(entries, RUNNING).filter_map(claim).partition(|claim| Some(claim.size) == shown);
    [others, last].concat()
}
