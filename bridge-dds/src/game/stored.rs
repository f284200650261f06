//! Cards, deals, auctions and plays under serde. Reading checks them as their constructors do.

use bestreply_gametree::serde_as_notation;
use serde::{Deserialize, Serialize};

use crate::{
    Auction, Bid, BridgeError, Call, Card, Contract, Deal, Hand, Play, Seat, Strain, Suit,
    TrickTable, Vulnerability,
};

serde_as_notation!(Seat, Vulnerability, Strain, Card, Hand, Call, Bid, Contract, Deal);

/// Implements serde's traits for `$type` by way of a `$stored` form, which `$load` checks.
macro_rules! serde_by_way_of {
    ($type:ty, $stored:ty, $store:expr, $load:expr) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let store: fn(&Self) -> $stored = $store;
                serde::Serialize::serialize(&store(self), serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                let load: fn($stored) -> Result<Self, $crate::BridgeError> = $load;
                load(serde::Deserialize::deserialize(input)?).map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use serde_by_way_of;

serde_by_way_of!(Suit, String, Suit::to_string, |text| {
    let suit = text.parse().ok().and_then(Suit::from_letter);
    suit.ok_or_else(|| BridgeError::expected("a suit: C, D, H or S", &text))
});

serde_by_way_of!(
    TrickTable,
    [u8; 20],
    |table| std::array::from_fn(|place| table.entries()[place]),
    |entries| TrickTable::new(entries).ok_or(BridgeError::invalid("no one takes over 13 tricks"))
);

/// Each call names its seat, since one that was made out of turn may have stood.
#[derive(Serialize, Deserialize)]
struct StoredAuction {
    dealer: Seat,
    calls: Vec<(Seat, Call)>,
}

serde_by_way_of!(
    Auction,
    StoredAuction,
    |auction| StoredAuction { dealer: auction.dealer(), calls: auction.calls().collect() },
    |StoredAuction { dealer, calls }| {
        let mut auction = Auction::new(dealer);
        calls.into_iter().try_for_each(|(seat, call)| auction.push_by(seat, call, true))?;
        Ok(auction)
    }
);

#[derive(Serialize, Deserialize)]
struct StoredPlay {
    deal: Deal,
    strain: Strain,
    leader: Seat,
    played: Vec<Card>,
}

serde_by_way_of!(
    Play,
    StoredPlay,
    |play| StoredPlay {
        deal: play.deal(),
        strain: play.strain(),
        leader: play.first_leader(),
        played: play.played().to_vec(),
    },
    |StoredPlay { deal, strain, leader, played }| {
        let mut play = Play::new(deal, strain, leader);
        played.into_iter().try_for_each(|card| play.play(card))?;
        Ok(play)
    }
);
