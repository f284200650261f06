//! How an outside engine is named.

use std::path::{Path, PathBuf};
use std::time::Duration;

use bestreply::ParseError;
use bestreply_anygame::parse_duration;

const KEYS: &str = "time, depth, nodes, timeout or option.NAME";

/// What follows `ugi:` in an agent: the command and its arguments, then `,KEY=VALUE` settings.
#[derive(Clone, Debug)]
pub(crate) struct ProgramSpec {
    pub(super) command: Vec<String>,
    /// The limits of `go`, other than the clock.
    pub(super) limits: String,
    pub(super) move_time: Option<Duration>,
    /// How long past any time limit it may stay silent.
    pub(super) timeout: Duration,
    pub(super) options: Vec<(String, String)>,
}

impl ProgramSpec {
    pub(crate) fn parse(text: &str) -> Result<Self, ParseError> {
        let (command, settings) = split_command(text.trim_start_matches("cmd="))?;
        let mut spec = Self {
            command,
            limits: String::new(),
            move_time: None,
            timeout: Duration::from_secs(10),
            options: Vec::new(),
        };
        bestreply::notation::require(!spec.command.is_empty(), "name a program after `ugi:`")?;
        for part in settings.split(',').skip(1) {
            match part.split_once('=').unwrap_or((part, "")) {
                ("time", value) => spec.move_time = Some(parse_duration(value)?),
                ("timeout", value) => spec.timeout = parse_duration(value)?,
                (key @ ("depth" | "nodes"), value) if value.parse::<u64>().is_ok() => {
                    spec.limits += &format!(" {key} {value}")
                }
                (key, value) => {
                    let name = key
                        .strip_prefix("option.")
                        .ok_or_else(|| ParseError::expected(KEYS, part))?;
                    spec.options.push((name.into(), value.into()));
                }
            }
        }
        Ok(spec)
    }

    /// The program, and each argument, value after `=`, and option, in case it names a file.
    pub(crate) fn files(&self) -> Vec<(String, PathBuf)> {
        let words = self.command[1..].iter().chain(self.options.iter().map(|option| &option.1));
        let names = words.flat_map(|word| {
            let values = word.split(',').filter_map(|part| Some(part.rsplit_once('=')?.1));
            values.chain([word.as_str()])
        });
        let program = locate(&self.command[0]).map(|path| (self.command[0].clone(), path));
        program.into_iter().chain(names.map(|name| (name.into(), name.into()))).collect()
    }
}

/// The file that would be run for `program`.
fn locate(program: &str) -> Option<PathBuf> {
    let folders = match program.contains(std::path::is_separator) {
        true => vec![PathBuf::new()],
        false => std::env::split_paths(&std::env::var_os("PATH")?).collect(),
    };
    let names = [program.to_owned(), format!("{program}{}", std::env::consts::EXE_SUFFIX)];
    let mut places = folders.iter().flat_map(|folder| names.iter().map(|name| folder.join(name)));
    places.find(|path| path.is_file())
}

/// The words of the command, and the rest from its first comma. A word may be in quotes. Unlike
/// in a shell, a backslash, or a quote within a word, is part of it, as paths need.
fn split_command(text: &str) -> Result<(Vec<String>, &str), ParseError> {
    let (mut words, mut rest) = (Vec::new(), text.trim_start());
    if let Some(length) = unquoted_program(rest) {
        words.push(rest[..length].into());
        rest = rest[length..].trim_start();
    }
    while let Some(first) = rest.chars().next().filter(|&first| first != ',') {
        let (word, after) = if matches!(first, '"' | '\'') {
            rest[1..]
                .split_once(first)
                .ok_or_else(|| ParseError::expected("a closing quote", rest))?
        } else {
            rest.split_at(rest.find(ends_word).unwrap_or(rest.len()))
        };
        words.push(word.into());
        rest = after.trim_start();
    }
    Ok((words, rest))
}

fn ends_word(letter: char) -> bool {
    letter == ',' || letter.is_whitespace()
}

/// A path with spaces needs no quotes if it names a file. Gives the length of the longest.
fn unquoted_program(text: &str) -> Option<usize> {
    let command = text.split(',').next()?;
    let ends = command.rmatch_indices(char::is_whitespace).map(|(end, _)| end);
    std::iter::once(command.len()).chain(ends).find(|&end| Path::new(&command[..end]).is_file())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_keeps_its_spaces_in_quotes_or_when_it_names_a_file() {
        let command = |text: &str| ProgramSpec::parse(text).map(|spec| spec.command);
        assert_eq!(
            command(r#""my dir/go" -n 'a, b',depth=1"#).unwrap(),
            ["my dir/go", "-n", "a, b"]
        );
        assert_eq!(command(r"C:\o'neil\go.exe  #1").unwrap(), [r"C:\o'neil\go.exe", "#1"]);
        assert!(command("'my dir/go").unwrap_err().to_string().contains("closing quote"));

        let file = tempfile::Builder::new().prefix("my  engine").tempfile().unwrap();
        let path = file.path().to_str().unwrap();
        assert_eq!(command(&format!("{path} --fast,time=1s")).unwrap(), [path, "--fast"]);
    }
}
