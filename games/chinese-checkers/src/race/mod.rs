//! The learned evaluation for three seats or more.

#[cfg(feature = "fitting")]
mod fitting;
mod network;
mod prediction;
mod view;

use std::fmt;
use std::sync::LazyLock;

use bestreply_gametree::{Evaluator, Game, Playable, Seat, Tuning, Weights};
#[cfg(feature = "fitting")]
pub use fitting::fit_race;
use network::{MOVE, Network};
use view::{View, with_view};

use crate::eval::has_room;
use crate::features::LAST_HOLE;
use crate::lanes::{Job, Lanes, dispatch};
use crate::{ChineseCheckers, Evaluation, Move};

/// What the tuned evaluation still charges when every marble is home.
const COST_AT_HOME: i32 = 318;
/// A forecast searches this many of the searcher's moves, if they are within this part of a move.
const BREADTH: u16 = 4;
const MARGIN_PERCENT: i32 = 80;
/// A win is worth a lead of this many moves.
const WINNING_LEAD: i32 = 12;

static NETWORK: LazyLock<Network> =
    LazyLock::new(|| Network::read(include_bytes!("../../learned-race.bin")));

/// An evaluation for three to six players, under the feature `learned`, and the strongest. It
/// has Best-Reply Search [forecast](Tuning::forecast) the opponents' moves.
///
/// A network learned by self-play tells how many moves the scored seat still needs, with the
/// ladders that everyone's marbles offer. The others' distances are those of the tuned evaluation,
/// and both help to predict their moves.
///
/// ```
/// use bestreply_chinese_checkers::{ChineseCheckers, Race};
/// use bestreply_gametree::{Evaluator, Game, Playable};
///
/// let (mut game, race) = (ChineseCheckers::new(6)?, Race::default());
/// let openings = [game.parse_move("d4-h5")?, game.parse_move("a3-e5")?];
/// let [good, poor] = openings.map(|mv| game.with_move(mv, |next| race.score(next, 0)));
/// assert!(good > poor);
/// # Ok::<(), bestreply_gametree::ParseError>(())
/// ```
#[derive(Clone)]
pub struct Race {
    opponents: Evaluation,
}

impl Default for Race {
    fn default() -> Self {
        // Read now, so that it takes no search's time.
        LazyLock::force(&NETWORK);
        Self { opponents: opponents_evaluation() }
    }
}

/// The tuned evaluation without one term, so that a move's gain is known until the last hole.
fn opponents_evaluation() -> Evaluation {
    let file = ChineseCheckers::TUNED.unwrap_or_default();
    let tuned = Weights::parse(file, ChineseCheckers::ID, ChineseCheckers::FEATURES);
    let mut weights = tuned.expect("the tuned weights are valid").values().to_vec();
    weights[LAST_HOLE] = 0;
    Evaluation::from_weights(&weights)
}

fn count_opponents(game: &ChineseCheckers) -> i32 {
    game.seats() as i32 - 1
}

struct BestSaving<'a>(&'a View, &'a ChineseCheckers);

impl Job for BestSaving<'_> {
    type Output = Option<i32>;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Option<i32> {
        let (Self(view, game), mut best) = (self, None);
        game.for_each_move::<L>(
            #[inline(always)]
            |mv| best = best.max(Some(view.saving(mv, true))),
        );
        best
    }
}

impl Evaluator<ChineseCheckers> for Race {
    fn score(&self, game: &ChineseCheckers, seat: Seat) -> i32 {
        with_view(
            game,
            seat,
            #[inline(always)]
            |view| {
                let mut score = -count_opponents(game) * view.moves_to_go;
                for other in (0..game.seats()).filter(|&other| other != seat) {
                    score += self.opponents.cost(game, other) - COST_AT_HOME;
                }
                score
            },
        )
    }

    fn gain(&self, game: &ChineseCheckers, mv: Move, seat: Seat) -> Option<i32> {
        has_room(game, 2).then(|| {
            with_view(
                game,
                seat,
                #[inline(always)]
                |view| {
                    let is_own = seat == game.to_move();
                    let progress = if is_own { 0 } else { self.opponents.saving(game, mv) };
                    count_opponents(game) * view.saving(mv, is_own) - progress
                },
            )
        })
    }

    fn best_gain(&self, game: &ChineseCheckers, seat: Seat) -> Option<i32> {
        if seat != game.to_move() || !has_room(game, 2) {
            return None;
        }
        let saving = with_view(game, seat, |view| dispatch(BestSaving(view, game)));
        Some(count_opponents(game) * saving?)
    }

    fn likely_move(
        &self,
        game: &ChineseCheckers,
        searcher: Seat,
        noise: u64,
    ) -> Option<(Move, i32)> {
        self.predict(game, searcher, noise)
    }

    fn tuning(&self, game: &ChineseCheckers) -> Tuning {
        let (mut tuning, one_move) = (self.opponents.tuning(game), count_opponents(game) * MOVE);
        if game.seats() > 2 {
            tuning.forecast = Some(one_move * MARGIN_PERCENT / 100);
            tuning.breadth = tuning.breadth.map(|[_, replies]| [BREADTH, replies]);
            tuning.win_value = WINNING_LEAD * one_move;
        }
        tuning
    }
}

impl fmt::Debug for Race {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Race").finish_non_exhaustive()
    }
}
