//! Checks of what a game tells a learner: its inputs and its symmetries.

use std::collections::HashSet;

use super::{Finding, after, ensure, moves_of};
use crate::Game;
use crate::engine::{Written, symmetries};

pub(super) fn check_inputs<G: Game>(start: &Written, game: &G) -> Finding {
    let written = Written::of(game);
    let (here, there) = (&written.fields, &start.fields);
    let same = here.iter().zip(there).take_while(|(a, b)| a == b).count();
    ensure!(
        here == there,
        Inputs,
        "field {} of `inputs` is {:?} here but {:?} at the start; write the same fields everywhere",
        same + 1,
        here.get(same),
        there.get(same),
    );
    written.check().map_err(|detail| (crate::MistakeKind::Inputs, detail))
}

/// An image must play as its original does. `mv` is the move whose result is compared.
pub(super) fn check_symmetries<G: Game>(game: &G, mv: G::Move) -> Finding {
    let (count, next) = (moves_of(game).len(), after(game, mv));
    let next_images: HashSet<u64> = symmetries(&next).map(|image| image.key()).collect();
    for (index, image) in symmetries(game).enumerate() {
        let (seats, turn) = (image.seats(), image.to_move());
        let same_turn = seats == game.seats() && turn == game.to_move();
        ensure!(same_turn, Symmetry, "symmetry {index} has seat {turn} of {seats} to move");
        let same_dice = image.is_chance() == game.is_chance();
        ensure!(same_dice, Symmetry, "symmetry {index} differs in whether dice are due");
        let moves = moves_of(&image);
        let found = moves.len();
        ensure!(found == count, Symmetry, "symmetry {index} has {found} moves, not {count}");

        let mirrors_next = |child: G| match next.outcome() {
            Some(outcome) => child.outcome() == Some(outcome),
            None => child.key() == next.key() || next_images.contains(&child.key()),
        };
        // A position that lists no symmetries cannot be told from its images.
        let comparable = next.outcome().is_some() || !next_images.is_empty();
        ensure!(
            !comparable || moves.into_iter().any(|mv| mirrors_next(after(&image, mv))),
            Symmetry,
            "no move in symmetry {index} does what {mv:?} does; \
             is every part of the position turned, its key too?"
        );
    }
    Ok(())
}
