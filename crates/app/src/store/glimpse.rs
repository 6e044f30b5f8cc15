//! The running game's head in local storage, which answers at once, so that the first board need not wait for the
//! store. It is only ever drawn: input stays held until the store has given the game itself.

use super::Entries;
use super::head::Head;
use crate::effect::Effect;
use crate::model::Model;
use pocket2048::Game;

const LOCAL_GLIMPSE: &str = "glimpse";

impl Model {
    pub(crate) fn leave_glimpse(&mut self) {
        if self.sync.has_started {
            self.effects.push(Effect::SetLocal(LOCAL_GLIMPSE.into(), self.save().head().encode()));
        }
    }

    /// Play may go on from here, and a browser that is killed later should not come back to an old board.
    pub(crate) fn drop_glimpse(&mut self) {
        self.effects.push(Effect::RemoveLocal(LOCAL_GLIMPSE.into()));
    }

    pub(crate) fn take_glimpse(&mut self, local: &Entries) {
        if let Some(Ok(head)) = local.get(LOCAL_GLIMPSE).map(|text| Head::decode(0, text)) {
            self.sync.glimpse = Game::from_position(head.position, head.seed).ok();
            self.drop_glimpse();
        }
    }
}
