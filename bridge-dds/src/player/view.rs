//! What one seat can see.

use bestreply_gametree::Rng;

use super::Setting;
use super::inference::{Reading, Sampler};
use crate::{BridgeError, Card, Hand, Play, Seat};

/// The table as the player whose card comes next sees it: their own hand, dummy once the opening
/// lead is made, and the cards played. Declarer plays dummy's cards.
///
/// It does not hold who has which hidden card, so a player that is given one cannot peek.
///
/// ```
/// use bestreply::Rng;
/// use bestreply_bridge_dds::{Deal, Play, Seat, Setting, Strain, View};
///
/// let play = Play::new(Deal::random(13, &mut Rng::new(1)), Strain::NoTrump, Seat::West);
/// let view = View::of(&play, &Setting::new("3NT".parse()?, Seat::South))?;
/// assert_eq!(view.hidden_seats().count(), 3); // Dummy is not yet down.
/// let guess = view.sample(1, &mut Rng::new(2))[0];
/// assert_eq!(guess.hand(Seat::West), play.hand(Seat::West));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct View {
    pub(super) setting: Setting,
    /// The play, with the hidden hands emptied.
    pub(super) play: Play,
    /// Each hidden seat, and how many cards it has left.
    pub(super) hidden: Vec<(Seat, usize)>,
    /// Their cards, pooled.
    pub(super) pool: Hand,
}

fn hidden_from_player(play: &Play, declarer: Seat) -> impl Iterator<Item = Seat> + use<> {
    let (dummy, to_play) = (declarer.partner(), play.to_play());
    let dummy_is_down = !play.played().is_empty() || play.size() < 13 || to_play.is_with(declarer);
    let player = if to_play == dummy { declarer } else { to_play };
    Seat::ALL.into_iter().filter(move |&seat| seat != player && !(seat == dummy && dummy_is_down))
}

/// The suits in which `seat` has shown out.
pub(super) fn voids(play: &Play, seat: Seat) -> Hand {
    let led = |index: usize| play.played()[index / 4 * 4].suit();
    let discards = play
        .history()
        .enumerate()
        .filter(|&(index, (by, card))| by == seat && card.suit() != led(index));
    discards.fold(Hand::default(), |voids, (index, _)| voids | Hand::DECK.suit(led(index)))
}

impl View {
    /// What the seat to play sees of `play`.
    ///
    /// # Errors
    /// If the play is over, or is in another strain than the contract.
    pub fn of(play: &Play, setting: &Setting) -> Result<Self, BridgeError> {
        setting.check(play)?;
        Ok(Self::unchecked(play, setting))
    }

    pub(super) fn unchecked(play: &Play, setting: &Setting) -> Self {
        let hidden: Vec<_> = hidden_from_player(play, setting.declarer)
            .map(|seat| (seat, play.hand(seat).len()))
            .collect();
        let (mut play, mut pool) = (*play, Hand::default());
        hidden
            .iter()
            .for_each(|&(seat, _)| pool = pool | std::mem::take(&mut play.hands[seat as usize]));
        Self { setting: setting.clone(), play, hidden, pool }
    }

    /// The view after `played`, in a full deal of which only some `hands` are known. They are as
    /// [`Deal::parse_partial`](crate::Deal::parse_partial) gives them.
    ///
    /// # Errors
    /// If a card cannot have been played, or a hand that the player sees is not given.
    pub fn from_partial(
        hands: [Option<Hand>; 4],
        setting: &Setting,
        leader: Seat,
        played: &[Card],
    ) -> Result<Self, BridgeError> {
        let mut pool = hands.iter().flatten().fold(Hand::DECK, |pool, &hand| pool - hand);
        if hands.iter().flatten().any(|hand| hand.len() != 13)
            || pool.len() != 13 * hands.iter().filter(|hand| hand.is_none()).count()
        {
            return Err(BridgeError::invalid("only a full deal may have hands left out"));
        }
        let mut play = Play::with_hands(
            hands.map(Option::unwrap_or_default),
            13,
            setting.contract.bid.strain(),
            leader,
        );
        for &card in played {
            let seat = play.to_play();
            if hands[seat as usize].is_none() {
                if !pool.contains(card) {
                    return Err(BridgeError::NotHeld(seat, card));
                } else if voids(&play, seat).contains(card) {
                    return Err(BridgeError::invalid(format!(
                        "{seat:#} plays {card} after showing out of {:#}",
                        card.suit()
                    )));
                }
                (pool, play.hands[seat as usize]) = (pool - card, card.into());
            }
            play.play(card)?;
        }
        setting.check(&play)?;
        let left = |seat: Seat| 13 - play.history().filter(|played| played.0 == seat).count();
        let hidden: Vec<_> =
            hidden_from_player(&play, setting.declarer).map(|seat| (seat, left(seat))).collect();
        if let Some(seat) = Seat::ALL.into_iter().find(|&seat| {
            hands[seat as usize].is_none() && hidden.iter().all(|other| other.0 != seat)
        }) {
            return Err(BridgeError::invalid(format!(
                "the hand of {seat:#} is in view, so it must be given"
            )));
        }
        hidden
            .iter()
            .for_each(|&(seat, _)| pool = pool | std::mem::take(&mut play.hands[seat as usize]));
        let view = Self { setting: setting.clone(), play, hidden, pool };
        let fits = view.hidden.iter().all(|&(seat, cards)| view.marked(seat).len() <= cards)
            && view.possible_anywhere() == pool;
        if fits {
            Ok(view)
        } else {
            Err(BridgeError::invalid("no deal fits the suits in which seats have shown out"))
        }
    }

    fn possible_anywhere(&self) -> Hand {
        self.hidden.iter().fold(Hand::default(), |cards, &(seat, _)| {
            cards | (self.pool - voids(&self.play, seat))
        })
    }

    /// The seat whose card comes next.
    pub fn to_play(&self) -> Seat {
        self.play.to_play()
    }

    /// The cards that it may play.
    pub fn legal(&self) -> Hand {
        self.play.legal()
    }

    /// The seats whose cards are hidden.
    pub fn hidden_seats(&self) -> impl Iterator<Item = Seat> {
        self.hidden.iter().map(|hidden| hidden.0)
    }

    /// The hidden cards that `seat` must have, because every other hidden seat has shown out.
    pub fn marked(&self, seat: Seat) -> Hand {
        let others = self.hidden_seats().filter(|&other| other != seat);
        others.fold(self.pool, |cards, other| cards & voids(&self.play, other))
    }

    /// `count` deals that fit this view, each as likely as the auction and the play make it.
    pub fn sample(&self, count: usize, rng: &mut Rng) -> Vec<Play> {
        let sampler = Sampler::new(self, Reading::Full { signals: true });
        (0..count).map(|_| sampler.draw(rng)).collect()
    }
}

impl bestreply_sampling::View for View {
    type World = Play;

    fn draw(&self, rng: &mut Rng) -> Play {
        Sampler::new(self, Reading::Full { signals: true }).draw(rng)
    }
}

impl Setting {
    pub(super) fn check(&self, play: &Play) -> Result<(), BridgeError> {
        if play.strain() != self.contract.bid.strain() {
            return Err(BridgeError::invalid(format!(
                "the play is in {}, but the contract is {}",
                play.strain(),
                self.contract
            )));
        }
        if play.tricks_left() == 0 { Err(BridgeError::PlayIsOver) } else { Ok(()) }
    }
}
