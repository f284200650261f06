//! The first line of a results file, which says what match it is of.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::file_hashes::{FileHashes, hash_files};
use crate::schedule::{OpeningSpan, Schedule};
use crate::{ArenaError, GameResult, Match};

const FORMAT: &str = "bestreply-match";
/// It differs from version 1 only in the openings of matches with more than two seats.
const LATEST_VERSION: u32 = 2;

/// All that decides what game an index stands for. The number of games is not part of that, so a
/// match can be extended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Header {
    format: String,
    pub(crate) version: u32,
    game: String,
    seats: usize,
    pub(crate) agents: Vec<String>,
    seed: u64,
    clock: Option<String>,
    random_plies: u32,
    /// A hash of the openings.
    openings: String,
    /// Whether each deal is played for a whole round.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    duplicate: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) files: Option<FileHashes>,
    /// In a shard: the games at each table of the whole match, when the shard was begun.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) planned_games: Option<u64>,
}

impl Header {
    pub(crate) fn of(contest: &Match, planned_games: Option<u64>) -> Self {
        let seats = contest.openings.seats();
        let fits_version_1 = seats == 2 || contest.span() == OpeningSpan::EverySeating;
        Self {
            format: FORMAT.into(),
            version: if fits_version_1 { 1 } else { LATEST_VERSION },
            game: contest.openings.game_id().into(),
            seats,
            agents: contest.entrants.iter().map(|entrant| entrant.name().into()).collect(),
            seed: contest.seed,
            clock: contest.clock.map(|clock| clock.to_string()),
            random_plies: contest.openings.random_plies,
            openings: format!("{:016x}", contest.openings.fingerprint()),
            duplicate: contest.span() == OpeningSpan::Duplicate,
            files: Some(hash_files(&contest.entrants)).filter(|files| !files.is_empty()),
            planned_games,
        }
    }

    pub(crate) fn read(json: Value) -> Result<Self, String> {
        if json["format"] != FORMAT {
            return Err("it is not a file of match results".into());
        } else if !(1..=LATEST_VERSION).any(|version| json["version"] == version) {
            return Err(format!(
                "it has version {}, and this release reads up to {LATEST_VERSION}",
                json["version"]
            ));
        }
        let header: Self = serde_json::from_value(json).map_err(|error| error.to_string())?;
        let sound = (2..=bestreply::MAX_SEATS).contains(&header.seats)
            && (2..=64).contains(&header.agents.len());
        if sound { Ok(header) } else { Err("its seats or agents are out of range".into()) }
    }

    pub(crate) fn schedule(&self) -> Schedule {
        Schedule::new(self.agents.len(), self.seats)
    }

    pub(crate) fn span(&self) -> OpeningSpan {
        match self.version {
            _ if self.duplicate => OpeningSpan::Duplicate,
            1 => OpeningSpan::EverySeating,
            _ => OpeningSpan::Short,
        }
    }

    /// Takes in what the header of another part of the same match knows.
    pub(crate) fn merge(&mut self, other: Self) -> Result<(), ArenaError> {
        self.check_same_settings(&other)?;
        if let Some((name, _)) = self
            .hashes()
            .find(|(name, own)| other.hash_of(name).is_some_and(|theirs| theirs != *own))
        {
            return Err(ArenaError::invalid(format!(
                "these are different matches: {name} changed between them"
            )));
        }
        if let Some(files) = other.files {
            self.files.get_or_insert_default().extend(files);
        }
        self.planned_games = self.planned_games.max(other.planned_games);
        Ok(())
    }

    /// A file that has appeared since does not count, as it may be an engine's log.
    pub(crate) fn check_resumed_by(&self, current: &Self) -> Result<(), ArenaError> {
        self.check_same_settings(current)?;
        match self.hashes().find(|(name, hash)| current.hash_of(name) != Some(hash)) {
            Some((name, _)) => Err(ArenaError::invalid(format!(
                "these are different matches: {name} has changed or gone since its games were played"
            ))),
            None => Ok(()),
        }
    }

    fn hashes(&self) -> impl Iterator<Item = (&String, &String)> {
        self.files.iter().flatten()
    }

    fn hash_of(&self, name: &str) -> Option<&String> {
        self.files.as_ref()?.get(name)
    }

    fn check_same_settings(&self, other: &Self) -> Result<(), ArenaError> {
        let settings = |header: &Self| {
            serde_json::json!(Self { files: None, planned_games: None, ..header.clone() })
        };
        let [Value::Object(own), theirs] = [self, other].map(settings) else { return Ok(()) };
        match own.iter().find(|(field, value)| theirs[field] != **value) {
            Some((field, value)) => Err(ArenaError::invalid(format!(
                "these are different matches: `{field}` is {value} in one and {} in the other",
                theirs[field]
            ))),
            None => Ok(()),
        }
    }

    pub(crate) fn read_game(&self, json: Value) -> Result<GameResult, String> {
        let game: GameResult = serde_json::from_value(json).map_err(|error| error.to_string())?;
        let sizes = [
            game.seating.len(),
            game.points.len(),
            game.turns.len(),
            game.depths.len(),
            game.seconds.len(),
        ];
        let sound = sizes == [self.seats; 5]
            && [0, self.seats].contains(&game.payoffs.len())
            && game.seating.iter().all(|&entrant| entrant < self.agents.len())
            && game.points.iter().all(|points| (0.0..=1.0).contains(points));
        if sound { Ok(game) } else { Err("the game does not fit the header".into()) }
    }
}
