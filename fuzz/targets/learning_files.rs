//! Checkpoints and shards. The input changes bytes of sound ones, whose checksums are then mended.
#![no_main]

use std::fs;
use std::sync::LazyLock;

use bestreply::prelude::*;
use bestreply_learn::Learner;
use bestreply_network::parts::checksum;
use tempfile::TempDir;

#[derive(Clone, Hash)]
struct Sticks {
    left: u8,
    turn: Seat,
}

impl Game for Sticks {
    type Move = u8;

    fn to_move(&self) -> Seat {
        self.turn
    }
    fn moves(&self, moves: &mut Vec<u8>) {
        moves.extend(1..=self.left.min(3));
    }
    fn play(&mut self, take: u8) {
        (self.left, self.turn) = (self.left - take, 1 - self.turn);
    }
    fn outcome(&self) -> Option<Outcome> {
        (self.left == 0).then(|| Outcome::win(1 - self.turn))
    }
}

fn learner(folder: &TempDir) -> Learner<Sticks> {
    let learner = Learner::new("sticks", Sticks { left: 21, turn: 0 }).unwrap();
    learner.threads(1).nodes(5).round_games(32).games(1).checkpoint(folder.path().join("run"))
}

/// A checkpoint, and the only shard of its next round.
static SOUND: LazyLock<[Vec<u8>; 2]> = LazyLock::new(|| {
    let folder = TempDir::new().unwrap();
    learner(&folder).run().unwrap();
    [fs::read(folder.path().join("run")).unwrap(), learner(&folder).play_shard(1, 1).unwrap()]
});

libfuzzer_sys::fuzz_target!(|changes: Vec<(bool, u16, u8)>| {
    let folder = TempDir::new().unwrap();
    for (index, name) in ["run", "shard"].into_iter().enumerate() {
        let mut file = SOUND[index].clone();
        let start = 1 + file.iter().position(|&byte| byte == b'\n').unwrap();
        let (data, sum) = file[start..].split_last_chunk_mut().unwrap();
        for &(_, place, byte) in changes.iter().filter(|change| usize::from(change.0) == index) {
            data[usize::from(place) % data.len()] = byte;
        }
        *sum = checksum(data);
        fs::write(folder.path().join(name), file).unwrap();
    }
    let merged = learner(&folder).merge(&[folder.path().join("shard")]);
    assert!(merged.is_ok() || !changes.is_empty());
});
