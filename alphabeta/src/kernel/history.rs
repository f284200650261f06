//! The history heuristic: how well each quiet move has done for each side.

use bestreply_gametree::MoveId;

const HISTORY_LIMIT: i32 = 1 << 13;

/// Each thread has one. Two in a cache line would slow both threads.
#[repr(align(128))]
pub(crate) struct History {
    scores: Box<[[i16; 2]; 1 << 16]>,
    /// Every id updated since the last clearing is below this, so small games sweep little.
    used: usize,
}

impl History {
    pub(crate) fn new() -> Self {
        Self {
            scores: vec![[0; 2]; 1 << 16].try_into().expect("the length is the array's"),
            used: 0,
        }
    }

    pub(crate) fn clear(&mut self) {
        self.scores[..std::mem::take(&mut self.used)].fill([0; 2]);
    }

    pub(super) fn age(&mut self) {
        self.scores[..self.used].as_flattened_mut().iter_mut().for_each(|score| *score /= 2);
    }

    #[inline(always)]
    pub(super) fn score(&self, id: MoveId, ours: bool) -> i32 {
        self.scores[usize::from(id)][usize::from(ours)].into()
    }

    /// The nearer a score is to its limit, the less a bonus moves it.
    #[inline(always)]
    pub(super) fn update(&mut self, id: MoveId, ours: bool, bonus: i32) {
        self.used = self.used.max(usize::from(id) + 1);
        let score = &mut self.scores[usize::from(id)][usize::from(ours)];
        *score += (bonus - i32::from(*score) * bonus.abs() / HISTORY_LIMIT) as i16;
    }
}
