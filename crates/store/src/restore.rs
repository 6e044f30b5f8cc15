//! A backup on its way in, a piece at a time, so that the running game's saves go in between.

use crate::batch::{Arrival, Batch, Figure, Outcome, Source};
use crate::event::Restored;
use crate::format::backup::{Backup, BackupError, SETTINGS};
use crate::format::keys::{
    self, ACCURACY, BESTS, GameId, HEADS, LAST_SIZE, RECORDS, RUNNING, SOUNDNESS, TURNS, game_key,
};
use crate::format::save::Save;
use crate::format::seal::Unreadable;
use crate::kin::Kin;
use crate::pointers::{Claim, decode_id, decode_size};
use std::ops::Range;
use std::rc::Rc;

/// A piece ends at either limit.
const PIECE_ITEMS: usize = 200;
const PIECE_TURNS: usize = 40_000;

pub struct Restore {
    pub ticket: u32,
    pub result: Restored,
    backup: Rc<Backup>,
    /// Of the stored games. It is read before the first piece.
    pub kin: Option<Kin>,
    total: usize,
    /// The places in the backup of what has yet to be put in a piece.
    heads: Range<usize>,
    records: Range<usize>,
    /// The backup's running games, under the ids that they have here.
    claims: Vec<Claim>,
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
        let (heads, records, claims) = (backup.places(HEADS), backup.places(RECORDS), claims(&backup));
        let (backup, total) = (Rc::new(backup), heads.len());
        Ok(Restore { ticket, result, backup, kin: None, total, heads, records, claims, piece: None, done: 0 })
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
            piece.records.extend(self.backup.under(BESTS));
            piece.claims = std::mem::take(&mut self.claims);
        }
        piece
    }

    /// Returns its number of turns.
    fn add_game(&mut self, piece: &mut Batch, id: GameId) -> usize {
        let families = [HEADS, TURNS, ACCURACY, SOUNDNESS];
        let mut entries =
            keys::gather(families.into_iter().flat_map(|family| self.backup.under(&game_key(family, id))));
        let Some(Ok(save)) = Save::load(&entries, id) else {
            self.result.unreadable += 1;
            if Save::load(&entries, id) == Some(Err(Unreadable::Newer)) {
                piece.newer.push((id, entries));
            }
            return 0;
        };
        let head = save.head();
        if !head.is_blank() {
            for family in [ACCURACY, SOUNDNESS] {
                piece.figures.extend(entries.remove(&game_key(family, id)).map(|value| Figure { id, family, value }));
            }
            let relatives = self.kin.get_or_insert_default().enter(&head);
            let source = Source::Backup { backup: self.backup.clone(), relatives };
            piece.arrivals.push(Arrival { save, source });
        }
        head.turns
    }

    /// Takes in a committed piece.
    pub fn confirm(&mut self, outcome: &Outcome) {
        let Some(piece) = self.piece.take() else { return };
        for placed in outcome.placed.iter().flatten() {
            *if placed.was_known { &mut self.result.known } else { &mut self.result.added } += 1;
        }
        self.claims.retain(|claim| !piece.is_known_from_backup(outcome, claim.id));
        self.claims.iter_mut().for_each(|claim| claim.id = piece.final_id(outcome, claim.id));
        self.done = self.total - self.heads.len();
    }
}

/// The size that was on screen comes first, so that it is the one to take an empty screen.
fn claims(backup: &Backup) -> Vec<Claim> {
    let shown = backup.get(LAST_SIZE).and_then(|value| decode_size(&value).ok());
    let claim = |(key, value): (String, String)| {
        Some(Claim { size: keys::size_in(&key)?, id: decode_id(&value).ok()?, at: None, is_blind: false })
    };
    let (first, others): (Vec<Claim>, Vec<Claim>) =
        backup.under(RUNNING).into_iter().filter_map(claim).partition(|claim| Some(claim.size) == shown);
    [first, others].concat()
}
