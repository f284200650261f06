//! The ways to see a game of many seats as two-sided, so that the alpha-beta kernel applies.

use bestreply_alphabeta::{Engine, Tree};
use bestreply_gametree::{Game, Seat, SkipTurn};

/// Best-Reply Search (Schadd and Winands, 2011). See [`Engine`] for its methods.
///
/// Between two of the searcher's turns only one opponent moves: whichever has the most harmful
/// reply. The rest skip their turns. A round is thus two layers however many play, and the
/// searcher sees many of its own moves ahead. A seat that moves again plays out its whole turn,
/// at one layer a move.
///
/// A win or loss in that tree may not hold in real play, so it is reported as one only if a short
/// search of real moves confirms it. Otherwise it is an estimate within 1,000 of
/// ±[`Score::MAX_ESTIMATE`](crate::Score::MAX_ESTIMATE). With
/// [`Options::exact`](crate::Options::exact), every score is the tree's own, unconfirmed.
///
/// ```
/// use bestreply::prelude::*;
/// use bestreply_chinese_checkers::{ChineseCheckers, Evaluation};
///
/// let game = ChineseCheckers::new(6)?;
/// let report = BestReply::new(Evaluation::classic()).search(&game, Limits::depth(4))?;
/// assert_eq!(report.pv.len(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type BestReply<G, E> = Engine<G, E, OthersSkip>;

/// BRS+: as [`BestReply`], but the opponents not chosen play their best-ordered move instead of
/// skipping, so every position searched can really occur. See [`Engine`] for its methods.
///
/// That move is the one with the most [`gain`](crate::Evaluator::gain) for its player plus
/// [`priority`](Game::priority), or the first listed of those that tie. Wins and losses are
/// confirmed as in [`BestReply`].
///
/// ```
/// use bestreply::prelude::*;
/// use bestreply_chinese_checkers::{ChineseCheckers, Evaluation};
///
/// let record = Record::new(ChineseCheckers::new(3)?);
/// let report = BestReplyPlus::new(Evaluation::classic()).search(&record, Limits::depth(2))?;
/// assert!(record.legal_moves().contains(&report.best_move));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type BestReplyPlus<G, E> = Engine<G, E, OthersPlayGreedily>;

/// Paranoid search: every seat moves in turn, and all opponents play against the searcher.
/// See [`Engine`] for its methods.
///
/// ```
/// use bestreply::prelude::*;
/// use bestreply_chinese_checkers::{ChineseCheckers, Evaluation};
///
/// let game = ChineseCheckers::new(3)?;
/// let report = Paranoid::new(Evaluation::classic()).search(&game, Limits::depth(3))?;
/// assert_eq!(report.pv.len(), 3); // A move by each seat.
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type Paranoid<G, E> = Engine<G, E, AllAgainstOne>;

/// Marks an [`Engine`] as [`BestReply`]. The [module's page](crate::trees) has an example.
#[derive(Debug)]
pub enum OthersSkip {}

impl<G: SkipTurn> Tree<G> for OthersSkip {
    const ONE_REPLY: bool = true;
    const UNDO_SKIP: Option<fn(&mut G, Seat)> = G::UNDO_SKIP;

    #[inline(always)]
    fn skip_turn(game: &mut G) {
        game.skip_turn();
    }
}

/// Marks an [`Engine`] as [`BestReplyPlus`]. The [module's page](crate::trees) has an example.
#[derive(Debug)]
pub enum OthersPlayGreedily {}

impl<G: Game> Tree<G> for OthersPlayGreedily {
    const ONE_REPLY: bool = true;
    const PLAYS_GREEDILY: bool = true;
}

/// Marks an [`Engine`] as [`Paranoid`]. The [module's page](crate::trees) has an example.
#[derive(Debug)]
pub enum AllAgainstOne {}

impl<G: Game> Tree<G> for AllAgainstOne {}
