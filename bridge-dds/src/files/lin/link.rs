//! Links to Bridge Base's hand viewer, which hold either LIN or a parameter for each hand.

use percent_encoding::percent_decode_str;

use crate::files::lines::decode;

/// The key for a link's dealer, which LIN has no pair for.
pub(super) const DEALER: &str = "dealer";

/// The parameters of the link on this line, if there is one. They may also stand alone.
pub(super) fn query(line: &str) -> Option<&str> {
    let line = line.trim().trim_end_matches(['"', '>']);
    let begins_as_query = || {
        let name = line.split_once('=')?.0.to_ascii_lowercase();
        let is_known =
            ["n", "e", "s", "w", "d", "v", "b", "a", "sn", "nn"].contains(&name.as_str());
        (name == "lin" || (is_known && line.contains('&'))).then_some(line)
    };
    begins_as_query().or_else(|| {
        let (address, query) = line.split_once('?')?;
        let address = address.to_ascii_lowercase();
        let is_link = ["http", "handviewer"].iter().any(|sign| address.contains(sign));
        (is_link && !address.contains(['|', '['])).then_some(query)
    })
}

/// An `&` begins a parameter only if a name follows, since pasted links leave text unescaped.
fn parameters(query: &str) -> Vec<(String, String)> {
    let mut parameters: Vec<(String, String)> = Vec::new();
    let query = match query.rsplit_once('#') {
        Some((before, fragment)) if !fragment.contains(['|', '&', ')', '}']) => before,
        _ => query,
    };
    for part in query.replace("&amp;", "&").split('&').filter(|part| !part.is_empty()) {
        let is_name = |name: &str| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        let (name, value) = part.split_once('=').unwrap_or((part, ""));
        match parameters.last_mut() {
            Some(last) if !is_name(name) => last.1.extend(["&", part]),
            _ => parameters.push((name.to_ascii_lowercase(), value.into())),
        }
    }
    let decoded =
        |value: &str| decode(percent_decode_str(value).collect()).replace(char::is_control, " ");
    parameters.into_iter().map(|(name, value)| (name, decoded(&value))).collect()
}

/// The link's LIN, and its other parameters as the pairs that mean the same.
pub(super) fn read(query: &str) -> (String, Vec<(&'static str, String)>) {
    let parameters = parameters(query);
    let get =
        |name: &str| parameters.iter().find(|pair| pair.0 == name).map_or("", |pair| pair.1.trim());
    let mut pairs = Vec::new();
    for (key, names) in [("md", ["s", "w", "n", "e"]), ("pn", ["sn", "wn", "nn", "en"])] {
        let values = names.map(|name| get(name).replace([',', '+'], " "));
        pairs.extend((!values.concat().is_empty()).then(|| (key, values.join(","))));
    }
    for (key, name) in [(DEALER, "d"), ("sv", "v"), ("ah", "b")] {
        pairs.push((key, get(name).into()));
    }
    for (key, name) in [("mb", "a"), ("pc", "p")] {
        // Explanations stand in round brackets, and comments in braces.
        let mut rest = get(name);
        while let Some(at) = rest.find(['(', '{']) {
            let (prose, close) =
                if rest[at..].starts_with('(') { ("an", ')') } else { ("nt", '}') };
            let (text, after) = rest[at + 1..].split_once(close).unwrap_or((&rest[at + 1..], ""));
            pairs.extend([(key, rest[..at].into()), (prose, text.into())]);
            rest = after;
        }
        pairs.push((key, rest.into()));
    }
    pairs.push(("mc", get("c").into()));
    (get("lin").into(), pairs)
}
