//! The network's scores and its file.

use std::sync::Arc;

use bestreply_connect_four::ConnectFour;
use bestreply_gametree::{Evaluator, Game, Rng};
use bestreply_network::parts::{Block, Model, WIDTH};
use bestreply_network::{Network, NetworkError};

fn shipped() -> Network<ConnectFour> {
    Network::shipped(&ConnectFour::default()).unwrap()
}

fn read(bytes: &[u8]) -> Result<Network<ConnectFour>, NetworkError> {
    Network::from_bytes(bytes, "connect-four", &ConnectFour::default())
}

/// The definition, with nothing kept between positions.
fn plain_score(model: &Model, game: &ConnectFour) -> i32 {
    let mut active = Vec::new();
    model.layout.list(game, &mut active);
    let output = |block: &Block| {
        let head = &block.heads[game.to_move()];
        let term = |unit: usize| {
            let inputs =
                active.iter().map(|&input| i64::from(block.rows[usize::from(input)].0[unit]));
            let sum = i64::from(block.biases[game.to_move()].0[unit]) + inputs.sum::<i64>();
            sum.clamp(0, 255).pow(2) / 2 * i64::from(head.weights.0[unit])
        };
        (0..WIDTH).map(term).sum::<i64>() + i64::from(head.bias)
    };
    let total: i64 = model.blocks.iter().map(output).sum();
    ((total * i64::from(model.scale)) >> 23) as i32
}

/// A network of `count` blocks that all differ.
fn with_blocks(count: usize) -> Network<ConnectFour> {
    let first = shipped();
    let Model { label, layout, blocks, scale, tuning, .. } = &**first.model();
    let mut blocks = vec![blocks[0].clone(); count];
    (1..).zip(&mut blocks).for_each(|(turn, block)| block.rows.rotate_left(turn));
    Network::from_model(Arc::new(Model::new(
        label.clone(),
        layout.clone(),
        blocks,
        *scale,
        *tuning,
        "",
    )))
}

#[test]
fn scores_do_not_depend_on_what_was_scored_before() {
    let (usual, others) = (shipped(), [1, 2, 3, 4].map(with_blocks));
    let (mut rng, mut game) = (Rng::new(1), ConnectFour::default());
    for _ in 0..5000 {
        let network = others.get(rng.below(20)).unwrap_or(&usual);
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
    for network in [1, 2, 3, 4].map(with_blocks) {
        assert!(read(&network.to_bytes()).unwrap().model().blocks == network.model().blocks);
    }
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
    assert!(reason(&[&bytes[..], &vec![0; 8 << 20]].concat()).contains("at most 8 MiB"));
    assert!(reason(&with_blocks(5).to_bytes()).contains("`width` cannot be `320`"));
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
