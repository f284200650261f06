//! The rounds of a run. In each, a candidate plays the best network so far; those games decide
//! whether it replaces it, and are also what the next candidate is fitted to.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::Arc;

use bestreply::{NetworkError, Rng, SearchError, Tuning, mix};
use bestreply_network::parts::{Block, Label, Layout, MAX_BLOCKS, Model, WIDTH, checksum, outputs};
use rayon::iter::{ParallelBridge, ParallelIterator};
use serde::{Deserialize, Serialize};

use crate::gate::{self, Tally};
use crate::played::{Pair, PlayedGame, Player};
use crate::replay::Footing;
use crate::selfplay::Terms;
use crate::stored::CHECKPOINT;
use crate::subject::{Networks, Subject};
use crate::trainer::{Pace, Trainer};
use crate::value::Values;
use crate::{Candidate, LearnError};

/// A round has this part of the games so far, since smaller gains take more games to show.
const ROUND_PART: u64 = 8;
const ROUND_GAMES: std::ops::RangeInclusive<u64> = 64..=4096;
/// Early networks learn as much from short searches: one node is added for this many games.
const GAMES_PER_NODE: u64 = 32;
const FIRST_NODES: u64 = 150;
/// A network that is taken over counts as having seen this many plies.
const ADOPTED_PLIES: u64 = 4_000_000;
const BATCH: usize = 512;
/// For each block of the network, since more weights take more fitting.
const SAMPLES_PER_PLY: usize = 24;
/// Very short games would otherwise leave the weights no time to move.
const FEWEST_STEPS: usize = 128;
const FIRST_RATE: f32 = 0.0015;
const SLOWING_PLIES: f32 = 1e6;
/// The samples over which an unused weight fades. The positions of one game share their targets,
/// so without strong decay a network learns its games by heart.
const SHORTEST_MEMORY: f32 = 4e5;
/// The replay buffer holds this part of all the plies so far, within the limits below.
const KEPT_PERCENT: u64 = 30;
const KEPT_PLIES: std::ops::RangeInclusive<u64> = 30_000..=3_000_000;
/// A network gains a block once there is this much to fit it to. With far less, it overfits.
const POSITIONS_PER_WEIGHT: u64 = 150;
const TEACHER_SAMPLES: usize = 5000;
const NOTED_RUNS: usize = 8;
const NEXT_RUN: &str = "; then ";

/// What a run is of, and how it plays.
pub(crate) struct Setup {
    pub(crate) label: Label,
    pub(crate) layout: Layout,
    pub(crate) start_key: u64,
    pub(crate) values: Values,
    pub(crate) tuning: Tuning,
    pub(crate) note: String,
    pub(crate) first_network: Option<Arc<Model>>,
    pub(crate) seed: u64,
    pub(crate) nodes: u64,
    pub(crate) round_games: Option<u64>,
    /// The hidden units, unless they are to grow with the data.
    pub(crate) width: Option<usize>,
}

/// What a checkpoint keeps, beside the networks.
#[derive(Serialize, Deserialize)]
pub(crate) struct State {
    start_key: u64,
    taught: bool,
    pub(crate) round: u64,
    pub(crate) games: u64,
    plies: u64,
    pub(crate) seconds: f64,
    /// The games and seconds at which the unfinished run began.
    pub(crate) run_start: (u64, f64),
    began_untrained: bool,
    /// Whether the best network is still the random one.
    untrained: bool,
    /// The best network's score against the fixed opponent.
    best_did: f64,
    /// The output that stands for one unit of the teacher's score.
    teacher_unit: f32,
    pub(crate) curve: Vec<Candidate>,
    trainer: Trainer,
    /// The games in the replay buffer, oldest first.
    recent: VecDeque<PlayedGame>,
}

impl State {
    /// What stands behind the scores of the run's game with this number.
    fn footing(&self, number: u64) -> Footing {
        let games_from_nothing = (self.began_untrained && !self.taught).then_some(number);
        Footing { teacher_unit: self.teacher_unit, games_from_nothing }
    }

    /// The plies that the network has learned from.
    fn experience(&self) -> u64 {
        self.plies + if self.began_untrained { 0 } else { ADOPTED_PLIES }
    }
}

pub(crate) struct Session {
    setup: Setup,
    subject: Box<dyn Subject>,
    pub(crate) state: State,
    pub(crate) networks: Networks,
}

impl Session {
    pub(crate) fn new(setup: Setup, subject: Box<dyn Subject>) -> Result<Self, LearnError> {
        let mut trainer =
            Trainer::new(&setup.layout.fields(), setup.label.seats, &mut Rng::new(setup.seed));
        let first = match &setup.first_network {
            Some(model) => {
                setup.check(model)?;
                setup.widen(&mut trainer, model.blocks.len());
                trainer.adopt(&model.blocks);
                Arc::clone(model)
            }
            None => setup.model(trainer.fit(0, Pace::default(), setup.values, &mut |_| {}), 0),
        };
        let state = State {
            start_key: setup.start_key,
            taught: subject.has_teacher(),
            round: 0,
            games: 0,
            plies: 0,
            seconds: 0.0,
            run_start: (0, 0.0),
            began_untrained: setup.first_network.is_none(),
            untrained: setup.first_network.is_none(),
            best_did: 0.0,
            teacher_unit: 0.0,
            curve: Vec::new(),
            trainer,
            recent: VecDeque::new(),
        };
        let networks = Networks { candidate: first.clone(), best: first.clone(), anchor: first };
        Ok(Self { setup, subject, state, networks })
    }

    pub(crate) fn save(&self, path: &Path) -> Result<(), LearnError> {
        let Networks { candidate, best, anchor } = &self.networks;
        CHECKPOINT
            .write(path, &([candidate, best, anchor].map(|model| model.to_bytes()), &self.state))
    }

    pub(crate) fn resume(&mut self, path: &Path) -> Result<(), LearnError> {
        let refusal =
            |reason: &str| LearnError::file(path, format!("{reason}; delete it to start again"));
        let (files, state): ([Vec<u8>; 3], State) = CHECKPOINT.read(path)?;
        let [candidate, best, anchor] = files.map(|bytes| {
            let model = Model::from_bytes(&bytes)
                .and_then(|model| self.setup.check(&model).map(|()| model));
            model.map(Arc::new).map_err(|error| refusal(&error.to_string()))
        });
        self.networks = Networks { candidate: candidate?, best: best?, anchor: anchor? };
        if state.start_key != self.state.start_key || !state.trainer.is_like(&self.state.trainer) {
            return Err(refusal("its games begin at another position"));
        }
        if state.taught != self.state.taught {
            let how = if state.taught { "from a written evaluation" } else { "without one" };
            return Err(refusal(&format!("that run started {how}, and this one does not")));
        }
        let first = state.games.saturating_sub(state.recent.len() as u64);
        for (number, game) in (first..).zip(&state.recent) {
            let known = self.subject.remember(game, self.setup.values, state.footing(number));
            known.ok_or_else(|| refusal("its games were played under other rules"))?;
        }
        self.state = state;
        Ok(())
    }

    /// The pairs in the coming round.
    pub(crate) fn round_pairs(&self) -> u64 {
        let usual = (self.state.games / ROUND_PART).clamp(*ROUND_GAMES.start(), *ROUND_GAMES.end());
        self.setup.round_games.unwrap_or(usual).div_ceil(2)
    }

    /// Tells the coming round from any other, of this run or of another.
    pub(crate) fn round_id(&self) -> u64 {
        let heads = self.networks.candidate.blocks.iter().flat_map(|block| &block.heads);
        let weights: Vec<u8> =
            heads.flat_map(|head| head.weights.0).flat_map(i16::to_le_bytes).collect();
        let facts = [
            self.round_seed(),
            self.round_pairs(),
            self.setup.nodes,
            self.state.start_key,
            self.state.taught.into(),
        ];
        facts.into_iter().fold(u64::from_le_bytes(checksum(&weights)), |id, fact| mix(id ^ fact))
    }

    fn round_seed(&self) -> u64 {
        mix(mix(self.setup.seed) ^ self.state.round)
    }

    /// Who plays the pair numbered `index`. A teacher that is still the stronger plays more often,
    /// since there is more to learn from it.
    fn players(&self, index: u64) -> [Player; 2] {
        let State { taught, round, untrained, best_did, .. } = self.state;
        match (taught, round) {
            (true, 0) if untrained => [Player::Teacher; 2],
            (true, _) if index % 8 == 7 || (best_did < 0.5 && index % 2 == 1) => {
                [Player::Candidate, Player::Teacher]
            }
            (false, _) if index % 8 == 7 => [Player::Candidate, Player::Anchor],
            _ => [Player::Candidate, Player::Best],
        }
    }

    /// Plays those pairs of the coming round, on the current thread pool. Once `is_late`, it leaves
    /// out all that are unfinished but the first.
    pub(crate) fn play(
        &self,
        indices: impl Iterator<Item = u64> + Send,
        is_late: &(dyn Fn() -> bool + Sync),
    ) -> Result<Vec<Pair>, SearchError> {
        let is_new = self.state.began_untrained;
        let ramp = if is_new { FIRST_NODES + self.state.games / GAMES_PER_NODE } else { u64::MAX };
        let (nodes, seed) = (self.setup.nodes.min(ramp), self.round_seed());
        let wanted = indices.take_while(|&index| index == 0 || !is_late());
        let played = wanted.par_bridge().map_init(
            || self.subject.table(&self.networks),
            |table, index| {
                let terms = Terms {
                    seed: mix(seed ^ index),
                    nodes,
                    values: self.setup.values,
                    is_late: &|| index > 0 && is_late(),
                };
                table.play(index, self.players(index), &terms).transpose()
            },
        );
        let mut pairs = played.flatten().collect::<Result<Vec<_>, _>>()?;
        pairs.sort_by_key(|pair| pair.index);
        Ok(pairs)
    }

    /// Ends a round: judges its candidate, if it had one, and fits the next.
    pub(crate) fn finish_round(
        &mut self,
        pairs: Vec<Pair>,
    ) -> Result<Option<Candidate>, LearnError> {
        self.state.games += 2 * pairs.len() as u64;
        let verdict = (self.state.round > 0).then(|| self.judge(&pairs)).flatten();
        self.state.curve.extend(verdict);
        let new_plies = self.remember(pairs.into_iter().flat_map(|pair| pair.games).collect())?;
        self.fit(new_plies);
        self.state.round += 1;
        if !self.state.taught && self.state.round.is_power_of_two() {
            (self.networks.anchor, self.state.best_did) = (self.networks.best.clone(), 0.5);
        }
        Ok(verdict)
    }

    fn judge(&mut self, pairs: &[Pair]) -> Option<Candidate> {
        let state = &mut self.state;
        let best = Tally::against(Player::Best, pairs)?;
        let fixed =
            Tally::against(if state.taught { Player::Teacher } else { Player::Anchor }, pairs);
        let accepted =
            gate::passes(best, fixed, state.best_did) || (state.untrained && best.score >= 0.5);
        if accepted {
            (self.networks.best, state.untrained) = (self.networks.candidate.clone(), false);
            // The best of many noisy scores is overrated.
            state.best_did = fixed.map_or(state.best_did, |fixed| fixed.score - fixed.error);
        }
        Some(Candidate {
            games: state.games,
            seconds: state.seconds,
            score: best.score,
            error: best.error,
            teacher_score: fixed.filter(|_| state.taught).map(|fixed| fixed.score),
            accepted,
        })
    }

    /// Puts games in the replay buffer, drops the oldest, and returns how many plies are new.
    fn remember(&mut self, games: Vec<PlayedGame>) -> Result<u64, LearnError> {
        let (state, values) = (&mut self.state, self.setup.values);
        if state.teacher_unit == 0.0 {
            state.teacher_unit = teacher_unit(&games, values, outputs(self.setup.label.seats));
        }
        let plies = |game: &PlayedGame| game.plies.len() as u64;
        let new_plies = games.iter().map(plies).sum();
        for (number, game) in (state.games - games.len() as u64..).zip(games) {
            self.subject.remember(&game, values, state.footing(number)).ok_or_else(|| {
                LearnError::Setting("a game of self-play cannot be replayed: its moves must be listed in the same order every time".into())
            })?;
            state.recent.push_back(game);
        }
        state.plies += new_plies;
        let room =
            (state.experience() * KEPT_PERCENT / 100).clamp(*KEPT_PLIES.start(), *KEPT_PLIES.end());
        let mut kept: u64 = state.recent.iter().map(plies).sum();
        while kept > room
            && let Some(oldest) = state.recent.pop_front()
        {
            kept -= plies(&oldest);
            self.subject.forget_oldest_game();
        }
        Ok(new_plies)
    }

    fn fit(&mut self, new_plies: u64) {
        let Self { setup, subject, state, networks } = self;
        let mut rng = Rng::new(!mix(mix(setup.seed) ^ state.round));
        setup.widen(&mut state.trainer, setup.blocks_for(state.plies * subject.images()));
        let blocks = state.trainer.blocks();
        let steps =
            (new_plies as usize * SAMPLES_PER_PLY * blocks).div_ceil(BATCH).max(FEWEST_STEPS);
        // The more there is to learn from, the smaller the steps, and the longer a weight lasts.
        let plies = state.experience() as f32;
        let rate = FIRST_RATE / (1.0 + plies / SLOWING_PLIES).sqrt();
        let memory = (2.0 * plies).max(SHORTEST_MEMORY) * (blocks.pow(3) as f32).sqrt();
        let decay = BATCH as f32 / memory;
        let fitted = state.trainer.fit(steps, Pace { rate, decay }, setup.values, &mut |batch| {
            subject.draw(&setup.layout, BATCH, &mut rng, batch);
        });
        networks.candidate = setup.model(fitted, state.games);
    }
}

impl Setup {
    fn blocks_for(&self, positions: u64) -> usize {
        let per_block = POSITIONS_PER_WEIGHT * (self.layout.size() * WIDTH) as u64;
        let earned = (positions / per_block).min(MAX_BLOCKS as u64) as usize;
        self.width.map_or(earned, |units| units / WIDTH)
    }

    fn widen(&self, trainer: &mut Trainer, blocks: usize) {
        let mut rng = Rng::new(mix(self.seed) ^ trainer.blocks() as u64);
        trainer.widen(blocks, &self.layout.fields(), &mut rng);
    }

    fn model(&self, blocks: Vec<Block>, games: u64) -> Arc<Model> {
        let note = self.note_after(games);
        let (label, layout) = (self.label.clone(), self.layout.clone());
        Arc::new(Model::new(label, layout, blocks, self.values.scale, self.tuning, note.trim()))
    }

    /// Lists the latest runs that the first network came from, and then this one.
    fn note_after(&self, games: u64) -> String {
        let own = format!("{} # fitted after", self.note);
        let earlier = self.first_network.iter().flat_map(|first| first.note.split(NEXT_RUN));
        let mut runs: Vec<_> =
            earlier.filter(|run| !run.starts_with(own.trim())).map(String::from).collect();
        runs.push(format!("{own} {games} games in all"));
        runs[runs.len().saturating_sub(NOTED_RUNS)..].join(NEXT_RUN)
    }

    fn check(&self, model: &Model) -> Result<(), NetworkError> {
        if model.label != self.label {
            let (found, wanted) = (model.label.to_string(), self.label.to_string());
            return Err(NetworkError::OtherGame { found, wanted });
        }
        if model.layout == self.layout { Ok(()) } else { Err(NetworkError::OtherInputs) }
    }
}

/// The scale of the teacher's scores, or 0 if it scored no position of a finished game.
fn teacher_unit(games: &[PlayedGame], values: Values, outputs: usize) -> f32 {
    let mut samples = Vec::new();
    for game in games {
        for (ply, scores) in game.plies.iter().zip(game.scores.chunks(outputs)) {
            let end = game.end.get(usize::from(ply.mover)).filter(|_| ply.taught);
            samples.extend(end.map(|&end| (scores[0], values.of_score(end))));
        }
    }
    let stride = samples.len().div_ceil(TEACHER_SAMPLES).max(1);
    let spread: Vec<_> = samples.into_iter().step_by(stride).collect();
    if spread.is_empty() { 0.0 } else { values.fit_unit(&spread) }
}
