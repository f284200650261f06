//! The file of a match's results: a header line, then a line of JSON for each game as it ends.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};

use bestreply_anygame::files::write_atomically;
use serde::Serialize;
use serde_json::Value;

use crate::header::Header;
use crate::{ArenaError, GameResult, Match, Rating};

const MAX_LINE_BYTES: u64 = 1 << 20;

/// The games of one match, as a file holds them.
#[derive(Clone, Debug)]
pub struct Results {
    header: Header,
    games: BTreeMap<u64, GameResult>,
}

/// A results file that is open to add games to. Only one run at a time can have it.
///
/// ```
/// use bestreply_anygame::AnyGame;
/// use bestreply_arena::{Entrant, Match, Openings, Results, ResultsFile};
/// use bestreply_connect_four::ConnectFour;
///
/// let start = AnyGame::of::<ConnectFour>().open("start")?;
/// let entrants = vec![Entrant::parse("random")?, Entrant::parse("random")?];
/// let contest = Match::new(Openings::random(start), entrants)?.games(10);
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("results.jsonl");
/// let (mut file, _already_played) = ResultsFile::open(&path, &contest)?;
/// for game in contest.run()? {
///     file.append(&game)?;
/// }
/// drop(file);
/// assert_eq!(Results::read(&path)?.ratings()[0].games, contest.total_games());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct ResultsFile {
    file: File,
    /// If the header lacks the hashes of the agents' files: the path, and the contents with them.
    /// They are written with the next game, so a file that is only looked at stays as it is.
    with_hashes: Option<(PathBuf, Results)>,
}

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
        self.header.merge(other.header)?;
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
        let (games, schedule, span) = (self.games(), self.header.schedule(), self.header.span());
        let agents = self.header.agents.iter().enumerate();
        agents.map(|(index, name)| Rating::of(name, index, (&schedule, span), &games)).collect()
    }

    /// Warnings for people: that games are missing, as when a shard is, or that the games come
    /// from too few openings to trust their intervals.
    pub fn warnings(&self) -> Vec<String> {
        let repetition =
            self.header.schedule().repetition(&self.games(), self.header.span(), u64::MAX);
        self.gaps().into_iter().chain(repetition).collect()
    }

    fn gaps(&self) -> Option<String> {
        let schedule = self.header.schedule();
        let reached = self.games.keys().map(|&index| schedule.games_to_reach(index)).max();
        let games = reached.max(self.header.planned_games)?;
        let first = schedule.indices(games).find(|index| !self.games.contains_key(index))?;
        let total = schedule.total(games);
        Some(format!(
            "{} of {total} games are missing, beginning with game {first}: a shard is absent or unfinished",
            total - self.games.len() as u64
        ))
    }

    /// The text of a file that holds them.
    pub fn to_text(&self) -> String {
        std::iter::once(line_of(&self.header)).chain(self.games.values().map(line_of)).collect()
    }
}

impl ResultsFile {
    /// Opens or creates the file of `contest`, and returns the games that it already has. From
    /// then on, `contest` follows the schedule of that file's version.
    ///
    /// # Errors
    /// If it is in use, damaged, or of another match, or if a weights file or an outside engine
    /// has changed since it was begun. It is then left as it was.
    pub fn open(path: &Path, contest: &Match) -> Result<(Self, Vec<GameResult>), ArenaError> {
        Self::open_planned(path, contest, None).map_err(|error| in_file(path, &error))
    }

    /// As [`open`](Self::open), for a file that will hold only some rounds of `contest`. A new one
    /// records the length of the whole, so that [`Results::warnings`] can tell of a missing part.
    ///
    /// # Errors
    /// As `open`.
    pub fn open_shard(path: &Path, contest: &Match) -> Result<(Self, Vec<GameResult>), ArenaError> {
        Self::open_planned(path, contest, Some(contest.games))
            .map_err(|error| in_file(path, &error))
    }

    fn open_planned(
        path: &Path,
        contest: &Match,
        planned_games: Option<u64>,
    ) -> Result<(Self, Vec<GameResult>), ArenaError> {
        let mut header = Header::of(contest, planned_games);
        let mut file = lock(path)?;
        let (results, whole_bytes, ends_in_newline) = parse(&file)?;
        if let Some(Results { header: stored, .. }) = &results {
            if contest.span.get().is_none() {
                header.version = stored.version;
            }
            stored.check_resumed_by(&header)?;
        }
        contest.span.get_or_init(|| header.span());
        file.set_len(whole_bytes)?;
        file.seek(io::SeekFrom::End(0))?;
        let opening = if results.is_none() { line_of(&header) } else { String::new() };
        write!(file, "{}{opening}", if ends_in_newline { "" } else { "\n" })?;

        let games = results.as_ref().map(Results::games).unwrap_or_default();
        let unhashed =
            results.filter(|results| results.header.files.is_none() && header.files.is_some());
        let with_hashes = unhashed.map(|mut results| {
            results.header.files = header.files;
            (path.into(), results)
        });
        Ok((Self { file, with_hashes }, games))
    }

    /// A warning for people, if the file cannot show that the agents' files are unchanged.
    pub fn warning(&self) -> Option<String> {
        let (path, results) = self.with_hashes.as_ref()?;
        let names: Vec<_> =
            results.header.files.iter().flatten().map(|file| file.0.as_str()).collect();
        Some(format!(
            "{} has no hash of {}, so a change since its games were played cannot be noticed",
            path.display(),
            names.join(" or ")
        ))
    }

    /// Adds a game.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn append(&mut self, result: &GameResult) -> Result<(), ArenaError> {
        // In a folder that cannot be written, the file goes on without the hashes.
        if let Some((path, results)) = self.with_hashes.take()
            && write_atomically(&path, &results.to_text()).is_ok()
        {
            self.file = lock(&path).map_err(|error| in_file(&path, &error))?;
            self.file.seek(io::SeekFrom::End(0))?;
        }
        Ok(self.file.write_all(line_of(result).as_bytes())?)
    }
}

fn lock(path: &Path) -> Result<File, ArenaError> {
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    match file.try_lock() {
        Err(std::fs::TryLockError::WouldBlock) => {
            Err(ArenaError::invalid("another run is writing to it"))
        }
        _ => Ok(file),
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
