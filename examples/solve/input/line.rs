//! One line of a table, split into cells. Each stays a slice of the text, to give a fault its place.

use super::super::floor::{Ground, MAX_SIDE};
use super::rows::{is_strange, sign};
use super::{characters, offset};

/// A line has one separator, the first of these that splits it. So `0,0;1,0`, which could be two
/// decimals or two rows, is refused. A space stands for any run of white space.
const SEPARATORS: [char; 5] = [';', '|', ',', '\t', ' '];

pub struct Line<'a> {
    pub text: &'a str,
    /// Without padding, or the empty fields that a spreadsheet leaves around its table.
    pub content: &'a str,
    /// `None` where each character is a cell.
    pub separator: Option<char>,
    pub cells: Box<[&'a str]>,
}

pub fn is_padding(letter: char) -> bool {
    letter.is_whitespace() || "\"'\u{1A}\u{200B}\u{FEFF}".contains(letter)
}

impl<'a> Line<'a> {
    /// `None` for a line that holds nothing, or is one of Markdown's fences and rulers.
    pub fn new(text: &'a str) -> Option<Self> {
        // A drawing pasted from source code ends in something like `");`.
        let code = text.rsplit_once('"').filter(|(_, end)| end.chars().all(|c| ");, ".contains(c)));
        let content = code.map_or(text, |(string, _)| string);
        let content = content.trim_matches(|c| is_padding(c) || SEPARATORS.contains(&c));
        let is_ruler = text.contains('|') && content.chars().all(|c| "|-: ".contains(c));
        if content.is_empty() || content.starts_with("```") || is_ruler {
            return None;
        }
        // Quotes, and the brackets of R's `[1,]`, keep a field whole, unless they hold all of it.
        let quotes = text[..offset(text, content)].matches('"').count();
        let fields = |separator| {
            let mut is_held = quotes % 2 == 1 && content.contains('"');
            let splits = move |letter: char| {
                is_held ^= "\"[]".contains(letter);
                !is_held && (letter == separator || separator == ' ' && letter.is_whitespace())
            };
            let fields = content.split(splits).map(|field| field.trim_matches(is_padding));
            fields.filter(move |field| separator != ' ' || !field.is_empty())
        };
        let is_word = content.len() > 1 && !content.contains(['0', '1']) && sign(content).is_some();
        let separator = SEPARATORS.into_iter().find(|&sign| fields(sign).nth(1).is_some());
        // Enough for a label and a row that is too long.
        let cells = match separator.or(is_word.then_some(' ')) {
            Some(separator) => fields(separator).take(MAX_SIDE + 2).collect(),
            None => characters(content).take(MAX_SIDE + 2).collect(),
        };
        Some(Self { text, content, separator, cells })
    }

    /// The number of empty fields before the content, and after it.
    pub fn margins(&self) -> [usize; 2] {
        let (before, rest) = self.text.split_at(offset(self.text, self.content));
        let separator = self.separator.filter(|&sign| sign != ' ');
        let count = |side: &str| separator.map_or(0, |sign| side.matches(sign).count());
        [count(before), count(&rest[self.content.len()..])]
    }

    pub fn shape(&self) -> (Option<char>, usize) {
        (self.separator, self.cells.len())
    }

    /// Whether it holds only cells from `first` on.
    pub fn is_row_from(&self, first: usize) -> bool {
        !self.cells[first..].iter().any(|cell| is_strange(cell))
    }

    pub fn has_free(&self) -> bool {
        self.cells.iter().any(|cell| matches!(sign(cell), Some((Ground::Free, _))))
    }

    /// The most cells that follow each other amid words, as the five in `top: ..#..` do.
    pub fn stretch(&self) -> usize {
        let is_gap = |letter| is_padding(letter) || SEPARATORS.contains(&letter);
        let ends = |c: char| !(is_gap(c) || c.is_alphanumeric() || ".#?+-".contains(c));
        // Any other punctuation ends a stretch, as a word does.
        let words = self.content.split(ends).flat_map(|part| part.split(is_gap).chain(["end"]));
        let grow = |(longest, stretch): (usize, _), word| match characters(word).any(is_strange) {
            true => (longest.max(stretch), sign(word).map_or(0, |_| stretch + 1)),
            false => (longest, stretch + word.len()),
        };
        words.fold((0, 0), grow).0
    }
}
