mod commands;

use std::collections::{HashMap, HashSet};

use bestreply::prelude::*;
use bestreply::{MctsOptions, Playable, Rng, random_playout};
use bestreply_arena::{Entrant, Match, Openings};
use bestreply_sampling::{Hidden, Honest, IsMcts, Sampler, View};

use crate::cards::*;
use crate::hearts;
use crate::rules::Hearts;

/// A random deal after some random moves, which may be passes.
fn position(seed: u64, plies: u32) -> Hearts {
    let mut rng = Rng::new(seed);
    let mut game = Hearts::shuffled(&mut rng);
    random_playout(&mut game, plies, &mut rng, &mut Vec::new());
    game
}

fn cards(text: &str) -> Cards {
    text.split(' ').map(|card| card.parse::<Card>().unwrap().bit()).sum()
}

fn play(game: &mut Hearts, moves: &str) {
    moves.split(' ').for_each(|card| game.play(game.parse_move(card).unwrap()));
}

#[test]
fn the_rules_conform() {
    check_game(&"start".parse::<Hearts>().unwrap(), &Hearts::classic()).unwrap();
}

#[test]
fn passed_cards_arrive_together_and_the_two_of_clubs_leads() {
    let mut game = Hearts::new(1, [CLUBS, CLUBS << 16, SPADES, HEARTS]);
    play(&mut game, "C2 C3 C4");
    assert_eq!(game.legal(), CLUBS << 16);
    play(&mut game, "D2 D3 D4 SQ SK SA H2 H3 H4");
    assert_eq!(game.hand(0), CLUBS & !cards("C2 C3 C4") | cards("H2 H3 H4"));
    assert_eq!((game.turn, game.legal()), (1, TWO_OF_CLUBS));
    play(&mut game, "C2 S2");
    assert_eq!(game.legal(), cards("SK SA"), "no penalty card on the first trick");
    play(&mut game, "SA CA");
    assert_eq!((game.turn, game.legal() & HEARTS), (0, 0), "hearts are not broken");
}

#[test]
fn whoever_takes_every_penalty_card_makes_the_others_pay() {
    let mut game = Hearts::new(0, [CLUBS, CLUBS << 16, SPADES, HEARTS]);
    random_playout(&mut game, 52, &mut Rng::new(0), &mut Vec::new());
    assert_eq!(game.outcome(), Some(Outcome::payoffs([0, -26, -26, -26])));
}

#[test]
fn a_drawn_world_has_the_same_view_and_could_have_been_played() {
    for seed in 0..300 {
        let game = position(seed, seed as u32 % 64);
        assert_eq!(game.to_string().parse::<Hearts>().unwrap(), game);
        for seat in 0..4 {
            let world = game.view(seat).draw(&mut Rng::new(seed));
            assert_eq!(world.view(seat), game.view(seat));
            assert_eq!(world.to_string().parse::<Hearts>().unwrap(), world);
        }
    }
}

#[test]
fn every_placing_of_the_unseen_cards_is_equally_likely() {
    let games = (0..).map(|seed| position(seed, 44)).filter(|game| game.direction == 0);
    for game in games.take(5) {
        let (view, mut rng, mut counts) = (game.view(game.turn), Rng::new(0), HashMap::new());
        (0..30_000).for_each(|_| *counts.entry(view.draw(&mut rng).held).or_insert(0.0) += 1.0);
        let expected = 30_000.0 / counts.len() as f64;
        assert!(counts.contains_key(&game.held));
        assert!(counts.values().all(|count| f64::abs(count - expected) < 5.0 * expected.sqrt()));
    }
}

#[test]
fn moving_the_unseen_cards_never_changes_the_choice() {
    let open_cards = |seed| Mcts::with_options(seed, MctsOptions::default().lines(13)).unwrap();
    let agents: [&dyn Fn() -> Box<dyn Agent<Hearts>>; 3] = [
        &|| Box::new(Honest(IsMcts::new(7).lines(13))),
        &|| Box::new(Honest(Sampler::new(open_cards(7), 7).worlds(4))),
        &|| Box::new(open_cards(7)),
    ];
    let mut changes = [0; 3];
    for seed in 0..48 {
        let game = position(seed, seed as u32);
        let moved = game.view(game.turn).draw(&mut Rng::new(seed));
        for (agent, changes) in agents.iter().zip(&mut changes) {
            let answer = |game| {
                let report = agent().search(game, Limits::nodes(300)).unwrap();
                (report.best_move, report.lines)
            };
            *changes += usize::from(answer(&game) != answer(&moved));
        }
    }
    assert_eq!(changes[..2], [0, 0]);
    assert!(changes[2] > 24, "an agent that peeks is caught");
}

fn contest(agents: &[&str], games: u64) -> Match {
    let start = hearts().open("start").unwrap();
    let entrants = agents.iter().map(|agent| Entrant::parse_for(agent, &start).unwrap()).collect();
    Match::new(Openings::random(start), entrants).unwrap().games(games)
}

#[test]
fn every_entrant_holds_each_hand_of_a_deal() {
    let agents = ["easy", "thumb", "random", "sampler:nodes=40,worlds=2"];
    for count in 2..=4 {
        let results = contest(&agents[..count], 12).run().unwrap();
        assert!(results.iter().all(|game| game.forfeit.is_none() && game.payoffs.len() == 4));
        let deals: HashSet<_> = results.iter().map(|game| &game.position).collect();
        assert_eq!(deals.len(), 12 / count);
        let holdings = results.iter().flat_map(|game| {
            game.seating.iter().enumerate().map(|holding| (&game.position, holding))
        });
        assert_eq!(holdings.collect::<HashSet<_>>().len(), 12 * 4);
    }
}

#[test]
fn the_search_beats_the_rule_of_thumb() {
    let contest = contest(&["hard", "thumb"], 200);
    let payoff = contest.ratings(&contest.run().unwrap())[0].payoff.unwrap();
    assert!(payoff.lead > payoff.margin.unwrap(), "{payoff:?}");
}

#[test]
fn an_agent_that_would_see_every_hand_is_refused() {
    let start = hearts().open("start").unwrap();
    for name in ["mcts", "paranoid:depth=2", "strength=50"] {
        let error = start.agent(&name.parse().unwrap(), 0).err().unwrap().to_string();
        assert!(error.contains("only its own hand") && error.contains("ismcts"), "{error}");
    }
}
