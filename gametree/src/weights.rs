//! The weights of a linear evaluation, and their file.

use std::fmt;

use crate::ParseError;
use crate::notation::excerpt;

const HEADER: &str = "bestreply-weights";
const VERSION: &str = "1";
const MAX_WEIGHT: i32 = 100_000;

/// One weight for each of a game's [features](crate::Playable::features).
///
/// Its file is text: the line `bestreply-weights 1 GAME`, then a line `NAME WEIGHT` for each
/// feature. A `#` starts a comment. Weights are whole numbers within ±100,000, and a feature that
/// is left out weighs 0.
///
/// ```
/// use bestreply::Weights;
///
/// let text = "bestreply-weights 1 nim\nheaps 30\n";
/// let weights = Weights::parse(text, "nim", &["sticks", "heaps"])?;
/// assert_eq!(weights.apply(&[7, 2]), 60);
/// # Ok::<(), bestreply::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    game: &'static str,
    names: &'static [&'static str],
    values: Box<[i32]>,
}

impl Weights {
    /// Weights for the features `names` of `game`, in their order. Any left out are 0.
    pub fn new(game: &'static str, names: &'static [&'static str], values: &[i32]) -> Self {
        let value = |i: usize| values.get(i).map_or(0, |&v| v.clamp(-MAX_WEIGHT, MAX_WEIGHT));
        Self { game, names, values: (0..names.len()).map(value).collect() }
    }

    /// Reads a weights file.
    ///
    /// # Errors
    /// If it is for another game or version, or a line is wrong. The message names the line.
    pub fn parse(
        text: &str,
        game: &'static str,
        names: &'static [&'static str],
    ) -> Result<Self, ParseError> {
        let mut lines = crate::notation::content_lines(text);
        let (number, header) = lines.next().unwrap_or((1, ""));
        check_header(header, game).map_err(|error| error.at_line(number))?;
        let mut values = vec![None; names.len()];
        for (number, line) in lines {
            read_weight(line, names, &mut values).map_err(|error| error.at_line(number))?;
        }
        if values.iter().all(Option::is_none) {
            return Err(ParseError::new("the file has no weights"));
        }
        Ok(Self { game, names, values: values.into_iter().map(|v| v.unwrap_or(0)).collect() })
    }

    /// The weights, in the order of the features.
    pub fn values(&self) -> &[i32] {
        &self.values
    }

    /// The weighted sum of `features`.
    #[inline]
    pub fn apply(&self, features: &[i32]) -> i32 {
        // Slicing first gives the loop the features' length, which is known at compile time.
        let Some(values) = self.values.get(..features.len()) else { return 0 };
        features.iter().zip(values).fold(0, |sum, (f, w)| sum.wrapping_add(f.wrapping_mul(*w)))
    }
}

fn check_header(line: &str, game: &str) -> Result<(), ParseError> {
    match line.split_whitespace().collect::<Vec<_>>()[..] {
        [header, version, id] if header.eq_ignore_ascii_case(HEADER) => {
            if version != VERSION {
                Err(ParseError::expected("weights of version 1", version))
            } else if !id.eq_ignore_ascii_case(game) {
                Err(ParseError::new(format!("these weights are for {}, not {game}", excerpt(id))))
            } else {
                Ok(())
            }
        }
        _ => Err(ParseError::expected(format!("`{HEADER} {VERSION} {game}`"), line)),
    }
}

fn read_weight(line: &str, names: &[&str], values: &mut [Option<i32>]) -> Result<(), ParseError> {
    let [name, value] = line.split_whitespace().collect::<Vec<_>>()[..] else {
        return Err(ParseError::expected("a feature's name and its weight", line));
    };
    let index = names.iter().position(|known| known.eq_ignore_ascii_case(name));
    let index = index
        .ok_or_else(|| ParseError::expected(format!("a feature ({})", names.join(", ")), name))?;
    let weight = value.parse().ok().filter(|weight| (-MAX_WEIGHT..=MAX_WEIGHT).contains(weight));
    let weight = weight.ok_or_else(|| {
        ParseError::expected(format!("a whole number within ±{MAX_WEIGHT}"), value)
    })?;
    match values[index].replace(weight) {
        Some(_) => Err(ParseError::new(format!("`{name}` is given twice"))),
        None => Ok(()),
    }
}

/// Writes the weights file.
impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{HEADER} {VERSION} {}", self.game)?;
        self.names.iter().zip(&self.values).try_for_each(|(name, v)| writeln!(f, "{name} {v}"))
    }
}
