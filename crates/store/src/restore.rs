//! A backup on its way in, a piece at a time, so that the saves of the game on screen go in between.

use crate::batch::{Arrival, Batch, Outcome, Rating, Source, listed_head};
use crate::catalog::Catalog;
use crate::format::backup::{Backup, BackupError, SETTINGS};
use crate::format::head::Head;
use crate::format::keys::{
    self, ACCURACY, BESTS, DAYS, Entries, GAME_PARTS, GameId, HEADS, RECORDS, RUNNING, SOUNDNESS, fork_group, game_key,
};
use crate::format::save::Save;
use crate::format::seal::Unreadable;
use crate::protocol::Restored;
use crate::slots::Choice;
use crate::{records, rescue};
use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;

/// A piece ends at either limit.
const PIECE_ITEMS: usize = 200;
const PIECE_TURNS: usize = 40_000;
/// How many games with its start, on either side of its score, a game is compared with. The limit keeps a restore's
/// time linear when thousands of games have one seed.
const NEAREST: usize = 8;

/// Games by their start and then by their score, to find those that may be one game under two ids.
#[derive(Default)]
pub struct Lookalikes(BTreeSet<(u64, u64, GameId)>);

impl Lookalikes {
    pub fn of(catalog: &Catalog) -> Lookalikes {
        let mut lookalikes = Lookalikes::default();
        lookalikes.0.extend(catalog.games.iter().map(|head| (head.start_hash(), head.position.score, head.id)));
        lookalikes
    }

    /// Returns those of this game. It is entered too, so that a double later in the backup finds it.
    fn enter(&mut self, head: &Head) -> Vec<GameId> {
        let key = (head.start_hash(), head.position.score, head.id);
        let near = self.0.range(..key).rev().take(NEAREST).chain(self.0.range(key..).take(NEAREST));
        let others = near.filter(|(start, _, id)| *start == key.0 && fork_group(*id) != fork_group(head.id));
        let ids = others.map(|(_, _, id)| *id).collect();
        self.0.insert(key);
        ids
    }
}

pub struct Restore {
    pub ticket: u32,
    pub result: Restored,
    backup: Rc<Backup>,
    /// Of the stored games. They are read before the first piece.
    pub lookalikes: Option<Lookalikes>,
    total: usize,
    /// The places in the backup of what has yet to be put in a piece.
    heads: Range<usize>,
    records: Range<usize>,
    /// The games in the backup's slots, under the ids that they have here.
    choices: Vec<Choice>,
    /// The piece that has yet to be committed.
    piece: Option<Rc<Batch>>,
    done: usize,
}

impl Restore {
    pub fn new(ticket: u32, text: String) -> Result<Restore, BackupError> {
        let backup = Backup::read(text)?;
        let settings = backup.under(SETTINGS).into_iter().map(|(key, value)| (key[SETTINGS.len()..].into(), value));
        let result =
            Restored { is_incomplete: backup.is_incomplete, settings: settings.collect(), ..Restored::default() };
        let (heads, records) = (backup.places(HEADS), backup.places(RECORDS));
        let choices = rescue::choices_in(&backup.under(RUNNING), None);
        let (backup, total) = (Rc::new(backup), heads.len());
        Ok(Restore { ticket, result, backup, lookalikes: None, total, heads, records, choices, piece: None, done: 0 })
    }

    /// In games.
    pub fn progress(&self) -> (usize, usize) {
        (self.done, self.total)
    }

    pub fn is_last_piece(&self) -> bool {
        self.heads.is_empty() && self.records.is_empty()
    }

    pub fn piece(&mut self) -> Rc<Batch> {
        let piece = self.piece.take().unwrap_or_else(|| Rc::new(self.cut_piece()));
        self.piece.insert(piece).clone()
    }

    fn cut_piece(&mut self) -> Batch {
        let (mut piece, mut items, mut turns) = (Batch::default(), 0, 0);
        while items < PIECE_ITEMS
            && turns < PIECE_TURNS
            && let Some(place) = self.heads.next()
        {
            match self.backup.entry(place).and_then(|(key, _)| keys::id_in(&key)) {
                Some(id) => turns += self.add_game(&mut piece, id),
                None => self.result.unreadable += 1,
            }
            items += 1;
        }
        piece.records.extend(self.records.by_ref().take(PIECE_ITEMS - items).filter_map(|at| self.backup.entry(at)));
        if self.is_last_piece() {
            piece.records.extend(self.backup.under(BESTS).into_iter().chain(self.backup.under(DAYS)));
            piece.choices = std::mem::take(&mut self.choices);
        }
        let damaged = piece.records.iter().filter(|(key, value)| records::is_damaged(key, value));
        self.result.unreadable += damaged.count() as u64;
        piece
    }

    /// Returns its number of turns.
    fn add_game(&mut self, piece: &mut Batch, id: GameId) -> usize {
        let mut entries = Entries::new();
        for part in GAME_PARTS {
            entries.extend(self.backup.places(&game_key(part, id)).filter_map(|place| self.backup.entry(place)));
        }
        let save = match Save::load(&entries, id) {
            Some(Ok(save)) => save,
            failure => {
                self.result.unreadable += 1;
                piece.newer.extend((failure == Some(Err(Unreadable::Newer))).then_some((id, entries)));
                return 0;
            }
        };
        let (head, turns) = (listed_head(&entries, save.head()), save.game.all_turns().len());
        if !head.is_blank() {
            for prefix in [ACCURACY, SOUNDNESS] {
                piece.ratings.extend(entries.remove(&game_key(prefix, id)).map(|value| Rating { id, prefix, value }));
            }
            let lookalikes = self.lookalikes.get_or_insert_default().enter(&head);
            piece.arrivals.push(Arrival { save, source: Source::Backup { backup: self.backup.clone(), lookalikes } });
        }
        turns
    }

    /// Takes in a committed piece.
    pub fn confirm(&mut self, outcome: &Outcome) {
        let Some(piece) = self.piece.take() else { return };
        for stored in outcome.stored.iter().flatten() {
            *if stored.was_known { &mut self.result.known } else { &mut self.result.added } += 1;
        }
        self.choices.retain(|choice| !piece.is_known_from_backup(outcome, choice.id));
        self.choices.iter_mut().for_each(|choice| choice.id = piece.final_id(outcome, choice.id));
        self.done = self.total - self.heads.len();
    }
}
