//! Network files. The input is a header, an empty line, and bytes to lay over the shipped numbers.
#![no_main]

use bestreply::prelude::*;
use bestreply::{Network, Playable};
use bestreply_connect_four::ConnectFour;
use bestreply_network::parts::{Model, checksum};

/// The header with its empty line, and what follows.
fn split(file: &[u8]) -> (&[u8], &[u8]) {
    file.split_at(file.windows(2).position(|pair| pair == b"\n\n").map_or(0, |end| end + 2))
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = Model::from_bytes(bytes);

    // With its length and checksum right, a file gets past the first checks.
    let ((header, noise), (_, numbers)) = (split(bytes), split(ConnectFour::NETWORKS[0]));
    let mut file = [header, &numbers[..numbers.len() - 8]].concat();
    file.iter_mut()
        .rev()
        .take(numbers.len() - 8)
        .zip(noise)
        .for_each(|(byte, noise)| *byte ^= noise);
    file.extend(checksum(&file));

    let game = ConnectFour::after("4453").unwrap();
    let Ok(network) = Network::from_bytes(&file, ConnectFour::ID, &game) else { return };
    let again = Network::from_bytes(&network.to_bytes(), ConnectFour::ID, &game).unwrap();
    assert_eq!(again.score(&game, 0), network.score(&game, 0));
    let mut engine = AlphaBeta::with_options(network, Options::default().hash_mib(1)).unwrap();
    engine.search(&game, Limits::nodes(200)).unwrap();
});
