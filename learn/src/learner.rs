//! The settings of a run, and running it.

use std::any::Any;
use std::fmt;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use bestreply::prelude::*;
use bestreply::{Conformance, ExpectimaxOptions, Network, Root, StopHandle, Tuning};
use bestreply_gametree::engine::MAX_THREADS;
use bestreply_network::parts::{Label, Layout, Model, blocks_in};

use crate::replay::Replay;
use crate::schedule::Schedule;
use crate::session::{Session, Setup};
use crate::subject::{MakeAgent, Subject, Teacher, Typed};
use crate::value::Values;
use crate::{Candidate, LearnError};

const DEFAULT_NODES: u64 = 1000;
/// The aspiration window and the futility margin, on the scale of the network.
const WINDOW_PART: i32 = 16;
const FUTILITY_PERCENT: i32 = 15;
const MAX_ROUND_GAMES: u64 = 1_000_000;
const CHECKED_POSITIONS: usize = 300;

/// Learns a [`Network`] for the game `G` by self-play.
///
/// A run goes in rounds. In each, a new network, the *candidate*, plays the best so far, and takes
/// its place if it does better. Those games then train the next candidate.
///
/// With a limit on games and none on time, a seed gives the same network on any machine and with
/// any number of threads.
///
/// ```
/// use std::time::Duration;
/// use bestreply::Network;
/// use bestreply_connect_four::ConnectFour;
/// use bestreply_learn::Learner;
///
/// let game = ConnectFour::default();
/// let learner = Learner::new("connect-four", game)?.threads(1).seed(7);
/// let network = learner.time(Duration::from_millis(10)).run()?; // Allow minutes in real use.
///
/// let file = network.to_bytes();
/// assert_eq!(Network::from_bytes(&file, "connect-four", &game)?.to_bytes(), file);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Learner<G> {
    setup: Setup,
    subject: Box<dyn Subject>,
    schedule: Schedule,
    marker: PhantomData<fn(&G)>,
}

/// The search of self-play. Without `MANY_SEATS`, none is compiled for more than two.
#[doc(hidden)]
pub fn search_with<G: Game + 'static, const MANY_SEATS: bool>(
    evaluator: impl Evaluator<G> + 'static,
    seats: usize,
) -> Box<dyn Agent<G>> {
    const FITS: &str = "1 MiB should be free";
    if const { G::HAS_CHANCE } {
        let options = ExpectimaxOptions::default().hash_mib(1);
        return Box::new(Expectimax::with_options(evaluator, options).expect(FITS));
    }
    let options = Options::default().hash_mib(1);
    if MANY_SEATS && seats > 2 {
        return Box::new(BestReplyPlus::with_options(evaluator, options).expect(FITS));
    }
    Box::new(AlphaBeta::with_options(evaluator, options).expect(FITS))
}

/// Stands in for the network while the rules are checked. Any payoff fits its scale.
struct NoOpinion;

impl<G: Game> Evaluator<G> for NoOpinion {
    fn score(&self, _game: &G, _seat: Seat) -> i32 {
        0
    }

    fn tuning(&self, _game: &G) -> Tuning {
        let mut tuning = Tuning::default();
        tuning.win_value = Score::MAX_ESTIMATE;
        tuning
    }
}

impl<G: Game + 'static> Learner<G> {
    /// A learner of the game that begins at `start`, from nothing but its rules. The network's file
    /// records `name`, which [`Network::from_bytes`] asks for again.
    ///
    /// # Errors
    /// If the game is over or has a mistake, or gives no [inputs](Game::inputs) and none can be
    /// derived. The message says what to add.
    pub fn new(name: &str, start: G) -> Result<Self, LearnError> {
        let mut conformance = Conformance::default();
        conformance.positions = CHECKED_POSITIONS;
        conformance.check(&start, &NoOpinion)?;
        let seats = start.seats();
        let make_agent = Box::new(move |network| search_with::<G, true>(network, seats));
        Self::with_searches(Label::new(name, seats), start, make_agent, None)
    }

    /// Starts from an evaluation of your own, in any units. The first networks imitate it, and
    /// every candidate is scored against it.
    pub fn teacher(mut self, evaluator: impl Evaluator<G> + Clone + 'static) -> Self {
        let subject: &mut dyn Any = &mut *self.subject;
        let Some(typed) = subject.downcast_mut::<Typed<G>>() else { return self };
        let (tuning, seats, copy) =
            (evaluator.tuning(&typed.start), typed.start.seats(), evaluator.clone());
        typed.teacher = Some(Teacher {
            agent: Box::new(move || search_with::<G, true>(copy.clone(), seats)),
            evaluate: Box::new(move |game, seat| evaluator.score(game, seat)),
        });
        self.ordering(&tuning)
    }

    /// For tools that have already compiled their searches.
    #[doc(hidden)]
    pub fn with_searches(
        label: Label,
        start: G,
        make_agent: MakeAgent<G>,
        teacher: Option<Teacher<G>>,
    ) -> Result<Self, LearnError> {
        Root::from(&start).moves()?;
        let (layout, values) = (Layout::of(&start)?, Values::of(&start)?);
        let mut tuning = Tuning::default();
        tuning.window = (values.scale / WINDOW_PART).max(1);
        tuning.futility = Some((values.scale * FUTILITY_PERCENT / 100).max(1));
        if G::HAS_CHANCE {
            values.set_averaging(&mut tuning);
        }
        let setup = Setup {
            label,
            layout,
            start_key: start.key(),
            values,
            tuning,
            note: String::new(),
            first_network: None,
            seed: 0,
            nodes: DEFAULT_NODES,
            round_games: None,
            width: None,
        };
        let subject = Box::new(Typed { start, make_agent, teacher, replay: Replay::new() });
        Ok(Self { setup, subject, schedule: Schedule::default(), marker: PhantomData })
    }
}

impl<G> Learner<G> {
    /// Goes on from a network, which stays the best until a candidate beats it.
    pub fn network(mut self, network: &Network<G>) -> Self {
        self.setup.layout = network.model().layout.clone();
        self.setup.values.scale = network.model().scale;
        self.setup.first_network = Some(Arc::clone(network.model()));
        self
    }

    /// Ends the run after this long. With no limit on time or on games, it takes a minute.
    pub fn time(mut self, time: Duration) -> Self {
        self.schedule.time = Some(time);
        self
    }

    /// Ends the run with the round in which it has played this many games.
    pub fn games(mut self, games: u64) -> Self {
        self.schedule.games = Some(games);
        self
    }

    /// Lets another thread end the run, as if its time were up.
    pub fn stop(mut self, stop: &StopHandle) -> Self {
        self.schedule.stop = stop.clone();
        self
    }

    /// The threads that play, from 1 to 256. The default is one for each core.
    pub fn threads(mut self, threads: usize) -> Self {
        self.schedule.threads = Some(threads);
        self
    }

    /// The seed of the openings and of the first weights. The default is 0.
    pub fn seed(mut self, seed: u64) -> Self {
        self.setup.seed = seed;
        self
    }

    /// The hidden units: 64, 128, 192 or 256. More are slower, and need more games. By default a
    /// network starts with 64, and widens as its games allow. One is never narrowed.
    pub fn width(mut self, units: usize) -> Self {
        self.setup.width = Some(units);
        self
    }

    /// The nodes searched for each move. The default is 1,000; the first games take fewer.
    pub fn nodes(mut self, nodes: u64) -> Self {
        self.setup.nodes = nodes;
        self
    }

    /// The games that each candidate plays, from 32 to 1,000,000. By default they grow with the
    /// run, from 64 to 4,096.
    pub fn round_games(mut self, games: u64) -> Self {
        self.setup.round_games = Some(games);
        self
    }

    /// Keeps the run in this file, and resumes from it if it exists. A run that was killed uses up
    /// what is left of its limits, and one that ended gets them again.
    pub fn checkpoint(mut self, path: impl Into<PathBuf>) -> Self {
        self.schedule.checkpoint = Some(path.into());
        self
    }

    /// A line for the header of the network's file, such as how it was made.
    pub fn note(mut self, note: &str) -> Self {
        self.setup.note = note.into();
        self
    }

    /// As [`network`](Self::network), from the contents of its file.
    #[doc(hidden)]
    pub fn incumbent(self, bytes: &[u8]) -> Result<Self, LearnError> {
        Ok(self.network(&Network::from_model(Arc::new(Model::from_bytes(bytes)?))))
    }

    /// Takes over whether killers and history suit the game.
    #[doc(hidden)]
    pub fn ordering(mut self, tuning: &Tuning) -> Self {
        (self.setup.tuning.killers, self.setup.tuning.history) = (tuning.killers, tuning.history);
        self
    }

    /// Forgets the game's type.
    #[doc(hidden)]
    pub fn erase(self) -> Learner<()> {
        let Self { setup, subject, schedule, .. } = self;
        Learner { setup, subject, schedule, marker: PhantomData }
    }

    /// Learns, and returns the best network.
    ///
    /// # Errors
    /// If a setting is out of range, or the checkpoint cannot be written or is of another run.
    pub fn run(self) -> Result<Network<G>, LearnError> {
        self.run_with_progress(|_, _| {})
    }

    /// As [`run`](Self::run). After each candidate it shows `progress` the learning curve so far,
    /// which ends with that candidate, and the best network.
    ///
    /// # Errors
    /// As `run`.
    pub fn run_with_progress(
        self,
        mut progress: impl FnMut(&[Candidate], &Network<G>),
    ) -> Result<Network<G>, LearnError> {
        let (mut session, schedule) = self.open()?;
        schedule
            .run(&mut session, &mut |session| progress(&session.state.curve, &best_of(session)))?;
        Ok(best_of(&session))
    }

    /// Plays part `part`, counted from 1, of `parts` of the next round, and changes no file. Save
    /// the bytes that it returns for [`merge`](Self::merge).
    ///
    /// # Errors
    /// As [`run`](Self::run), or if there is no such part.
    pub fn play_shard(self, part: u64, parts: u64) -> Result<Vec<u8>, LearnError> {
        let (session, schedule) = self.open()?;
        schedule.play_shard(&session, part, parts)
    }

    /// Ends the next round with the games in the files of all its shards, just as if this machine
    /// had played them. It needs a [`checkpoint`](Self::checkpoint), and returns the learning curve
    /// and the best network. The first round only gathers games, and adds nothing to the curve.
    ///
    /// # Errors
    /// As [`run`](Self::run), or if a shard is missing, damaged or of another round.
    pub fn merge(
        self,
        shards: &[impl AsRef<Path>],
    ) -> Result<(Vec<Candidate>, Network<G>), LearnError> {
        let (mut session, schedule) = self.open()?;
        let paths: Vec<_> = shards.iter().map(AsRef::as_ref).collect();
        schedule.merge(&mut session, &paths)?;
        Ok((session.state.curve.clone(), best_of(&session)))
    }

    fn open(self) -> Result<(Session, Schedule), LearnError> {
        let Self { setup, subject, schedule, .. } = self;
        let require =
            |holds: bool, rule: String| holds.then_some(()).ok_or(LearnError::Setting(rule));
        require(setup.nodes > 0, "the nodes for a move must be at least 1".into())?;
        let width_fits = setup.width.is_none_or(|units| blocks_in(units).is_some());
        require(width_fits, "the width must be 64, 128, 192 or 256".into())?;
        let round_fits =
            setup.round_games.is_none_or(|games| (32..=MAX_ROUND_GAMES).contains(&games));
        require(round_fits, format!("a round must have 32 to {MAX_ROUND_GAMES} games"))?;
        let threads_fit =
            schedule.threads.is_none_or(|threads| (1..=MAX_THREADS).contains(&threads));
        require(threads_fit, format!("the threads must be 1 to {MAX_THREADS}"))?;
        let mut session = Session::new(setup, subject)?;
        if let Some(path) = schedule.checkpoint.as_ref().filter(|path| path.exists()) {
            session.resume(path)?;
        }
        Ok((session, schedule))
    }
}

fn best_of<G>(session: &Session) -> Network<G> {
    Network::from_model(Arc::clone(&session.networks.best))
}

impl<G> fmt::Debug for Learner<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Learner")
            .field("of", &self.setup.label)
            .field("schedule", &self.schedule)
            .finish_non_exhaustive()
    }
}
