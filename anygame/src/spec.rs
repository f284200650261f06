//! The notation for agents: `hard`, `master:time=100ms`, `brs:depth=6,exact=on`.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use bestreply::{
    ExpectimaxOptions, Feature, Level, Limits, MctsOptions, Options, ParseError, Weights,
};

use crate::evaluation::EvalChoice;

const MAX_DEPTH: u64 = 120;
const DICE_KEYS: [&str; 2] = ["star1", "star2"];
const MAX_SECONDS: f64 = 1e7;
pub(crate) const LIMIT_KEYS: [&str; 3] = ["depth", "nodes", "time"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Algorithm {
    Level(Level),
    Strength(u8),
    Random,
    AlphaBeta,
    BestReply,
    BestReplyPlus,
    Paranoid,
    MaxN,
    Mcts,
    Puct,
    Expectimax,
    /// One that a program added to its game, which checks the keys.
    Own,
}

const ALGORITHMS: [(&str, Algorithm); 9] = [
    ("random", Algorithm::Random),
    ("alphabeta", Algorithm::AlphaBeta),
    ("brs", Algorithm::BestReply),
    ("brs+", Algorithm::BestReplyPlus),
    ("paranoid", Algorithm::Paranoid),
    ("maxn", Algorithm::MaxN),
    ("mcts", Algorithm::Mcts),
    ("puct", Algorithm::Puct),
    ("expectimax", Algorithm::Expectimax),
];

impl Algorithm {
    pub(crate) fn named(name: &str) -> Result<Self, ParseError> {
        if let Some(number) = name.strip_prefix("strength=") {
            return Ok(Self::Strength(whole("strength", number, 0, 100)? as u8));
        }
        let algorithm = ALGORITHMS.iter().find(|(known, _)| *known == name).map(|found| found.1);
        algorithm.or_else(|| name.parse().ok().map(Self::Level)).ok_or_else(|| {
            let algorithms = ALGORITHMS.map(|(name, _)| name).join(", ");
            let levels = Level::ALL.map(Level::name).join(", ");
            ParseError::expected(format!("an agent ({levels}, strength=N, {algorithms})"), name)
        })
    }

    fn keys(self) -> Vec<&'static str> {
        let limits = ["depth", "nodes", "time", "threads", "hash", "lines"];
        match self {
            Self::Random => vec![],
            Self::Level(Level::Easy | Level::Medium | Level::Hard | Level::Expert) => {
                vec!["threads", "hash", "lines"]
            }
            Self::Strength(_) => vec!["time", "threads", "hash"],
            Self::MaxN => [&limits[..], &["eval", "pruning"]].concat(),
            Self::Mcts => [&limits[..], &["exploration", "proofs", "eval"]].concat(),
            Self::Puct => [&Self::Mcts.keys()[..], &["minimax", "reuse", "curve"]].concat(),
            Self::Expectimax => [&limits[..], &["eval", "shuffle", "table"], &DICE_KEYS].concat(),
            _ => {
                let features = Feature::ALL.iter().map(|feature| feature.name()).chain(DICE_KEYS);
                limits.into_iter().chain(["eval", "exact", "shuffle"]).chain(features).collect()
            }
        }
    }
}

/// An agent as the command line names it: a level, `strength=N`, `random` or an algorithm, then
/// perhaps `:KEY=VALUE,...`. `Display` gives back the text.
///
/// ```
/// use bestreply_anygame::AgentSpec;
///
/// let spec: AgentSpec = "alphabeta:depth=6".parse()?;
/// assert_eq!(spec.with("threads", "2")?.to_string(), "alphabeta:depth=6,threads=2");
/// assert!("alphabeta:depth=deep".parse::<AgentSpec>().is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct AgentSpec {
    text: String,
    pub(crate) algorithm: Algorithm,
    pub(crate) limits: Limits,
    pub(crate) options: Options,
    pub(crate) mcts: MctsOptions,
    pub(crate) expectimax: ExpectimaxOptions,
    pub(crate) eval: EvalChoice,
    pub(crate) lines: usize,
}

impl AgentSpec {
    /// The same agent with one more `KEY=VALUE`, which overrides any earlier one.
    ///
    /// # Errors
    /// If the agent has no such key, or the value is wrong.
    pub fn with(mut self, key: &str, value: &str) -> Result<Self, ParseError> {
        self.set(key, value)?;
        self.text += &format!("{}{key}={value}", if self.text.contains(':') { ',' } else { ':' });
        Ok(self)
    }

    /// The same agent, with the evaluation that has these weights.
    #[must_use]
    pub fn with_weights(self, weights: &Weights) -> Self {
        Self { eval: EvalChoice::Given(weights.clone()), ..self }
    }

    /// The same agent, recording this many plies of its tree if it is one that can.
    /// See [`Options::tree`].
    #[must_use]
    pub fn with_tree(self, plies: usize) -> Self {
        let (mcts, expectimax) = (self.mcts.tree(plies), self.expectimax.tree(plies));
        Self { options: self.options.tree(plies), mcts, expectimax, ..self }
    }

    /// The file that `eval=FILE` names, if any.
    pub fn eval_file(&self) -> Option<&std::path::Path> {
        if let EvalChoice::File(path) = &self.eval { Some(path) } else { None }
    }

    /// The value of `key`, if it was given. An agent of your own reads its keys with this.
    ///
    /// # Errors
    /// If the value is not a `T`.
    pub fn value<T: FromStr<Err: fmt::Display>>(&self, key: &str) -> Result<Option<T>, ParseError> {
        let given = self.settings().filter(|(name, _)| name.eq_ignore_ascii_case(key)).last();
        let read = |(_, value): (_, &str)| {
            let wrong = |error| ParseError::new(format!("{key}={}: {error}", value.escape_debug()));
            value.parse().map_err(wrong)
        };
        given.map(read).transpose()
    }

    /// Each key, in lower case, and its value.
    pub(crate) fn settings(&self) -> impl Iterator<Item = (String, &str)> {
        let settings = self.text.split_once(':').map_or("", |(_, settings)| settings).split(',');
        let pairs = settings.filter_map(|setting| setting.split_once('='));
        pairs.map(|(key, value)| (key.trim().to_ascii_lowercase(), value.trim()))
    }

    pub(crate) fn name_in(text: &str) -> String {
        text.split(':').next().unwrap_or_default().trim().to_ascii_lowercase()
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), ParseError> {
        let keys = self.algorithm.keys();
        if self.algorithm == Algorithm::Own {
            if key != "lines" && !LIMIT_KEYS.contains(&key) {
                return Ok(());
            }
        } else if !keys.contains(&key) {
            let name = self.text.split(':').next().unwrap_or_default();
            let known = if keys.is_empty() { "it has none".into() } else { keys.join(", ") };
            return Err(ParseError::expected(format!("a key of {name} ({known})"), key));
        }
        let (options, mcts) = (self.options.clone(), self.mcts.clone());
        let expectimax = self.expectimax.clone();
        match key {
            "depth" => self.limits.depth = Some(whole(key, value, 1, MAX_DEPTH)? as u32),
            "nodes" => self.limits.nodes = Some(whole(key, value, 0, u64::MAX)?),
            "time" => self.limits.time = Some(parse_duration(value)?),
            "threads" => {
                let most = if self.algorithm == Algorithm::MaxN { 1 } else { 256 };
                let threads = whole(key, value, 1, most)? as usize;
                (self.options, self.mcts) = (options.threads(threads), mcts.threads(threads));
                self.expectimax = expectimax.threads(threads);
            }
            "hash" => {
                let mib = whole("hash (in MiB)", value, 1, 65_536)? as usize;
                (self.options, self.mcts) = (options.hash_mib(mib), mcts.memory_mib(mib));
                self.expectimax = expectimax.hash_mib(mib);
            }
            "lines" => {
                let all = value.eq_ignore_ascii_case("all");
                self.lines = if all { usize::MAX } else { whole(key, value, 1, 1 << 30)? as usize };
                (self.options, self.mcts) = (options.lines(self.lines), mcts.lines(self.lines));
            }
            "eval" => {
                self.eval = EvalChoice::named(value);
                if self.algorithm == Algorithm::Mcts {
                    self.algorithm = Algorithm::Puct;
                }
            }
            "exact" if switch(key, value)? => self.options = options.exact(),
            "shuffle" => {
                let on = switch(key, value)?;
                (self.options, self.expectimax) = (options.shuffle(on), expectimax.shuffle(on));
            }
            "star1" => self.expectimax = expectimax.star1(switch(key, value)?),
            "star2" => self.expectimax = expectimax.star2(switch(key, value)?),
            "proofs" => self.mcts = mcts.proofs(switch(key, value)?),
            "exploration" => self.mcts = mcts.exploration(number(key, value)?),
            "minimax" => self.mcts = mcts.minimax_weight(number(key, value)?),
            "reuse" => self.mcts = mcts.reuse(switch(key, value)?),
            "curve" => self.mcts = mcts.curve(whole(key, value, 1, 1_000_000)? as i32),
            _ => {
                if let Some(&feature) = Feature::ALL.iter().find(|feature| feature.name() == key) {
                    self.options = options.feature(feature, switch(key, value)?);
                }
            }
        }
        Ok(())
    }
}

impl FromStr for AgentSpec {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::read(text, Algorithm::named(&Self::name_in(text))?)
    }
}

impl AgentSpec {
    pub(crate) fn read(text: &str, algorithm: Algorithm) -> Result<Self, ParseError> {
        let settings = text.split_once(':').map_or("", |(_, settings)| settings);
        let eval = match algorithm {
            Algorithm::Level(Level::Master) | Algorithm::Strength(_) | Algorithm::Puct => {
                EvalChoice::Strongest
            }
            Algorithm::Level(_) => EvalChoice::Classic,
            _ => EvalChoice::Tuned,
        };
        let mut spec = Self {
            text: text.trim().into(),
            algorithm,
            limits: Limits::default(),
            options: Options::default(),
            mcts: MctsOptions::default(),
            expectimax: ExpectimaxOptions::default(),
            eval,
            lines: 1,
        };
        if algorithm == Algorithm::Mcts && spec.settings().any(|(key, _)| key == "eval") {
            spec.algorithm = Algorithm::Puct;
        }
        let mut seen = Vec::new();
        for setting in settings.split(',').filter(|setting| !setting.trim().is_empty()) {
            let (key, value) = setting
                .split_once('=')
                .ok_or_else(|| ParseError::expected("KEY=VALUE", setting))?;
            let key = key.trim().to_ascii_lowercase();
            spec.set(&key, value.trim())?;
            if seen.contains(&key) {
                return Err(ParseError::new(format!("the key `{key}` is given twice")));
            }
            seen.push(key);
        }
        Ok(spec)
    }
}

impl fmt::Display for AgentSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

fn whole(key: &str, value: &str, least: u64, most: u64) -> Result<u64, ParseError> {
    let range = match most {
        u64::MAX => "a whole number".into(),
        _ if most == least => format!("{least}, for this agent"),
        _ => format!("a whole number from {least} to {most}"),
    };
    let number = value.parse().ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| ParseError::expected(format!("{key} to be {range}"), value))
}

fn number(key: &str, value: &str) -> Result<f32, ParseError> {
    value.parse().map_err(|_| ParseError::expected(format!("a number for {key}"), value))
}

fn switch(key: &str, value: &str) -> Result<bool, ParseError> {
    match value.to_ascii_lowercase().as_str() {
        "on" | "true" | "yes" | "1" => Ok(true),
        "off" | "false" | "no" | "0" => Ok(false),
        _ => Err(ParseError::expected(format!("{key} to be on or off"), value)),
    }
}

/// Reads a time with its unit: `500us`, `250ms`, `1.5s` or `2m`.
///
/// ```
/// use bestreply_anygame::parse_duration;
///
/// assert_eq!(parse_duration("1.5s")?.as_millis(), 1500);
/// assert!(parse_duration("100").is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If it has no unit, is negative, or is over ten million seconds.
pub fn parse_duration(text: &str) -> Result<Duration, ParseError> {
    let lower = text.trim().to_ascii_lowercase();
    let units = [("us", 1e-6), ("ms", 1e-3), ("s", 1.0), ("m", 60.0)];
    let seconds = units.into_iter().find_map(|(unit, scale)| {
        Some(lower.strip_suffix(unit)?.trim().parse::<f64>().ok()? * scale)
    });
    let seconds = seconds.filter(|seconds| (0.0..=MAX_SECONDS).contains(seconds));
    let wrong = || ParseError::expected("a time with its unit, such as 250ms or 2s", text);
    seconds.map(|seconds| Duration::from_secs_f64(seconds.abs())).ok_or_else(wrong)
}
