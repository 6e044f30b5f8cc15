//! Endgames for strong players, which the engine solves exactly.

use super::{Drill, Home};

/// How the large tiles of an endgame lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Along one edge and back along the next row.
    Snake,
    /// Packed into a corner.
    Block,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Endgame {
    /// The name that saved progress knows it by. It never changes.
    pub id: &'static str,
    pub form: Form,
    target: u64,
    start: &'static str,
}

impl Endgame {
    /// The easier of each form first.
    pub const ALL: [Endgame; 4] = [
        Endgame { id: "snake-64", form: Form::Snake, target: 64, start: "dcba_6789_3210_1000" },
        Endgame { id: "snake-128", form: Form::Snake, target: 128, start: "edcb_789a_4310_2100" },
        Endgame { id: "block-64", form: Form::Block, target: 64, start: "dc91_ba82_7613_2100" },
        Endgame { id: "block-128", form: Form::Block, target: 128, start: "eda2_cb91_8741_3100" },
    ];

    pub fn drill(&self, home: Home) -> Drill {
        Drill::built_in(self.start, self.target, home)
    }
}
