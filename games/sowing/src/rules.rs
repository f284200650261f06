//! Stores, turns and endings.

use bestreply_games_common::{Bits, Turn, more_wins, nth_bit, stall_rules};
use bestreply_gametree::{Dial, Game, Inputs, Level, MoveId, Outcome, Plan, Rng, Seat};

use crate::Pits;

/// A position of a sowing game. The default is the opening position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sowing<P> {
    pub(crate) pits: P,
    /// By side.
    pub(crate) stores: [u8; 2],
    pub(crate) turn: Turn,
}

/// A move: a pit of the mover's row, written as its number from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pit(pub(crate) u8);

impl<P: Pits> Sowing<P> {
    /// The pits, as the seat to move sees them.
    #[inline(always)]
    #[doc(hidden)]
    pub fn pits(&self) -> &P {
        &self.pits
    }

    /// The seeds that `seat` has captured.
    #[inline(always)]
    pub fn store(&self, seat: Seat) -> i32 {
        self.stores[self.side(seat)].into()
    }

    /// The side of [`pits`](Self::pits) that `seat` has.
    #[inline(always)]
    #[doc(hidden)]
    pub fn side(&self, seat: Seat) -> usize {
        (seat ^ self.to_move()) & 1
    }

    #[inline(always)]
    fn haul(&self, pit: Pit) -> [u8; 2] {
        self.pits.clone().sow(pit.0.into())
    }
}

impl<P: Pits> Game for Sowing<P> {
    type Move = Pit;

    // For a position to recur seeds must go all the way round, so every pit must be sown.
    stall_rules!(turn, shortest_cycle: 2 * P::PITS as u32);

    #[inline(always)]
    fn moves(&self, moves: &mut Vec<Pit>) {
        let (playable, mut listed, mut count) = (self.pits.playable(), [Pit(0); 16], 0);
        for pit in 0..P::PITS as u8 {
            listed[count % 16] = Pit(pit);
            count += usize::from(playable.has(pit));
        }
        moves.extend(listed);
        moves.truncate(moves.len() - listed.len() + count);
    }

    #[inline(always)]
    fn play(&mut self, pit: Pit) {
        let [own, other] = self.pits.sow(pit.0.into());
        self.stores = [self.stores[1] + other, self.stores[0] + own];
        self.turn.pass(own + other > 0);
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        let decided = self.stores[0].max(self.stores[1]) > P::SEEDS / 2;
        let halted = self.turn.quiet() >= P::QUIET_LIMIT || self.pits.playable() == 0;
        // More than half of the seeds is also the larger total.
        (decided || halted).then(|| self.repetition_outcome())
    }

    fn repetition_outcome(&self) -> Outcome {
        more_wins([0, 1].map(|seat| self.store(seat) + self.pits.total(self.side(seat))))
    }

    #[inline(always)]
    fn repetition_key(&self) -> u64 {
        self.pits.key() ^ self.turn.key_with(self.stores[0].into())
    }

    #[inline(always)]
    fn move_id(pit: Pit) -> MoveId {
        pit.0.into()
    }

    #[inline(always)]
    fn random_move(&self, rng: &mut Rng, _scratch: &mut Vec<Pit>) -> Option<Pit> {
        let playable = self.pits.playable();
        playable.any().then(|| Pit(nth_bit(playable, rng.below(playable.count() as usize) as u32)))
    }

    #[inline(always)]
    fn priority(&self, pit: Pit) -> i32 {
        let [own, other] = self.haul(pit);
        i32::from(own) - i32::from(other)
    }

    #[inline(always)]
    fn is_capture(&self, pit: Pit) -> bool {
        self.haul(pit)[0] > 0
    }

    #[inline(always)]
    fn inputs(&self, inputs: &mut impl Inputs) {
        self.pits.inputs(inputs);
        let winning = usize::from(P::SEEDS / 2) + 1;
        inputs.one_of(self.stores[0].into(), winning);
        inputs.one_of(self.stores[1].into(), winning);
        self.turn.write_stall(inputs, P::QUIET_LIMIT);
    }

    fn plan(&self, level: Level) -> Plan<Self> {
        Plan::standard(level, P::DEPTHS).with_pool(2, P::LEAN)
    }

    fn dial(&self) -> Dial {
        P::DIAL
    }
}
