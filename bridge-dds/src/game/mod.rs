//! The game itself, as small types that cannot hold an illegal value.

mod auction;
mod cards;
mod contract;
mod deal;
mod par;
mod play;
mod seats;
#[cfg(feature = "serde")]
mod stored;

pub use auction::{Auction, Call};
pub use cards::{Card, Hand, Strain, Suit};
pub use contract::{Bid, Contract, Doubling, imps};
pub use deal::Deal;
pub(crate) use deal::add_ranks;
pub use par::{Par, TrickTable};
pub use play::Play;
pub(crate) use play::winning_place;
pub use seats::{Seat, Vulnerability};
#[cfg(feature = "serde")]
pub(crate) use stored::serde_by_way_of;
