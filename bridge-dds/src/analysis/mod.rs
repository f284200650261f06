//! What players use a solver for: dealing, simulating, reviewing play, and hand records.

mod constraint;
mod dealer;
mod hand_record;
mod review;
mod simulation;

pub use constraint::Constraint;
pub use dealer::Dealer;
pub use hand_record::{HAND_RECORD_START, HandRecord};
pub use review::{Mistake, Review};
pub use simulation::{Estimate, Prospect};
