//! One line of a table, split into cells.

use super::{characters, offset};

/// A line has one separator, the first of these that it holds. So `0,0;1,0`, which could be two
/// decimals or two rows, is refused.
const SEPARATORS: [char; 4] = [';', '|', ',', '\t'];

#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub text: &'a str,
    /// Without padding, or the empty fields that a spreadsheet leaves around its table.
    pub content: &'a str,
    /// `None` where spaces separate the cells, or nothing does.
    separator: Option<char>,
}

fn is_padding(letter: char) -> bool {
    letter.is_whitespace() || "\"'\u{200B}".contains(letter)
}

impl<'a> Line<'a> {
    pub fn new(text: &'a str) -> Self {
        // A drawing pasted from source code ends in something like `");`.
        let content = match text.rsplit_once('"') {
            Some((string, code)) if code.chars().all(|sign| ");, \t".contains(sign)) => string,
            _ => text,
        };
        let content =
            content.trim_matches(|letter| is_padding(letter) || SEPARATORS.contains(&letter));
        Self {
            text,
            content,
            separator: SEPARATORS.into_iter().find(|&sign| content.contains(sign)),
        }
    }

    /// Whether a cell that is written so is blocked; `None` if it is no cell.
    pub fn value(cell: &str) -> Option<bool> {
        match cell {
            "." | "0" => Some(false),
            "#" | "1" => Some(true),
            // A number as a spreadsheet or NumPy formats it. `01` is not one: it may be two cells.
            _ if cell.contains(['.', 'e', 'E']) && cell.starts_with(['0', '1']) => {
                let number = cell.parse::<f64>().ok()?;
                (number == 0.0 || number == 1.0).then_some(number == 1.0)
            }
            _ => None,
        }
    }

    /// Markdown's code fences count as blank.
    pub fn is_blank(self) -> bool {
        self.content.is_empty() || self.content.starts_with("```")
    }

    /// The number of empty fields before the content.
    pub fn margin(self) -> usize {
        let before = &self.text[..offset(self.text, self.content)];
        self.separator.map_or(0, |separator| before.matches(separator).count())
    }

    pub fn fields(self) -> impl Iterator<Item = &'a str> {
        let splits = move |letter: char| {
            self.separator.map_or(letter.is_whitespace(), |sign| sign == letter)
        };
        let fields = self.content.split(splits).map(|field| field.trim_matches(is_padding));
        fields.filter(move |field| self.separator.is_some() || !field.is_empty())
    }

    /// Each cell as it is written: a field, or a character where there is only one field.
    pub fn cells(self) -> impl Iterator<Item = &'a str> {
        let is_dense = self.fields().nth(1).is_none();
        self.fields().flat_map(move |field| {
            let (letters, whole) = if is_dense { (field, None) } else { ("", Some(field)) };
            characters(letters).chain(whole)
        })
    }

    /// The most cell signs that follow each other, with only padding and separators between.
    pub fn longest_stretch(self) -> usize {
        const SIGNS: [char; 4] = ['.', '#', '0', '1'];
        let ends = |letter: char| {
            !(SIGNS.contains(&letter) || SEPARATORS.contains(&letter) || is_padding(letter))
        };
        self.content.split(ends).map(|stretch| stretch.matches(SIGNS).count()).max().unwrap_or(0)
    }

    pub fn is_row(self) -> bool {
        self.cells().all(|cell| Self::value(cell).is_some())
    }

    /// Whether `other` is a row, with as many fields and cells as this line.
    pub fn is_shaped_like(self, other: Self) -> bool {
        let shape = |line: Self| (line.fields().count(), line.cells().count());
        other.is_row() && shape(other) == shape(self)
    }
}
