//! Reads a map in any of the forms that people have, telling them apart by content. What could be
//! read in two ways is refused.

mod line;
mod list;
mod moving_ai;
mod rows;
mod table;

use std::fmt;
use std::io::Read;

use encoding_rs_io::DecodeReaderBytes;

use super::floor::Floor;

const MAX_BYTES: u64 = 16 << 20;

/// Why the input is not a map, or a remark on how it was read.
#[derive(Debug)]
pub struct Remark {
    /// The line and the column, from 1.
    place: Option<(usize, usize)>,
    cause: String,
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((line, column)) = self.place {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(&self.cause)
    }
}

/// A remark at a slice of the text. Only the one that is reported has its place counted out.
struct Fault<'a> {
    at: &'a str,
    cause: String,
}

type Parsed<'a, T> = Result<T, Fault<'a>>;

fn fault<'a, T>(at: &'a str, cause: impl fmt::Display) -> Parsed<'a, T> {
    Err(Fault { at, cause: cause.to_string() })
}

pub fn read(source: impl Read) -> Result<(Floor, Option<Remark>), Remark> {
    let refuse = |cause| Remark { place: None, cause };
    let mut bytes = Vec::new();
    let mut source = source.take(MAX_BYTES + 1);
    // It turns UTF-16 that starts with a byte order mark into UTF-8, and passes the rest through.
    let read = DecodeReaderBytes::new(&mut source).take(MAX_BYTES + 1).read_to_end(&mut bytes);
    read.map_err(|error| refuse(error.to_string()))?;
    if source.limit() == 0 || bytes.len() as u64 > MAX_BYTES {
        return Err(refuse("the input is over the limit of 16 MiB".into()));
    }
    if bytes.contains(&0) {
        return Err(refuse(
            "not text, or UTF-16 without a byte order mark: save it as UTF-8".into(),
        ));
    }

    // Cells are ASCII, so in another encoding only titles and comments can suffer. The bytes are
    // mended in place, as a lossy copy could be three times the size.
    let mut from = 0;
    while let Err(error) = str::from_utf8(&bytes[from..]) {
        from += error.valid_up_to();
        bytes[from] = b'?';
    }
    // A lone CR ends a line too.
    for at in 0..bytes.len() {
        if bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n') {
            bytes[at] = b'\n';
        }
    }
    let text = str::from_utf8(&bytes).expect("mended above").trim_start_matches('\u{FEFF}');
    let text = text.trim_end_matches('\u{1A}');
    if text.trim().is_empty() {
        return Err(refuse("no board found".into()));
    }
    let placed = |Fault { at, cause }| Remark { place: Some(place(text, at)), cause };
    parse(text).map(|(floor, remark)| (floor, remark.map(placed))).map_err(placed)
}

fn parse(text: &str) -> Parsed<'_, (Floor, Option<Fault<'_>>)> {
    if moving_ai::is_one(text) {
        Ok((moving_ai::parse(text)?, None))
    } else if list::is_one(text) {
        Ok((list::parse(text)?, None))
    } else {
        table::parse(text)
    }
}

/// The byte at which `part`, a slice of `text`, starts.
fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// The line and column at which it starts.
fn place(text: &str, part: &str) -> (usize, usize) {
    let before = &text[..offset(text, part)];
    let in_line = before.rsplit('\n').next().unwrap_or(before);
    (before.matches('\n').count() + 1, in_line.chars().count() + 1)
}

/// `text` for a message: short, in quotes, and with nothing that a terminal would act on.
fn quote(text: &str) -> String {
    let shown: String = text.chars().take(20).flat_map(char::escape_debug).collect();
    format!("`{shown}{}`", if text.chars().nth(20).is_some() { "..." } else { "" })
}

/// Each character of `text` as a slice of it.
fn characters(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(|_| true)
}
