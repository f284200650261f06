//! How a game ended.

use crate::{Game, MAX_SEATS, Score, Seat};

/// The end of a game: a win for one seat and its partners, a draw, or a payoff for each seat.
///
/// ```
/// use bestreply::{Outcome, Score};
/// use bestreply_connect_four::ConnectFour;
///
/// let game = ConnectFour::default();
/// assert_eq!(Outcome::win(1).winner(), Some(1));
/// assert_eq!(Outcome::DRAW.share(&game, 0), 0.5);
/// assert_eq!(Outcome::payoffs([12, -12]).score(&game, 1, 0), Score::estimate(-12));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Outcome(Ending);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
enum Ending {
    #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::stored::seat"))]
    Win(u8),
    Draw,
    Payoffs([i16; MAX_SEATS]),
}

impl Outcome {
    /// Nobody wins.
    pub const DRAW: Self = Self(Ending::Draw);

    /// `seat` and its partners win, and the others lose.
    #[inline]
    pub const fn win(seat: Seat) -> Self {
        Self(Ending::Win(if seat < u8::MAX as Seat { seat as u8 } else { u8::MAX }))
    }

    /// Each seat gets its own payoff, on the evaluation's scale, for games played for points.
    ///
    /// Give partners the same payoff, and make a two-sided game's payoffs opposites.
    pub fn payoffs(by_seat: impl IntoIterator<Item = i16>) -> Self {
        let mut by_seat = by_seat.into_iter();
        Self(Ending::Payoffs(std::array::from_fn(|_| by_seat.next().unwrap_or(0))))
    }

    /// The seat named by [`win`](Self::win), if the game ended that way.
    #[inline]
    pub fn winner(self) -> Option<Seat> {
        match self.0 {
            Ending::Win(seat) => Some(seat.into()),
            _ => None,
        }
    }

    /// The value of this ending to `seat`, when it lies `plies` ahead.
    #[inline]
    pub fn score<G: Game>(self, game: &G, seat: Seat, plies: u32) -> Score {
        match self.0 {
            Ending::Win(winner) if game.team(winner.into()) == game.team(seat) => {
                Score::win_in(plies)
            }
            Ending::Win(_) => Score::loss_in(plies),
            Ending::Draw => Score::DRAW,
            Ending::Payoffs(payoffs) => Score::estimate(payoffs.get(seat).map_or(0, |&p| p.into())),
        }
    }

    /// The part of one point that `seat` earns: the teams that did best divide it.
    pub fn share<G: Game>(self, game: &G, seat: Seat) -> f64 {
        let own = self.score(game, seat, 0);
        let mut leading_teams = 0u32;
        for other in 0..game.seats() {
            let score = self.score(game, other, 0);
            if score > own {
                return 0.0;
            }
            let first_of_team = (0..other).all(|earlier| game.team(earlier) != game.team(other));
            leading_teams += u32::from(score == own && first_of_team);
        }
        1.0 / f64::from(leading_teams.max(1))
    }
}
