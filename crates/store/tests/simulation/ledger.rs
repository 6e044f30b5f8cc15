//! The independent record of one device: what the player did, and what they were promised.

use crate::line::{DayResult, Line};
use pocket2048::Size;
use pocket2048_store::{Entries, GameId};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    /// Only in the memory of the tab with this number.
    Unsaved(u64),
    /// Its tab was hidden or closed in good order, so local storage has it.
    Rescued(u64),
    /// The store said at this time that it was saved.
    Confirmed(u64),
    /// Its tab died. It may be stored or not, now or later.
    Unknown,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Deed {
    /// Played, imported or restored.
    Made(Line),
    /// Went back to so many moves, and played on from there.
    Overwrote(Line, usize),
    /// With the lines that were seen under its id while the deletion was under way.
    Deleted(GameId, Vec<Line>),
    /// Started a copy of this line, which is not kept unless it is played on.
    Copied(Line),
    /// This line had no move left, at this score.
    Ended(Line, u64),
    EndedDay(DayResult),
    Recorded(String),
    Scored(u64),
}

#[derive(Debug)]
pub struct Entry {
    pub deed: Deed,
    pub at: u64,
    pub standing: Standing,
}

impl Entry {
    fn is_promised(&self) -> bool {
        matches!(self.standing, Standing::Confirmed(_) | Standing::Rescued(_))
    }

    /// Whether it can have reached the database after that time.
    fn may_follow(&self, time: u64) -> bool {
        !matches!(self.standing, Standing::Confirmed(confirmed) if confirmed < time)
    }
}

#[derive(Default)]
pub struct Ledger {
    pub entries: Vec<Entry>,
    /// The place of the player's last move, unless they have since done something that changes the game on screen.
    pub last_move: Option<usize>,
    /// The games that a closing tab added by its own last write, and not through its rescue.
    pub added_while_closing: Vec<(u64, GameId)>,
    /// The place of their last move in their own game of each size. Visits leave it as it is.
    pub last_own_moves: BTreeMap<Size, usize>,
}

impl Ledger {
    pub fn note(&mut self, deed: Deed, at: u64, standing: Standing) {
        self.entries.push(Entry { deed, at, standing });
    }

    pub fn restate(&mut self, change: impl Fn(Standing) -> Option<Standing>) {
        self.entries.iter_mut().for_each(|entry| entry.standing = change(entry.standing).unwrap_or(entry.standing));
    }

    pub fn unsaved_lines(&self, tab: u64) -> impl Iterator<Item = &Line> {
        self.entries.iter().filter_map(move |entry| match (&entry.deed, entry.standing) {
            (Deed::Made(line), Standing::Unsaved(number) | Standing::Rescued(number)) if number == tab => Some(line),
            _ => None,
        })
    }

    /// What is left of a line after the player's own undoing and deleting.
    fn owed(&self, line: &Line, made_at: u64) -> Option<Line> {
        let mut owed = line.clone();
        loop {
            let before = owed.turns.len();
            for entry in self.entries.iter().filter(|entry| entry.may_follow(made_at)) {
                match &entry.deed {
                    Deed::Overwrote(old, kept) if old.holds(&owed) => owed.turns.truncate(*kept),
                    Deed::Deleted(id, seen) if *id == line.id || seen.iter().any(|seen| seen.holds(&owed)) => {
                        return None;
                    }
                    Deed::Copied(copy) if copy.id >> 16 == line.id >> 16 && copy.holds(&owed) => return None,
                    _ => {}
                }
            }
            if owed.turns.len() == before {
                return Some(owed).filter(|owed| !owed.turns.is_empty());
            }
        }
    }

    /// Returns how many lines were checked.
    pub fn check_nothing_is_lost(&self, stored: &[Line]) -> usize {
        let mut checked = 0;
        for entry in self.entries.iter().filter(|entry| entry.is_promised()) {
            if let Deed::Made(line) = &entry.deed
                && let Some(owed) = self.owed(line, entry.at)
            {
                assert!(stored.iter().any(|stored| stored.holds(&owed)), "lost: {entry:x?}");
                checked += 1;
            }
        }
        checked
    }

    pub fn check_deletions_last(&self, stored: &[Line]) {
        for entry in self.entries.iter().filter(|entry| entry.is_promised()) {
            if let Deed::Deleted(id, _) = entry.deed
                && let Some(back) = stored.iter().find(|line| line.id == id && !line.turns.is_empty())
            {
                let brings_back = |other: &Entry| {
                    let is_racing = match other.standing {
                        Standing::Rescued(tab) if self.added_while_closing.contains(&(tab, id)) => true,
                        // A rescue from before the deletion must not bring it back.
                        Standing::Rescued(_) if matches!(entry.standing, Standing::Confirmed(_)) => false,
                        _ => other.may_follow(entry.at),
                    };
                    matches!(&other.deed, Deed::Made(line) if line.family == back.family)
                        && (other.at > entry.at || is_racing)
                };
                assert!(self.entries.iter().any(brings_back), "came back: {entry:x?}");
            }
        }
    }

    pub fn check_endings_are_kept(&self, stored: &[Line], database: &Entries) {
        for entry in self.entries.iter().filter(|entry| entry.is_promised()) {
            let Deed::Ended(line, score) = &entry.deed else { continue };
            let is_deleted = self.entries.iter().any(|other| match &other.deed {
                Deed::Deleted(id, seen) if other.may_follow(entry.at) => {
                    *id == line.id || seen.iter().any(|seen| seen.family == line.family)
                }
                Deed::Copied(copy) => copy.id >> 16 == line.id >> 16 && copy.holds(line),
                _ => false,
            });
            let is_kept = |game: &Line| game.family == line.family && game.best_ending(database) >= Some(*score);
            assert!(is_deleted || stored.iter().any(is_kept), "an ending is lost: {entry:x?}");
        }
    }

    /// The result must be one that was reached, on either device, no later than any that this device promised.
    pub fn check_first_result_stands(&self, shown: Option<(u64, u64)>, reached: &[DayResult]) {
        for entry in self.entries.iter().filter(|entry| entry.is_promised()) {
            if let Deed::EndedDay(promised) = entry.deed {
                let is_shown = |result: &DayResult| shown == Some((result.score, result.moves));
                let is_first = reached.iter().any(|result| is_shown(result) && result.at <= promised.at);
                assert!(is_first, "the day's result is {shown:?}, in place of {promised:?}");
            }
        }
    }

    pub fn check_move_is_shown(&self, place: Option<usize>, shown: &Line) {
        if let Some(entry) = place.map(|place| &self.entries[place]).filter(|entry| entry.is_promised())
            && let Deed::Made(line) = &entry.deed
            && self.owed(line, entry.at).as_ref() == Some(line)
        {
            assert!(shown.holds(line), "{shown:x?} is shown in place of {entry:x?}");
        }
    }

    pub fn check_record_and_best(&self, record: Option<&str>, best: u64) {
        let mut allowed = vec![None];
        for entry in &self.entries {
            match &entry.deed {
                Deed::Recorded(text) if entry.is_promised() => allowed = vec![Some(text.as_str())],
                Deed::Recorded(text) => allowed.push(Some(text)),
                Deed::Scored(score) if entry.is_promised() => assert!(best >= *score, "the best score fell"),
                _ => {}
            }
        }
        assert!(allowed.contains(&record), "the record is {record:?}, not one of {allowed:?}");
    }
}

/// `replayed` has the families in which the player may have played one line twice, by undo or by starting again.
pub fn check_nothing_is_doubled(stored: &[Line], replayed: &BTreeSet<u64>) {
    for one in stored.iter().filter(|line| !line.turns.is_empty() && !replayed.contains(&line.family)) {
        let double = stored.iter().find(|other| other.id != one.id && other.holds(one));
        assert!(double.is_none(), "doubled: {one:x?} and {double:x?}");
    }
}
