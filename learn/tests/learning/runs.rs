//! Threads, checkpoints and shards all give the same network.

use std::fs;
use std::path::Path;

use bestreply::{Network, StopHandle};
use bestreply_connect_four::{Classic, ConnectFour};
use bestreply_learn::Learner;
use bestreply_network::parts::Model;

use crate::games::{Noughts, Sticks};
use crate::quick;

/// Five rounds.
fn learner() -> Learner<ConnectFour> {
    quick(ConnectFour::default(), 320)
}

fn refusal<G>(learner: Learner<G>, checkpoint: &Path) -> String {
    let before = fs::read(checkpoint).unwrap();
    let message = learner.checkpoint(checkpoint).run().unwrap_err().to_string();
    assert_eq!(fs::read(checkpoint).unwrap(), before);
    message
}

#[test]
fn a_seed_repeats_on_any_number_of_threads() {
    let bytes = |threads, seed| learner().threads(threads).seed(seed).run().unwrap().to_bytes();
    assert!(bytes(1, 1) == bytes(3, 1) && bytes(1, 1) != bytes(1, 2));
}

#[test]
fn a_killed_run_resumes_where_it_was_and_a_finished_one_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let (path, left_by_kill) = (folder.path().join("run"), folder.path().join("killed"));
    let whole = learner().checkpoint(&path).run_with_progress(|curve, _| {
        if curve.len() == 1 {
            fs::copy(&path, &left_by_kill).unwrap();
        }
    });
    let mut games = Vec::new();
    let mut resume = |path: &Path| {
        let count =
            |curve: &[bestreply_learn::Candidate], _: &_| games.push(curve.last().unwrap().games);
        learner().checkpoint(path).run_with_progress(count).unwrap().to_bytes()
    };
    assert!(resume(&left_by_kill) == whole.unwrap().to_bytes());
    resume(&path);
    assert_eq!(games[..4], [192, 256, 320, 384]);
    assert!(games.last() >= Some(&640));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

/// That of the next candidate, which is the first network in the checkpoint.
fn width_after<G>(learner: Learner<G>, checkpoint: &Path) -> usize {
    learner.checkpoint(checkpoint).run().unwrap();
    let text = String::from_utf8_lossy(&fs::read(checkpoint).unwrap()).into_owned();
    text.lines().find_map(|line| line.strip_prefix("width ")).unwrap().parse().unwrap()
}

#[test]
fn a_run_can_be_widened_and_is_never_narrowed() {
    let folder = tempfile::tempdir().unwrap();
    let (path, short) = (folder.path().join("run"), || learner().games(1));
    assert_eq!(width_after(short(), &path), 64);
    assert_eq!(width_after(short().width(192), &path), 192);
    assert_eq!(width_after(short().width(128), &path), 192);
    assert!(short().width(100).run().unwrap_err().to_string().contains("width must be 64, 128"));
}

#[test]
fn a_network_widens_by_itself_once_it_has_the_games() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run");
    let sticks = |games| quick(Sticks { left: 200, turn: 0 }, games).nodes(4);
    assert_eq!(width_after(sticks(100), &path), 64);
    assert_eq!(width_after(sticks(500), &path), 128);
}

#[test]
fn a_note_lists_each_earlier_run_once() {
    let first = learner().note("first").run().unwrap();
    let Model { label, layout, blocks, scale, tuning, note, .. } = &**first.model();
    // Any candidate beats the opposite of a good network.
    let mut blocks = blocks.clone();
    blocks[0].heads.iter_mut().for_each(|head| head.weights.0 = head.weights.0.map(|w| -w));
    let note = format!("{note}; then second # fitted after 1 games in all");
    let poor = Model::new(label.clone(), layout.clone(), blocks, *scale, *tuning, &note);
    let last = learner().network(&Network::from_model(poor.into())).note("second").run().unwrap();
    let runs: Vec<_> = last.model().note.split("; then ").collect();
    assert!(matches!(runs[..], [a, b] if a.starts_with("first #") && b.starts_with("second #")));
    assert_ne!(last.model().note, note);
}

#[test]
fn a_stop_ends_an_endless_run() {
    let stop = StopHandle::new();
    let mut candidates = 0;
    let result = learner().games(u64::MAX).stop(&stop).run_with_progress(|_, _| {
        candidates += 1;
        stop.stop();
    });
    assert!(result.is_ok() && candidates <= 2);
}

#[test]
fn shards_give_the_network_of_one_run() {
    let folder = tempfile::tempdir().unwrap();
    let resumed = || learner().checkpoint(folder.path().join("run"));
    let parts = [1, 2, 3].map(|part| folder.path().join(format!("part{part}")));
    let mut merged = Vec::new();
    for _ in 0..5 {
        for (part, path) in (1..).zip(&parts) {
            fs::write(path, resumed().play_shard(part, 3).unwrap()).unwrap();
        }
        assert!(resumed().merge(&parts[1..]).unwrap_err().to_string().contains("missing"));
        merged = resumed().merge(&parts).unwrap().1.to_bytes();
        assert!(resumed().merge(&parts).unwrap_err().to_string().contains("another round"));
    }
    assert!(merged == learner().run().unwrap().to_bytes());
}

#[test]
fn a_checkpoint_of_another_run_is_refused_and_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run");
    learner().games(1).checkpoint(&path).run().unwrap();
    assert!(refusal(learner().teacher(Classic), &path).contains("without one"));
    assert!(refusal(quick(Noughts::default(), 1), &path).contains("inputs"));
    assert!(refusal(quick("4".parse::<ConnectFour>().unwrap(), 1), &path).contains("position"));

    let bytes = fs::read(&path).unwrap();
    fs::write(&path, &bytes[..bytes.len() - 100]).unwrap();
    assert!(refusal(learner(), &path).contains("cut short"));
    fs::write(&path, "a letter").unwrap();
    assert!(refusal(learner(), &path).contains("not a checkpoint"));
}
