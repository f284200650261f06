//! Drawing by weight.

use bestreply_gametree::Rng;

/// Items, collected with their weights.
#[derive(Clone)]
pub(super) struct Urn<T> {
    items: Vec<T>,
    running_totals: Vec<f64>,
}

impl<T> Urn<T> {
    pub(super) fn total(&self) -> f64 {
        self.running_totals.last().copied().unwrap_or(0.0)
    }

    /// One item, each in proportion to its weight. The urn must not be empty.
    pub(super) fn draw(&self, rng: &mut Rng) -> &T {
        let point = rng.fraction() * self.total();
        let index = self.running_totals.partition_point(|&total| total <= point);
        &self.items[index.min(self.items.len() - 1)]
    }
}

impl<T> FromIterator<(T, f64)> for Urn<T> {
    fn from_iter<I: IntoIterator<Item = (T, f64)>>(weighted: I) -> Self {
        let running = weighted.into_iter().scan(0.0, |total, (item, weight)| {
            *total += weight;
            Some((item, *total))
        });
        let (items, running_totals) = running.unzip();
        Self { items, running_totals }
    }
}
