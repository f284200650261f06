//! The network's scores and its file.

use std::sync::Arc;

use bestreply_connect_four::ConnectFour;
use bestreply_gametree::{Evaluator, Game, Rng};
use bestreply_network::parts::{Model, WIDTH};
use bestreply_network::{Network, NetworkError};

fn shipped() -> Network<ConnectFour> {
    Network::shipped(&ConnectFour::default()).unwrap()
}

fn read(bytes: &[u8]) -> Result<Network<ConnectFour>, NetworkError> {
    Network::from_bytes(bytes, "connect-four", &ConnectFour::default())
}

/// The definition, with nothing kept between positions.
fn plain_score(model: &Model, game: &ConnectFour) -> i32 {
    let (parameters, mut active) = (&model.parameters, Vec::new());
    model.layout.list(game, &mut active);
    let head = &parameters.heads[game.to_move()];
    let term = |unit: usize| {
        let inputs =
            active.iter().map(|&input| i64::from(parameters.rows[usize::from(input)].0[unit]));
        let sum = i64::from(parameters.biases[game.to_move()].0[unit]) + inputs.sum::<i64>();
        sum.clamp(0, 255).pow(2) / 2 * i64::from(head.weights.0[unit])
    };
    let total = (0..WIDTH).map(term).sum::<i64>() + i64::from(head.bias);
    ((total * i64::from(model.scale)) >> 23) as i32
}

#[test]
fn scores_do_not_depend_on_what_was_scored_before() {
    let first = shipped();
    let Model { label, layout, parameters, scale, tuning, .. } = &**first.model();
    let mut other = parameters.clone();
    other.rows.reverse();
    let second = Model::new(label.clone(), layout.clone(), other, *scale, *tuning, "");
    let networks = [first.clone(), Network::from_model(Arc::new(second))];

    let (mut rng, mut game) = (Rng::new(1), ConnectFour::default());
    for _ in 0..5000 {
        let network = &networks[usize::from(rng.below(20) == 0)];
        let expected = plain_score(network.model(), &game);
        assert_eq!(network.score(&game, game.to_move()), expected, "{game}");
        assert_eq!(network.score(&game, 1 - game.to_move()), -expected);
        game.play(game.random_move(&mut rng, &mut Vec::new()).unwrap());
        if game.outcome().is_some() {
            game = ConnectFour::default();
        }
    }
}

#[test]
fn a_file_survives_reading_and_writing() {
    let bytes = shipped().to_bytes();
    assert!(bytes == <ConnectFour as bestreply_gametree::Playable>::NETWORKS[0]);
    assert!(
        bytes.starts_with(b"bestreply-network 1\ngame connect-four\nrules \nseats 2\ninputs set49")
    );
}

#[test]
fn a_wrong_file_is_refused_with_the_reason() {
    let (bytes, game) = (shipped().to_bytes(), ConnectFour::default());
    let reason = |bytes: &[u8]| read(bytes).unwrap_err().to_string();
    let edited = |from: &str, to: &str| {
        let at = bytes.windows(from.len()).position(|part| part == from.as_bytes()).unwrap();
        [&bytes[..at], to.as_bytes(), &bytes[at + from.len()..]].concat()
    };
    assert!(reason(b"bestreply-weights 1 connect-four\n").contains("not a network"));
    assert!(reason(&edited("network 1", "network 2")).contains("version `2`"));
    assert!(reason(&edited("\n", "\r\n")).contains("line endings"));
    assert!(reason(&edited("seats 2", "seats 9")).contains("`seats` cannot be `9`"));
    assert!(reason(&edited("note ", "note !")).contains("checksum"));
    assert!(reason(&bytes[..bytes.len() - 7]).contains("cut short by 7 bytes"));
    assert!(reason(&[&bytes[..], &[0; 3]].concat()).contains("3 bytes too many"));
    assert!(reason(&[&bytes[..], &vec![0; 2 << 20]].concat()).contains("at most 2 MiB"));
    for name in ["gomoku", "connect-four +pop-out"] {
        let refusal = Network::from_bytes(&bytes, name, &game).unwrap_err().to_string();
        assert!(refusal.contains("is for `connect-four` with 2 seats") && refusal.contains(name));
    }

    let mut model = Model::from_bytes(&bytes).unwrap();
    let swapped = model.layout.to_text().replacen("set49 set49", "set48 set50", 1);
    model.layout = bestreply_network::parts::Layout::from_text(&swapped).unwrap();
    assert_eq!(read(&model.to_bytes()).unwrap_err(), NetworkError::OtherInputs);
}

#[test]
fn no_cut_or_changed_file_is_accepted() {
    let (bytes, mut rng) = (shipped().to_bytes(), Rng::new(2));
    for place in (0..400).chain((0..100).map(|_| rng.below(bytes.len()))).collect::<Vec<_>>() {
        let mut changed = bytes.clone();
        changed[place] ^= 1 << rng.below(8);
        assert!(read(&changed).is_err() && read(&bytes[..place]).is_err(), "at {place}");
    }
}
