//! Checking a position. Of several faults, the one found first is the one that DDS reports.

use bestreply_bridge_dds::{Card, Deal, Hand, Play};

use crate::Position;
use crate::encoding::{self, STRAINS};
use crate::fault::{Fault, Result, require};

impl Position {
    /// The play from the start of the current trick, which has `target` tricks left or more.
    pub(crate) fn play(&self, target: i32) -> Result<Play> {
        let strain = encoding::nth(&STRAINS, self.trump).ok_or(Fault::Trump)?;
        let leader = encoding::seat(self.first).ok_or(Fault::First)?;
        let mut trick = self.trick()?;
        let is_holding = |&holding: &u32| holding == 0 || (1 << 2..1 << 15).contains(&holding);
        require(self.cards.as_flattened().iter().all(is_holding), Fault::SuitOrRank)?;

        let mut hands = self.cards.map(encoding::hand);
        let count: usize = hands.iter().map(|hand| hand.len()).sum();
        require(count > 0, Fault::ZeroCards)?;
        require(count <= 52, Fault::TooManyCards)?;
        let size = count.div_ceil(4);
        require(target <= size as i32, Fault::TargetOverTricksLeft)?;

        // The hands say how many cards are on the table. Any others given are left over.
        let on_table = 4 * size - count;
        trick.truncate(on_table);
        let seat = |place: usize| leader.after(place) as usize;
        let is_even = |place| hands[seat(place)].len() + usize::from(place < on_table) == size;
        require((0..4).all(is_even), Fault::CardCount)?;
        let held = hands.iter().fold(Hand::default(), |held, &hand| held | hand);
        require(!trick.iter().any(|&card| held.contains(card)), Fault::PlayedCard)?;
        require(held.len() == count, Fault::DuplicateCards)?;
        require(trick.len() == on_table, Fault::CardCount)?;

        for (place, &card) in trick.iter().enumerate() {
            hands[seat(place)] = hands[seat(place)] | card;
        }
        let deal = Deal::new(hands).map_err(|_| Fault::DuplicateCards)?;
        let mut play = Play::new(deal, strain, leader);
        trick.into_iter().try_for_each(|card| play.play_or_revoke(card)).or(Err(Fault::Unknown))?;
        Ok(play)
    }

    fn trick(&self) -> Result<Vec<Card>> {
        let given = self.trick_ranks.iter().take_while(|&&rank| rank != 0).count();
        require(self.trick_ranks[given..].iter().all(|&rank| rank == 0), Fault::SuitOrRank)?;
        let card = |place: usize| encoding::card(self.trick_suits[place], self.trick_ranks[place]);
        (0..given).map(card).collect::<Option<_>>().ok_or(Fault::SuitOrRank)
    }
}
