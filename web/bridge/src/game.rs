//! A board in play, as the page stores it.

use bestreply_bridge_dds::{Card, Mode, Play, Player, Seat};
use serde::Deserialize;

use crate::Fallible;
use crate::board::Board;

#[derive(Deserialize)]
pub(crate) struct Game {
    pub(crate) board: Board,
    /// The seat that the person chose.
    seat: Seat,
    pub(crate) played: Vec<Card>,
    /// Declarer's tricks in all, if a claim has ended the play.
    claimed: Option<u8>,
    pub(crate) player: Strength,
    pub(crate) seed: u32,
}

#[derive(Deserialize)]
pub(crate) struct Strength {
    level: u8,
    pub(crate) cheating: bool,
    mode: Mode,
}

impl Game {
    pub(crate) fn player(&self) -> Fallible<Player> {
        Ok(Player::new(self.player.level)?.mode(self.player.mode).seed(self.seed.into()))
    }

    /// Where the person sits. One who chose dummy's seat changes places with declarer.
    pub(crate) fn own_seat(&self) -> Seat {
        if self.seat.is_with(self.board.declarer) { self.board.declarer } else { self.seat }
    }

    pub(crate) fn person_plays(&self, seat: Seat) -> bool {
        seat == self.own_seat() || (seat.is_with(self.seat) && seat.is_with(self.board.declarer))
    }

    /// The position after the first so many cards.
    pub(crate) fn after(&self, cards: usize) -> Fallible<Play> {
        let mut play = self.board.start();
        for &card in self.played.get(..cards).ok_or("fewer cards have been played")? {
            play.play(card)?;
        }
        Ok(play)
    }

    pub(crate) fn position(&self) -> Fallible<Play> {
        self.after(self.played.len())
    }

    /// Declarer's tricks, if the board is over.
    pub(crate) fn result(&self) -> Fallible<Option<u8>> {
        let play = self.position()?;
        let (won, left) = (play.tricks_won(self.board.declarer), play.tricks_left());
        match self.claimed {
            Some(tricks) if !(won..=won + left).contains(&tricks) => {
                Err(format!("declarer cannot end with the {tricks} tricks claimed").into())
            }
            claimed => Ok(claimed.or((left == 0).then_some(won))),
        }
    }

    /// The position, if a card is due from the person, or else from the card player.
    pub(crate) fn turn(&self, of_person: bool) -> Fallible<Play> {
        let play = self.position()?;
        if self.result()?.is_some() {
            Err("the board is over".into())
        } else if self.person_plays(play.to_play()) != of_person {
            Err(format!("{:#} is to play", play.to_play()).into())
        } else {
            Ok(play)
        }
    }

    /// The cards that stay played when the person takes back their last card, or their claim.
    pub(crate) fn before_last_action(&self, play: &Play) -> Option<usize> {
        let own_cards = play.history().enumerate().filter(|(_, by)| self.person_plays(by.0));
        self.claimed.map(|_| self.played.len()).or(own_cards.last().map(|(index, _)| index))
    }
}
