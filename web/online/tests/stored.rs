//! A room that the released page stored is still understood, in whatever order it comes back.

use bestreply_online::{Client, Invitation, Phase};
use serde_json::Value;

const HOST: &str = include_str!("../../fixtures/room-host-v1.json");
const GUEST: &str = include_str!("../../fixtures/room-guest-v1.json");

/// A client with the stored key, which has read nothing yet, and the stored log.
fn stored(storage: &str) -> (Client, Vec<String>) {
    let storage: Value = serde_json::from_str(storage).unwrap();
    let link = storage["bestreply.rooms"].as_str().unwrap();
    let room = storage[format!("bestreply.room.{link}")].as_str().unwrap();
    let mut room: Value = serde_json::from_str(room).unwrap();
    let invitation: Invitation = link.parse().unwrap();
    let seed = hex::decode(room["seed"].as_str().unwrap()).unwrap().try_into().unwrap();
    (Client::new(&invitation, &seed), serde_json::from_value(room["log"].take()).unwrap())
}

#[test]
fn the_stored_log_restores_the_game_in_either_order_and_the_next_move_is_accepted() {
    let ((mut host, log), (mut guest, _)) = (stored(HOST), stored(GUEST));
    log.iter().for_each(|message| host.receive(message));
    log.iter().rev().for_each(|message| guest.receive(message));
    assert_eq!(host.log(), log);

    host.play("h7-h8").unwrap();
    guest.receive(host.log().last().unwrap());
    for status in [host.status(), guest.status()] {
        assert_eq!((status.phase, status.faults), (Phase::Playing, vec![]));
        assert_eq!(
            status.moves.join(" "),
            "c3-i5 c12-d12 k13-i11 i5-h6 c13-e13 k12-i10 h6-h7 e13-f13 i11-h11 h7-h8"
        );
    }
}
