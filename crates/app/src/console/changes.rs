//! Notices each change to the running game, for the event `game2048:change`.

use crate::base::effect::Effect;
use crate::host::Host;
use pocket2048::Position;
use pocket2048_store::GameId;

#[derive(Default)]
pub(crate) struct Changes {
    last: Option<(GameId, usize, Position)>,
}

impl Changes {
    /// The game that the page opens on is no change.
    pub fn report(&mut self, host: &mut Host) {
        let save = host.session.save();
        let now = (save.id, save.game.moves(), save.game.position());
        if self.last.replace(now).is_some_and(|last| last != now) {
            host.effects.push(Effect::GameChanged(super::state_json(host)));
        }
    }
}
