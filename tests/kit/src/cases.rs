//! The benchmark's boards and queries, from `tests/data/bench`.

use pivot_planner::{Board, Cell, Heading, Pose};

/// One query, with its fewest moves and the literal port's instructions in each direction.
#[derive(Clone, Copy)]
pub struct Case {
    /// The kind of floor and its side, as in `maze-32`.
    pub map: &'static str,
    pub start: Pose,
    pub goal: Cell,
    pub moves: Option<u32>,
    pub baseline: u32,
    pub reversed: u32,
}

/// The board of a [`Case`].
pub enum Map {
    Small(&'static Board<32>),
    Large(&'static Board<100>),
}

macro_rules! floors {
    ($side:literal: $($kind:literal)*) => {
        [$((
            concat!($kind, "-", $side),
            Board::from_ascii(include_str!(concat!("../../data/bench/", $kind, "-", $side, ".txt"))),
        )),*]
    };
}

static SMALL: [(&str, Board<32>); 7] =
    floors!(32: "open" "sparse" "dense" "rooms" "maze" "serpentine" "sealed");
static LARGE: [(&str, Board<100>); 7] =
    floors!(100: "open" "sparse" "dense" "rooms" "maze" "serpentine" "sealed");

impl Case {
    pub fn all() -> impl Iterator<Item = Self> {
        let lines = include_str!("../../data/bench/cases.tsv").lines().skip(1);
        lines.map(|line| Self::parse(line).expect("cases.tsv is well formed"))
    }

    pub fn board(&self) -> Map {
        let small = SMALL.iter().find(|(map, _)| *map == self.map).map(|(_, b)| Map::Small(b));
        let large = LARGE.iter().find(|(map, _)| *map == self.map).map(|(_, b)| Map::Large(b));
        small.or(large).expect("cases.tsv names a known board")
    }

    fn parse(line: &'static str) -> Option<Self> {
        let cell = |text: &str| -> Option<Cell> {
            let (row, col): (&str, &str) = text.split_once(',')?;
            Some(Cell::new(row.parse().ok()?, col.parse().ok()?))
        };
        let mut fields = line.split('\t');
        Some(Self {
            map: fields.next()?.strip_suffix(".txt")?,
            start: Pose::new(cell(fields.next()?.strip_suffix(",east")?)?, Heading::East),
            goal: cell(fields.next()?)?,
            moves: fields.nth(2)?.parse().ok(),
            baseline: fields.next()?.parse().ok()?,
            reversed: fields.next()?.parse().ok()?,
        })
    }
}
