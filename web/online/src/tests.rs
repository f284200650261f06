//! Rooms of honest clients, liars and relays that misbehave.

use bestreply_chinese_checkers::ChineseCheckers;
use bestreply_gametree::{Game, Playable, Record, Rng};

use crate::message::{Body, Hash, Packet, to_json};
use crate::{Client, Invitation, Phase};

const NAMES: [&str; 4] = ["north", "east", "south", "west"];

fn lobby(people: usize, salt: u8) -> Vec<Client> {
    let mut clients: Vec<Client> = (0..people).map(|index| client(index, salt)).collect();
    for (client, name) in clients.iter_mut().zip(NAMES) {
        client.join(name).unwrap();
    }
    relay(&mut clients);
    clients
}

fn client(index: usize, salt: u8) -> Client {
    let seed = |index: usize| std::array::from_fn(|at| if at == 0 { salt } else { index as u8 });
    Client::new(&Invitation::hosted_by(&seed(0)), &seed(index))
}

fn table(people: usize, seats: usize, salt: u8) -> Vec<Client> {
    let mut clients = lobby(people, salt);
    clients[0].start(seats, "easy").unwrap();
    relay(&mut clients);
    relay(&mut clients);
    clients
}

fn relay(clients: &mut [Client]) {
    let messages: Vec<String> = clients.iter().flat_map(|client| client.log().to_vec()).collect();
    clients.iter_mut().for_each(|client| messages.iter().for_each(|text| client.receive(text)));
}

fn record(client: &Client) -> Record<ChineseCheckers> {
    let status = client.status();
    let mut record = Record::new(ChineseCheckers::new(status.seats.len()).unwrap());
    for text in &status.moves {
        record.play(record.position().parse_move(text).unwrap()).unwrap();
    }
    record
}

fn legal(client: &Client, index: usize) -> String {
    record(client).legal_moves()[index].to_string()
}

/// The client that signs for the seat `ahead` turns after the one to move.
fn mover(clients: &[Client], ahead: usize) -> usize {
    let position = record(&clients[0]).position().clone();
    let seat = (position.to_move() + ahead) % position.seats();
    clients.iter().position(|client| client.status().seats[seat].is_mine).unwrap()
}

fn play(clients: &mut [Client], plies: usize) {
    for _ in 0..plies {
        let index = mover(clients, 0);
        let text = legal(&clients[index], 0);
        clients[index].play(&text).unwrap();
        relay(clients);
    }
}

/// The next move, `text`, as `signer` would sign it if it checked nothing.
fn unchecked(clients: &[Client], signer: usize, text: &str) -> Packet {
    let mut honest = client(mover(clients, 0), 0);
    clients[0].log().iter().for_each(|text| honest.receive(text));
    honest.play(&legal(&honest, 0)).unwrap();
    let packet: Packet = serde_json::from_str(honest.log().last().unwrap()).unwrap();
    let Body::Move { ply, previous, .. } = packet.message.body else { unreachable!() };
    clients[signer].sign(Body::Move { ply, previous, text: text.into() })
}

fn assert_rejected(client: &mut Client, packet: &Packet, words: &[&str]) {
    let before = client.status();
    client.receive(&to_json(packet));
    let after = client.status();
    let fault = after.faults.last().expect("a fault");
    assert!(words.iter().all(|word| fault.contains(word)), "{fault}");
    assert_eq!((after.phase, after.moves), (before.phase, before.moves));
}

#[test]
fn everyone_agrees_on_the_seats_and_moves_and_the_host_signs_for_the_ai() {
    let mut clients = table(4, 6, 0);
    play(&mut clients, 13);
    for (index, client) in clients.iter().enumerate() {
        let status = client.status();
        assert_eq!(
            (status.phase, status.moves.len(), status.faults.len()),
            (Phase::Playing, 13, 0)
        );
        assert_eq!(status.moves, clients[0].status().moves);
        let mine = status.seats.iter().filter(|seat| seat.is_mine).count();
        assert_eq!(mine, if index == 0 { 3 } else { 1 });
    }
}

#[test]
fn any_order_and_any_repeats_give_the_same_game() {
    let mut clients = table(3, 4, 0);
    play(&mut clients, 9);
    let mut rng = Rng::new(1);
    for _ in 0..10 {
        let mut messages = [clients[0].log(), clients[2].log()].concat();
        let mut restored = client(1, 0);
        while !messages.is_empty() {
            restored.receive(&messages.swap_remove(rng.below(messages.len())));
        }
        assert_eq!(restored.status(), clients[1].status());
    }
}

#[test]
fn illegal_and_out_of_turn_moves_are_rejected_by_name_and_play_goes_on() {
    let mut clients = table(3, 3, 0);
    play(&mut clients, 2);
    let [liar, eager, judge] = [0, 1, 2].map(|ahead| mover(&clients, ahead));
    let illegal = unchecked(&clients, liar, "a1-a17");
    let early = unchecked(&clients, eager, &legal(&clients[0], 0));
    assert_rejected(&mut clients[judge], &illegal, &[NAMES[liar], "not a legal move"]);
    assert_rejected(&mut clients[judge], &early, &[NAMES[eager], "not their turn"]);
    play(&mut clients, 3);
    assert_rejected(&mut clients[eager], &illegal, &[NAMES[liar], "not a legal move"]);
    assert_eq!(clients[judge].status().moves.len(), 5);
}

#[test]
fn a_relay_can_neither_alter_a_move_nor_move_it_to_another_ply_or_room() {
    let mut clients = table(3, 3, 0);
    play(&mut clients, 1);
    let (signer, judge) = (mover(&clients, 0), mover(&clients, 1));
    let genuine = unchecked(&clients, signer, &legal(&clients[0], 0));
    let Body::Move { ply, previous, text } = genuine.message.body.clone() else { unreachable!() };
    for (ply, text) in [(ply, legal(&clients[0], 1)), (ply + 3, text)] {
        let mut altered = genuine.clone();
        altered.message.body = Body::Move { ply, previous, text };
        assert_rejected(&mut clients[judge], &altered, &["pretended"]);
    }
    let stripped = Packet { after: None, ..genuine.clone() };
    assert_rejected(&mut clients[judge], &stripped, &["without the move"]);
    assert_rejected(&mut table(3, 3, 1)[judge], &genuine, &["pretended"]);
}

#[test]
fn two_moves_shown_to_two_players_come_to_light_with_the_next_move() {
    let mut clients = table(3, 3, 0);
    play(&mut clients, 1);
    let [liar, next, other] = [0, 1, 2].map(|ahead| mover(&clients, ahead));
    let versions =
        [0, 1].map(|index| to_json(&unchecked(&clients, liar, &legal(&clients[0], index))));
    clients[next].receive(&versions[0]);
    clients[other].receive(&versions[1]);
    let reply = legal(&clients[next], 0);
    clients[next].play(&reply).unwrap();
    let reply = clients[next].log().last().unwrap().clone();
    clients[other].receive(&reply);

    let mut restored = client(other, 0);
    clients[other].log().iter().for_each(|text| restored.receive(text));
    for status in [clients[other].status(), restored.status()] {
        assert_eq!(status.phase, Phase::Void);
        assert_eq!(status.faults, [format!("{} sent two different moves as move 2.", NAMES[liar])]);
    }
}

#[test]
fn the_draw_waits_for_every_secret_and_refuses_a_changed_one() {
    let mut clients = held_up();
    assert_eq!(
        (clients[1].status().phase, clients[1].status().names),
        (Phase::Drawing, vec![NAMES[2].into()])
    );
    let reveal: Packet = serde_json::from_str(clients[1].log().last().unwrap()).unwrap();
    let Body::Reveal { start, .. } = reveal.message.body else { unreachable!() };
    let changed = clients[2].sign(Body::Reveal { start, secret: Hash([7; 32]) });
    assert_rejected(&mut clients[1], &changed, &[NAMES[2], "changed their part"]);
}

/// Three people, of whom the last has left, and whose draw waits for that one.
fn held_up() -> Vec<Client> {
    let mut clients = lobby(3, 0);
    clients[0].start(3, "easy").unwrap();
    relay(&mut clients[..2]);
    relay(&mut clients[..2]);
    clients
}

#[test]
fn the_host_goes_on_without_an_absent_guest_who_later_watches_the_same_game() {
    let mut clients = held_up();
    assert!(clients[1].proceed().unwrap_err().contains("only the host"));
    clients[0].proceed().unwrap();
    relay(&mut clients[..2]);
    play(&mut clients[..2], 4);
    // The guest's secret goes out on the way through the log, and completes a lot of its own.
    relay(&mut clients);
    play(&mut clients, 3);
    let seats =
        |client: &Client| client.attendees().iter().map(|person| person.seat).collect::<Vec<_>>();
    for client in &clients {
        let status = client.status();
        assert_eq!((status.phase, status.moves.len(), status.faults), (Phase::Playing, 7, vec![]));
        assert_eq!((seats(client), seats(client)[2]), (seats(&clients[0]), None));
    }
    assert!(clients[0].proceed().is_err());
}

#[test]
fn a_host_who_drops_a_guest_in_mid_game_voids_it() {
    let mut twin = held_up().remove(0);
    twin.proceed().unwrap();
    let mut clients = table(3, 3, 0);
    play(&mut clients, 1);
    clients[1].receive(twin.log().last().unwrap());
    assert_eq!(clients[1].status().phase, Phase::Void);
}

#[test]
fn a_guest_who_is_away_at_the_start_gives_way_to_one_who_is_here() {
    let mut clients = lobby(3, 0);
    let away = [clients[1].badge()[..16].to_owned()];
    clients[0].start_without(2, "easy", &away).unwrap();
    let names: Vec<_> = clients[0].attendees().into_iter().map(|person| person.name).collect();
    assert_eq!(names, [NAMES[0], NAMES[2]]);
}

#[test]
fn a_host_who_starts_again_after_seeing_the_secrets_voids_the_game() {
    let mut clients = table(2, 2, 0);
    let mut twin = lobby(2, 0).remove(0);
    twin.start(3, "easy").unwrap();
    twin.log().iter().for_each(|text| clients[1].receive(text));
    assert_eq!(clients[1].status().phase, Phase::Void);
    assert!(clients[1].play("a4-e5").is_err());
}

#[test]
fn each_player_is_drawn_first_about_as_often() {
    let mut counts = [0; 3];
    (0..90).for_each(|salt| counts[mover(&table(3, 3, salt), 0)] += 1);
    assert!(counts.iter().all(|count| (18..=42).contains(count)), "{counts:?}");
}

#[test]
fn bad_input_is_refused() {
    let mut clients = lobby(2, 0);
    assert!(clients[1].start(2, "easy").unwrap_err().contains("only the host"));
    assert!(clients[0].start(7, "easy").is_err() && clients[0].start(2, "godlike").is_err());
    assert!(lobby(1, 0)[0].start(2, "easy").unwrap_err().contains("two people"));
    for name in ["", " ", "a\nb", "\u{202e}evil", &"n".repeat(25)] {
        assert!(client(2, 0).join(name).unwrap_err().contains("1 to 24"));
    }
    clients[0].receive("{");
    assert_eq!(clients[0].status().faults.len(), 1);
    assert!("abc".parse::<Invitation>().is_err());
    let invitation = Invitation::hosted_by(&[1; 32]);
    assert_eq!(invitation.to_string().parse(), Ok(invitation));
}
