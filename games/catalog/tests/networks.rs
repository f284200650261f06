//! The networks that ship.

use bestreply::{Conformance, Limits, Network, Playable};
use bestreply_anygame::AnyRecord;

const MAX_BYTES_A_GAME: usize = 300_000;

fn check<G: Playable>() {
    assert!(G::NETWORKS.iter().map(|file| file.len()).sum::<usize>() <= MAX_BYTES_A_GAME);
    for seats in G::PLAYERS {
        let name = if seats == 2 { "start".into() } else { format!("start{seats}") };
        let (start, mut conformance) = (name.parse::<G>().unwrap(), Conformance::default());
        conformance.positions = 60;
        if start.learned().is_some() {
            continue;
        }
        let network = Network::shipped(&start).unwrap();
        conformance.check(&start, &network).unwrap();
        let command = format!("\nnote bestreply learn {}", G::ID);
        assert!(String::from_utf8_lossy(&network.to_bytes()).contains(&command));
    }
}

macro_rules! network_tests {
    ($($name:ident: $game:ty;)*) => {$(
        #[test]
        fn $name() {
            check::<$game>();
        }
    )*};
}

network_tests! {
    chinese_checkers: bestreply_chinese_checkers::ChineseCheckers;
    connect_four: bestreply_connect_four::ConnectFour;
    fanorona: bestreply_fanorona::Fanorona;
    awale: bestreply_awale::Awale;
    togyz_kumalak: bestreply_togyz_kumalak::TogyzKumalak;
    alquerque: bestreply_alquerque::Alquerque;
    seega: bestreply_seega::Seega;
    bagh_chal: bestreply_bagh_chal::BaghChal;
    aadu_puli: bestreply_aadu_puli::AaduPuli;
    nine_mens_morris: bestreply_nine_mens_morris::NineMensMorris;
    morabaraba: bestreply_morabaraba::Morabaraba;
    shax: bestreply_shax::Shax;
    surakarta: bestreply_surakarta::Surakarta;
    tablut: bestreply_tablut::Tablut;
    hasami_shogi: bestreply_hasami_shogi::HasamiShogi;
    bao: bestreply_bao::Bao;
    rolit: bestreply_rolit::Rolit;
}

/// The score that an agent made for one game gives to another.
fn score(made_for: &AnyRecord, agent: &str, record: &AnyRecord) -> i32 {
    let mut agent = made_for.agent(&agent.parse().unwrap(), 0).unwrap();
    agent.search(record, &Limits::depth(3), &mut |_| {}).unwrap().score.value()
}

#[test]
fn master_takes_a_network_only_under_the_rules_that_it_learned() {
    let game = bestreply_catalog::find("nine-mens-morris").unwrap();
    let [usual, other] = ["start", "start +no-flying"].map(|start| game.open(start).unwrap());
    let [learned, tuned] =
        ["master:eval=learned", "master:eval=tuned"].map(|agent| score(&usual, agent, &usual));
    assert_ne!(learned, tuned);
    for made_for in [&usual, &other] {
        assert_eq!(score(made_for, "master", &usual), learned);
        assert_eq!(score(made_for, "master", &other), tuned);
    }
    let refusal = other.agent(&"master:eval=learned".parse().unwrap(), 0).err().unwrap();
    assert!(refusal.to_string().contains("+no-flying"), "{refusal}");
}
