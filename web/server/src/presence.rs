//! Who is connected to a room.

use std::sync::Arc;

use tokio::sync::watch;

const TAG_DIGITS: usize = 16;

/// The 32 hexadecimal digits by which a player is known. The room is shown only the first half,
/// the tag, so nobody else can present the whole and take the player's place.
pub(crate) type Badge = Arc<str>;

/// The badge of each connection. Equal badges are told apart by their addresses.
#[derive(Clone, Default)]
pub(crate) struct Presence(watch::Sender<Vec<Badge>>);

impl Presence {
    /// Adds a connection, in place of any other that has the same badge.
    pub fn attend(&self, badge: Badge) -> Attendance {
        let changes = self.0.subscribe();
        self.0.send_modify(|badges| {
            badges.retain(|other| *other != badge);
            badges.push(badge.clone());
        });
        Attendance { presence: self.clone(), badge, changes }
    }
}

/// One connection's place among those present, until it is dropped.
pub(crate) struct Attendance {
    presence: Presence,
    badge: Badge,
    changes: watch::Receiver<Vec<Badge>>,
}

impl Attendance {
    /// Everyone's tags with spaces between, or `None` if a later connection took this one's place.
    pub fn roll_call(&mut self) -> Option<String> {
        let badges = self.changes.borrow_and_update();
        let tags: Vec<&str> = badges.iter().map(|badge| &badge[..TAG_DIGITS]).collect();
        badges.iter().any(|badge| Arc::ptr_eq(badge, &self.badge)).then(|| tags.join(" "))
    }

    pub async fn wait_for_change(&mut self) {
        // The sender lives as long as `self.presence`, so this cannot fail.
        _ = self.changes.changed().await;
    }
}

impl Drop for Attendance {
    fn drop(&mut self) {
        self.presence
            .0
            .send_modify(|badges| badges.retain(|badge| !Arc::ptr_eq(badge, &self.badge)));
    }
}
