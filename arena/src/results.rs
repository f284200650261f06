//! The file of a match's results: a header line, then a line of JSON for each game as it ends.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::schedule::Schedule;
use crate::{ArenaError, GameResult, Match, Rating};

const FORMAT: &str = "bestreply-match";
const VERSION: u32 = 1;
const MAX_LINE_BYTES: u64 = 1 << 20;

/// All that decides what game an index stands for. The number of games is not part of it, so a
/// match can be extended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Header {
    format: String,
    version: u32,
    game: String,
    seats: usize,
    agents: Vec<String>,
    seed: u64,
    clock: Option<String>,
    random_plies: u32,
    /// A hash of the openings.
    openings: String,
}

/// The games of one match, as a file holds them.
#[derive(Clone, Debug)]
pub struct Results {
    header: Header,
    games: BTreeMap<u64, GameResult>,
}

/// A results file that is open to add games to. Only one run at a time can have it.
#[derive(Debug)]
pub struct ResultsFile(File);

impl Results {
    /// Reads a file. A last line that a killed run left unfinished is ignored.
    ///
    /// # Errors
    /// If it cannot be read, is of another format or version, or has a damaged line.
    pub fn read(path: &Path) -> Result<Self, ArenaError> {
        let read =
            || parse(&File::open(path)?)?.0.ok_or_else(|| ArenaError::invalid("the file is empty"));
        read().map_err(|error| in_file(path, &error))
    }

    /// Adds the games of another part of the same match. A game that both have counts once.
    ///
    /// # Errors
    /// If it is of a different match.
    pub fn merge(&mut self, other: Self) -> Result<(), ArenaError> {
        self.header.check_same(&other.header)?;
        other
            .games
            .into_iter()
            .for_each(|(index, game)| _ = self.games.entry(index).or_insert(game));
        Ok(())
    }

    /// The games, in order.
    pub fn games(&self) -> Vec<GameResult> {
        self.games.values().cloned().collect()
    }

    /// How each entrant did.
    pub fn ratings(&self) -> Vec<Rating> {
        let (games, size) =
            (self.games(), Schedule::new(self.header.agents.len(), self.header.seats).table_size());
        self.header
            .agents
            .iter()
            .enumerate()
            .map(|(index, name)| Rating::of(name, index, size, &games))
            .collect()
    }

    /// The text of a file that holds them.
    pub fn to_text(&self) -> String {
        std::iter::once(line_of(&self.header)).chain(self.games.values().map(line_of)).collect()
    }
}

impl ResultsFile {
    /// Opens or creates the file of `contest`, and returns the games that it already has.
    ///
    /// # Errors
    /// If it is in use, damaged, or of another match. It is then left as it was.
    pub fn open(path: &Path, contest: &Match) -> Result<(Self, Vec<GameResult>), ArenaError> {
        let open = || {
            let mut file =
                File::options().read(true).write(true).create(true).truncate(false).open(path)?;
            if matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock)) {
                return Err(ArenaError::invalid("another run is writing to it"));
            }
            let (header, (results, whole_bytes, ends_in_newline)) =
                (Header::of(contest), parse(&file)?);
            results.iter().try_for_each(|results| results.header.check_same(&header))?;
            file.set_len(whole_bytes)?;
            file.seek(io::SeekFrom::End(0))?;
            let opening = if results.is_none() { line_of(&header) } else { String::new() };
            write!(file, "{}{opening}", if ends_in_newline { "" } else { "\n" })?;
            Ok((Self(file), results.map(|results| results.games()).unwrap_or_default()))
        };
        open().map_err(|error| in_file(path, &error))
    }

    /// Adds a game.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn append(&mut self, result: &GameResult) -> Result<(), ArenaError> {
        Ok(self.0.write_all(line_of(result).as_bytes())?)
    }
}

impl Header {
    fn of(contest: &Match) -> Self {
        Self {
            format: FORMAT.into(),
            version: VERSION,
            game: contest.openings.game_id().into(),
            seats: contest.openings.seats(),
            agents: contest.entrants.iter().map(|entrant| entrant.name().into()).collect(),
            seed: contest.seed,
            clock: contest.clock.map(|clock| clock.to_string()),
            random_plies: contest.openings.random_plies,
            openings: format!("{:016x}", contest.openings.fingerprint()),
        }
    }

    fn read(json: Value) -> Result<Self, String> {
        if json["format"] != FORMAT {
            return Err("it is not a file of match results".into());
        } else if json["version"] != VERSION {
            return Err(format!(
                "it has version {}, and this release reads {VERSION}",
                json["version"]
            ));
        }
        let header: Self = serde_json::from_value(json).map_err(|error| error.to_string())?;
        let sound = (2..=bestreply::MAX_SEATS).contains(&header.seats)
            && (2..=64).contains(&header.agents.len());
        if sound { Ok(header) } else { Err("its seats or agents are out of range".into()) }
    }

    fn check_same(&self, other: &Self) -> Result<(), ArenaError> {
        let [Value::Object(own), theirs] = [self, other].map(|header| serde_json::json!(header))
        else {
            return Ok(());
        };
        match own.iter().find(|(field, value)| theirs[field] != **value) {
            Some((field, value)) => Err(ArenaError::invalid(format!(
                "these are different matches: `{field}` is {value} in one and {} in the other",
                theirs[field]
            ))),
            None => Ok(()),
        }
    }

    fn read_game(&self, json: Value) -> Result<GameResult, String> {
        let game: GameResult = serde_json::from_value(json).map_err(|error| error.to_string())?;
        let sizes = [
            game.seating.len(),
            game.points.len(),
            game.turns.len(),
            game.depths.len(),
            game.seconds.len(),
        ];
        let sound = sizes == [self.seats; 5]
            && game.seating.iter().all(|&entrant| entrant < self.agents.len())
            && game.points.iter().all(|points| (0.0..=1.0).contains(points));
        if sound { Ok(game) } else { Err("the game does not fit the header".into()) }
    }
}

fn line_of(value: &impl Serialize) -> String {
    serde_json::json!(value).to_string() + "\n"
}

fn in_file(path: &Path, error: &ArenaError) -> ArenaError {
    ArenaError::invalid(format!("{}: {error}", path.display()))
}

/// A line with its LF, CRLF or CR, or as much of it as the limit allows.
fn read_line(reader: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let mut line = Vec::new();
    for byte in reader.take(MAX_LINE_BYTES).bytes() {
        line.push(byte?);
        if matches!(line.last(), Some(b'\n' | b'\r')) {
            break;
        }
    }
    if line.ends_with(b"\r") && reader.fill_buf()?.starts_with(b"\n") {
        reader.consume(1);
        line.push(b'\n');
    }
    Ok(line)
}

/// The results if there is a header, the bytes of the whole lines, and whether the last is ended.
fn parse(file: &File) -> Result<(Option<Results>, u64, bool), ArenaError> {
    let (mut reader, mut results, mut whole_bytes) = (BufReader::new(file), None::<Results>, 0);
    for number in 1.. {
        let bytes = read_line(&mut reader)?;
        let (length, is_ended) = (bytes.len() as u64, matches!(bytes.last(), Some(b'\n' | b'\r')));
        let text = String::from_utf8(bytes)
            .unwrap_or_else(|latin| latin.as_bytes().iter().copied().map(char::from).collect());
        let text = text.trim_start_matches('\u{feff}').trim();
        let json = serde_json::from_str::<Value>(text);
        let is_torn = !is_ended && length < MAX_LINE_BYTES && results.is_some() && json.is_err();
        if length == 0 || is_torn {
            break;
        }
        let json = json.map_err(|error| format!("it is not a line of match results ({error})"));
        let read = match &mut results {
            _ if text.is_empty() => Ok(()),
            None => json
                .and_then(Header::read)
                .map(|header| results = Some(Results { header, games: BTreeMap::new() })),
            Some(Results { header, games }) => json
                .and_then(|json| header.read_game(json))
                .map(|game| _ = games.entry(game.index).or_insert(game)),
        };
        read.map_err(|reason| bestreply::ParseError::new(reason).at_line(number))?;
        whole_bytes += length;
        if !is_ended {
            return Ok((results, whole_bytes, false));
        }
    }
    Ok((results, whole_bytes, true))
}
