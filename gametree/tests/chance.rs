//! Rolls are drawn by weight, and the conformance check names mistakes in them.

use bestreply_gametree::{
    Agent, Game, Limits, MistakeKind, Outcome, RandomAgent, Record, Rng, Root, SearchError, Seat,
    check_game, draw_roll, random_playout,
};

/// A loaded coin is tossed, and the seat that it names says "done" and wins.
#[derive(Clone, Hash)]
struct Toss<const DECLARED: bool> {
    weights: [u32; 2],
    shown: Option<u8>,
    over: bool,
}

fn toss<const DECLARED: bool>(weights: [u32; 2]) -> Toss<DECLARED> {
    Toss { weights, shown: None, over: false }
}

impl<const DECLARED: bool> Game for Toss<DECLARED> {
    type Move = u8;
    const HAS_CHANCE: bool = DECLARED;

    fn to_move(&self) -> Seat {
        self.shown.unwrap_or(0).into()
    }
    fn moves(&self, moves: &mut Vec<u8>) {
        moves.extend(if self.is_chance() { 0..2 } else { 2..3 });
    }
    fn play(&mut self, mv: u8) {
        self.over = self.shown.is_some();
        self.shown.get_or_insert(mv);
    }
    fn outcome(&self) -> Option<Outcome> {
        self.over.then(|| Outcome::win(self.to_move()))
    }
    fn is_chance(&self) -> bool {
        self.shown.is_none()
    }
    fn chance_weight(&self, side: u8) -> u32 {
        self.weights[usize::from(side)]
    }
}

#[test]
fn every_way_of_playing_at_random_honours_the_weights() {
    let game = toss::<true>([9, 1]);
    let (mut agent, mut rng) = (RandomAgent::new(1), Rng::new(2));
    let mut ones = [0u32; 5];
    for _ in 0..4000 {
        let (mut played, mut record) = (game.clone(), Record::new(game.clone()));
        random_playout(&mut played, 9, &mut rng, &mut Vec::new());
        let drawn = [
            draw_roll(&game, &mut rng, &mut Vec::new()),
            game.random_move(&mut rng, &mut Vec::new()),
            agent.search(&game, Limits::default()).ok().map(|report| report.best_move),
            played.shown,
            record.roll(&mut rng),
        ];
        ones.iter_mut().zip(drawn).for_each(|(sum, side)| *sum += u32::from(side.unwrap()));
    }
    // The standard deviation is 19.
    assert!(ones.iter().all(|count| count.abs_diff(400) < 80), "{ones:?}");
}

#[test]
fn a_record_rolls_only_when_the_dice_are_due() {
    let (mut record, mut rng) = (Record::new(toss::<true>([1, 1])), Rng::new(0));
    assert_eq!(Root::from(&record).choices(), Err(SearchError::RollDue));
    assert!(record.roll(&mut rng).is_some());
    assert_eq!((record.roll(&mut rng), record.moves().len()), (None, 1));
    assert_eq!(Root::from(&record).choices(), Ok(vec![2]));
    assert_eq!(Root::from(&record).moves_without_chance(), Err(SearchError::HasChance));
}

fn mistake<G: Game>(game: &G, score: i32) -> Option<MistakeKind> {
    check_game(game, &|_: &G, _| score).err().map(|mistake| mistake.kind)
}

#[test]
fn mistakes_in_the_dice_are_found() {
    assert_eq!(mistake(&toss::<true>([3, 1]), 1000), None);
    assert_eq!(mistake(&toss::<false>([3, 1]), 0), Some(MistakeKind::Chance));
    assert_eq!(mistake(&toss::<true>([3, 0]), 0), Some(MistakeKind::Chance));
    assert_eq!(mistake(&toss::<true>([u32::MAX, 1]), 0), Some(MistakeKind::Chance));
    assert_eq!(mistake(&toss::<true>([3, 1]), 1001), Some(MistakeKind::ScoreRange));
}
