//! What each seat has learned from the cards played before a simulation begins.
//!
//! Simulated seats that forgot those would fall for swindles that no real opponent does.

use std::sync::OnceLock;

use super::cards::Record;
use super::customs::Reader;
use crate::{Seat, View};

pub(in crate::player) struct Past<'a> {
    view: &'a View,
    signals: bool,
    /// By the seat that is read, then by whether its partner is the reader.
    records: [[OnceLock<Record>; 2]; 4],
}

impl<'a> Past<'a> {
    pub(in crate::player) fn of(view: &'a View, signals: bool) -> Self {
        Self { view, signals, records: Default::default() }
    }

    /// How many cards it covers.
    pub(super) fn len(&self) -> usize {
        self.view.play.played().len()
    }

    /// The cards of `seat`, as `reader` reads them.
    pub(super) fn record(&self, seat: Seat, reader: Seat) -> &Record {
        let View { play, setting, .. } = self.view;
        self.records[seat as usize][usize::from(seat.is_with(reader))].get_or_init(|| {
            Record::new(play, setting, seat, Reader::new(setting, reader, seat, self.signals))
        })
    }
}
