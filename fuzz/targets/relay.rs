//! Messages from the relay, a line each: any text, and any body that a player has truly signed.
#![no_main]

#[allow(dead_code)]
#[path = "../../web/online/src/message.rs"]
mod message;

use bestreply_online::{Client, Invitation};
use ed25519_dalek::SigningKey;
use message::{Packet, Signed, hash, to_json};

const SEEDS: [[u8; 32]; 2] = [[1; 32], [2; 32]];

libfuzzer_sys::fuzz_target!(|text: &str| {
    let invitation = Invitation::hosted_by(&SEEDS[0]);
    let link = hex::decode(invitation.to_string()).unwrap();
    let context = hash("context", &[&link[..32], &link[32..]]);
    let mut clients = SEEDS.map(|seed| Client::new(&invitation, &seed));
    let mut passed_on = [0; 2];
    for line in text.lines().take(12) {
        // A line begins with its sender's digit, and then says what that player does.
        let Some((digit, action)) = line.split_at_checked(1) else { continue };
        let (sender, other) = if digit == "0" { (0, 1) } else { (1, 0) };
        match (action.split_once(' '), serde_json::from_str(action)) {
            (Some(("join", name)), _) => _ = clients[sender].join(name),
            (Some(("start", level)), _) => _ = clients[sender].start(2, level),
            (Some(("play", mv)), _) => _ = clients[sender].play(mv),
            (_, Ok(body)) => {
                let message = Signed::new(context, &SigningKey::from_bytes(&SEEDS[sender]), body);
                let last =
                    clients[other].log().last().map(|text| serde_json::from_str(text).unwrap());
                let after = last.map(|packet: Packet| packet.message);
                clients[other].receive(&to_json(&Packet { message, after }));
            }
            _ => clients[other].receive(action),
        }
        for from in [sender, other] {
            let news = clients[from].log()[passed_on[from]..].to_vec();
            passed_on[from] += news.len();
            news.iter().for_each(|text| clients[1 - from].receive(text));
        }
    }
    let mut restored = Client::new(&invitation, &SEEDS[1]);
    clients[1].log().iter().for_each(|text| restored.receive(text));
    let [was, is] = [&clients[1], &restored].map(Client::status);
    assert_eq!((was.phase, was.moves), (is.phase, is.moves));
});
