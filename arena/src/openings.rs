//! Where the games of a match begin.

use bestreply::notation::content_lines;
use bestreply::{Dice, ParseError, Rng, mix};
use bestreply_anygame::{AnyGame, AnyRecord};

/// Random moves are drawn again this often if they end the game; then fewer are played.
const ATTEMPTS: usize = 50;

/// The positions from which a match's games begin. Agents that are deterministic would otherwise
/// play one game for ever.
///
/// ```
/// use bestreply_anygame::AnyGame;
/// use bestreply_arena::{Entrant, Match, Openings};
/// use bestreply_connect_four::ConnectFour;
///
/// let game = AnyGame::of::<ConnectFour>();
/// let openings = Openings::parse("4 4\n1 7  # the edges\n", &game, &game.open("start")?)?;
/// let entrants = vec![Entrant::parse("random")?, Entrant::parse("random")?];
/// let results = Match::new(openings, entrants)?.games(4).run()?;
/// assert_eq!(results.iter().filter(|game| game.moves.starts_with("1 7")).count(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Openings {
    pub(crate) starts: Vec<AnyRecord>,
    /// For a game that only the engines know, and then in place of `starts`: its name, and each
    /// opening as UGI's `position` takes it.
    pub(crate) unknown: Option<(String, Vec<String>)>,
    pub(crate) random_plies: u32,
    /// Whether each opening is a fresh deal of a game of hidden hands.
    deals: bool,
}

impl Openings {
    /// Random moves from `start`: two for each seat, and two more. A game of hidden hands is
    /// dealt afresh instead.
    pub fn random(start: AnyRecord) -> Self {
        let deals = start.has_hidden_hands();
        let random_plies = if deals { 0 } else { 2 * start.seats() as u32 + 2 };
        Self { random_plies, deals, ..Self::fixed(start) }
    }

    /// Every game begins at `start`.
    pub fn fixed(start: AnyRecord) -> Self {
        Self { starts: vec![start], unknown: None, random_plies: 0, deals: false }
    }

    /// Reads a file of openings, which are then used in turn. Each line is moves from `start`, a
    /// position, or `POSITION moves MOVES`. A `#` starts a comment. The optional rules of
    /// `start` apply to every line.
    ///
    /// # Errors
    /// If a line is wrong or ends the game, or there are none. The message names the line.
    pub fn parse(text: &str, game: &AnyGame, start: &AnyRecord) -> Result<Self, ParseError> {
        let read =
            |(number, line)| read_line(line, game, start).map_err(|error| error.at_line(number));
        let starts: Vec<_> = content_lines(text).map(read).collect::<Result<_, _>>()?;
        if starts.is_empty() {
            return Err(ParseError::new("there are no openings"));
        }
        Ok(Self { starts, unknown: None, random_plies: 0, deals: false })
    }

    /// Openings of a game called `name` that outside engines referee. Each line of `text` is a
    /// position in their notation or `startpos`, perhaps followed by `moves MOVES`.
    ///
    /// # Errors
    /// If there are none.
    pub fn for_engines(name: &str, text: &str) -> Result<Self, ParseError> {
        let as_ugi = |(_, line): (_, &str)| {
            if line.starts_with("startpos") || line.starts_with("fen ") {
                line.into()
            } else {
                format!("fen {line}")
            }
        };
        let lines: Vec<String> = content_lines(text).map(as_ugi).collect();
        bestreply::notation::require(!lines.is_empty(), "there are no openings")?;
        Ok(Self {
            starts: Vec::new(),
            unknown: Some((name.into(), lines)),
            random_plies: 0,
            deals: false,
        })
    }

    pub(crate) fn seats(&self) -> usize {
        self.starts.first().map_or(2, AnyRecord::seats)
    }

    pub(crate) fn game_id(&self) -> &str {
        self.unknown.as_ref().map_or_else(|| self.starts[0].game_id(), |unknown| &unknown.0)
    }

    /// How many different openings there can be. Dice make each one different.
    pub(crate) fn supply(&self) -> u64 {
        match &self.unknown {
            Some((_, lines)) => lines.len() as u64,
            None if self.starts[0].has_chance() => u64::MAX,
            None if self.random_plies == 0 && !self.deals => self.starts.len() as u64,
            None => u64::MAX,
        }
    }

    pub(crate) fn fingerprint(&self) -> u64 {
        let known = self
            .starts
            .iter()
            .map(|start| format!("{} {}", start.start(), start.moves().join(" ")));
        let lines = known.chain(self.unknown.iter().flat_map(|unknown| unknown.1.clone()));
        lines.fold(self.deals.into(), |hash, line| {
            line.bytes().fold(mix(!hash), |hash, byte| mix(hash ^ u64::from(byte)))
        })
    }

    /// Sets how many random moves follow each opening.
    #[must_use]
    pub fn random_plies(self, random_plies: u32) -> Self {
        Self { random_plies, ..self }
    }

    /// The dice of every game that begins with this opening.
    pub(crate) fn dice(number: u64, seed: u64) -> Dice {
        Dice::new(mix(seed) ^ number)
    }

    pub(crate) fn get(&self, number: u64, seed: u64) -> AnyRecord {
        let start = &self.starts[(number % self.starts.len() as u64) as usize];
        let mut rng = Rng::new(mix(seed) ^ number);
        let dealt = self.deals.then(|| start.deal(&mut rng)).flatten();
        let start = dealt.as_ref().unwrap_or(start);
        let mut record = start.clone();
        for _ in 0..ATTEMPTS {
            record = start.clone();
            for _ in 0..self.random_plies {
                if record.roll(Self::dice(number, seed)).is_some() {
                    continue;
                }
                let moves = record.legal_moves();
                if moves.get(rng.below(moves.len())).is_none_or(|mv| record.play(mv).is_err()) {
                    break;
                }
            }
            if record.outcome().is_none() {
                return record;
            }
        }
        record.undo();
        record
    }
}

/// Opens `position` under the optional rules of `start`, besides any that it names itself.
pub(crate) fn open_under_rules(
    position: &str,
    game: &AnyGame,
    start: &AnyRecord,
) -> Result<AnyRecord, ParseError> {
    let name = |rule: &str| rule.split('=').next().unwrap_or(rule).to_ascii_lowercase();
    let (model, mut position) = (start.start(), position.to_owned());
    let rules = rules_in(&model)
        .filter(|rule| game.options.iter().any(|known| name(known.0) == name(rule)));
    for rule in rules {
        let own = rules_in(&position).find(|own| name(own) == name(rule));
        match own {
            None => position = format!("{position} +{rule}"),
            Some(own) if own.eq_ignore_ascii_case(rule) => {}
            Some(own) => {
                return Err(ParseError::expected(format!("the rule `{rule}`, as chosen"), own));
            }
        }
    }
    game.open(&position)
}

fn rules_in(position: &str) -> impl Iterator<Item = &str> {
    position.split_whitespace().filter_map(|word| word.strip_prefix('+'))
}

fn read_line(line: &str, game: &AnyGame, start: &AnyRecord) -> Result<AnyRecord, ParseError> {
    let words: Vec<&str> = line.split_whitespace().collect();
    let split = words.iter().position(|word| word.eq_ignore_ascii_case("moves"));
    let first = words.first().copied().unwrap_or_default();
    let is_position = first.contains('/') || first.to_ascii_lowercase().starts_with("start");
    let open = |position: &str| open_under_rules(position, game, start);
    let (mut record, moves) = match split {
        Some(split) => (open(&words[..split].join(" "))?, &words[split + 1..]),
        None if is_position => (open(line)?, &words[..0]),
        None if start.path(first).is_ok() => (start.clone(), &words[..]),
        None => open(line).map_or((start.clone(), &words[..]), |record| (record, &words[..0])),
    };
    record.play_all(&moves.join(" "))?;
    match record.outcome() {
        Some(_) => Err(ParseError::new("the game is already over")),
        None => Ok(record),
    }
}
