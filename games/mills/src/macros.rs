//! The trait items that each mill game would otherwise repeat.

/// Declares a mill game's `Classic` evaluator and its `Default` and `Playable`, given a struct
/// with a `position` field, perhaps a function for `Evaluator::gain_limit`, perhaps a method that
/// gives a note for the diagram, and any further items of `Playable`.
#[doc(hidden)]
#[macro_export]
macro_rules! playable_mills {
    ($game:ident $(with $limit:ident)? $(, noting $note:ident)? { $($items:tt)* }) => {
        /// 100 for a piece, on the board or in hand, 26 for a mill, and 8 for two in a line whose
        /// third point is free, less the opponent's.
        #[derive(Clone, Copy, Debug, Default)]
        pub struct Classic;

        impl bestreply_gametree::Evaluator<$game> for Classic {
            #[inline(always)]
            fn score(&self, game: &$game, seat: bestreply_gametree::Seat) -> i32 {
                game.position.classic_score(seat)
            }

            $(#[inline(always)]
            fn gain_limit(&self, game: &$game, _seat: bestreply_gametree::Seat) -> Option<i32> {
                $limit(game)
            })?

            fn tuning(&self, _game: &$game) -> bestreply_gametree::Tuning {
                bestreply_games_common::zero_sum(10)
            }
        }

        impl Default for $game {
            fn default() -> Self {
                "start".parse().expect("the opening position is valid")
            }
        }

        impl bestreply_gametree::Playable for $game {
            $($items)*
            const FEATURES: &'static [&'static str] = &$crate::FEATURES;

            fn classic() -> impl bestreply_gametree::Evaluator<Self> {
                Classic
            }

            #[inline(always)]
            fn features(&self, seat: bestreply_gametree::Seat) -> impl AsRef<[i32]> {
                self.position.features(seat)
            }

            fn diagram(&self) -> bestreply_gametree::Diagram {
                let diagram = self.position.diagram();
                $(let diagram = self.$note().into_iter().fold(diagram, |all, note| all.with_note(note));)?
                diagram
            }

            fn ending(&self) -> bestreply_gametree::Ending {
                self.position.ending(bestreply_games_common::endings::winner(self).is_some())
            }
        }

        #[cfg(feature = "serde")]
        bestreply_gametree::serde_as_notation!($game);
    };
}

/// The items of `Game` that are the same in every mill game. A game may name a method that writes
/// more inputs, and one that tells whether a position has the board's symmetries.
#[doc(hidden)]
#[macro_export]
macro_rules! mill_rules {
    ($(more_inputs: $extra:ident)? $(symmetric_if: $symmetric:ident)?) => {
        type Move = $crate::Move;

        bestreply_games_common::stall_rules!(position.turn, shortest_cycle: 4);

        #[inline(always)]
        fn move_id(mv: $crate::Move) -> bestreply_gametree::MoveId {
            mv.id()
        }

        #[inline(always)]
        fn priority(&self, mv: $crate::Move) -> i32 {
            self.position.priority(mv)
        }

        #[inline(always)]
        fn is_capture(&self, mv: $crate::Move) -> bool {
            mv.removes()
        }

        #[inline(always)]
        fn inputs(&self, inputs: &mut impl bestreply_gametree::Inputs) {
            self.position.inputs(inputs);
            $(self.$extra(inputs);)?
        }

        fn symmetry(&self, index: usize) -> Option<Self> {
            $(if !self.$symmetric() {
                return None;
            })?
            Some(Self { position: self.position.symmetry(index)?, ..*self })
        }
    };
}
