//! The Moving AI benchmark format: the lines `type octile`, `height H`, `width W` and `map`, then
//! H rows of W letters.

use super::super::floor::Ground;
use super::line::is_padding;
use super::rows::{Rows, side};
use super::{Parsed, characters, fault, refuse};

fn lines(text: &str) -> impl Iterator<Item = &str> {
    super::lines(text).map(|line| line.trim_matches(is_padding)).filter(|line| !line.is_empty())
}

/// What follows `key` on a header line that starts with it.
fn value<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    let (word, rest) = line.split_at(line.find(char::is_whitespace).unwrap_or(line.len()));
    word.eq_ignore_ascii_case(key).then_some(rest.trim())
}

pub fn is_one(text: &str) -> bool {
    lines(text).any(|line| value(line, "type").is_some_and(|kind| kind.starts_with("octile")))
}

pub fn parse(text: &str) -> Parsed<'_, Rows<'_>> {
    let (mut lines, mut rows) = (lines(text), Rows::default());
    let mut header = |key| {
        let line = lines.next().unwrap_or(&text[text.len()..]);
        rows.used.push(line);
        let missing = || fault(line, format_args!("a Moving AI map has a `{key}` line here"));
        value(line, key).map_or_else(missing, Ok)
    };
    let kind = header("type")?;
    if !kind.eq_ignore_ascii_case("octile") {
        return refuse(kind, "is not supported, only `octile`");
    }
    let (height, width) = (header("height")?, header("width")?);
    side(height).and(side(width)).and(header("map"))?;
    for line in lines {
        for at in characters(line) {
            match at {
                "." | "G" | "S" => rows.push_ground(at, Ground::Free)?,
                "@" | "O" | "T" | "W" => rows.push_ground(at, Ground::Blocked)?,
                _ => return refuse(at, "is not a cell: .GS are free and @OTW blocked"),
            }
        }
        rows.end_row(line)?;
    }
    rows.announced(height, Some(width))
}
