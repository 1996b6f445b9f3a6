//! The benchmark's boards and queries, from `tests/data/bench`. The two kinds of floor that owe
//! nothing to chance are drawn here.

use pivot_planner::{Board, Cell, Heading, Pose};

use crate::oracle::Costs;

/// The three presets of `Drive` with pivots at cost 3, in the order of the table's last columns.
pub const DRIVES: [(&str, Costs); 3] = [
    ("omni", [1, 1, 1, 1, 3, 3, 3, 3]),
    ("rear-axle", [1, 1, 0, 0, 3, 3, 0, 0]),
    ("front-axle", [1, 1, 0, 0, 0, 0, 3, 3]),
];

/// One query, with its right answers. `None` means that there is no route.
#[derive(Clone, Copy)]
pub struct Case {
    /// The kind of floor and its side, as in `maze-32`.
    pub map: &'static str,
    /// Which of the four queries on that map it is, from 1.
    pub number: usize,
    pub start: Pose,
    pub goal: Cell,
    pub moves: Option<u32>,
    /// The least cost for each of [`DRIVES`].
    pub costs: [Option<u32>; 3],
}

/// The board of a [`Case`].
pub enum Map {
    Small(&'static Board<32>),
    Large(&'static Board<100>),
}

const fn serpentine<const N: usize>() -> [[u8; N]; N] {
    let (mut rows, mut row) = ([[1; N]; N], 0);
    while row < N {
        let gap = if row % 6 == 2 { N - 2 } else { 0 };
        if row % 3 == 2 && row + 2 < N {
            (rows[row][gap], rows[row][gap + 1]) = (0, 0);
        } else {
            rows[row] = [0; N];
        }
        row += 1;
    }
    rows
}

macro_rules! floors {
    ($side:literal: $($kind:literal)*) => {
        [
            (concat!("open-", $side), Board::empty()),
            (concat!("serpentine-", $side), Board::from_rows(&serpentine())),
            $((
                concat!($kind, "-", $side),
                Board::from_ascii(include_str!(concat!("../../data/bench/", $kind, "-", $side, ".txt"))),
            )),*
        ]
    };
}

static SMALL: [(&str, Board<32>); 7] = floors!(32: "sparse" "dense" "rooms" "maze" "sealed");
static LARGE: [(&str, Board<100>); 7] = floors!(100: "sparse" "dense" "rooms" "maze" "sealed");

impl Case {
    pub fn all() -> impl Iterator<Item = Self> {
        let lines = include_str!("../../data/bench/cases.tsv").lines().skip(1);
        lines
            .enumerate()
            .map(|(index, line)| Self::parse(index, line).expect("cases.tsv is well formed"))
    }

    pub fn board(&self) -> Map {
        let small = SMALL.iter().find(|(map, _)| *map == self.map).map(|(_, b)| Map::Small(b));
        let large = LARGE.iter().find(|(map, _)| *map == self.map).map(|(_, b)| Map::Large(b));
        small.or(large).expect("cases.tsv names a known board")
    }

    fn parse(index: usize, line: &'static str) -> Option<Self> {
        let cell = |text: &str| {
            let (row, col) = text.split_once(',')?;
            Some(Cell::new(row.parse().ok()?, col.parse().ok()?))
        };
        let mut fields = line.split('\t');
        Some(Self {
            map: fields.next()?.strip_suffix(".txt")?,
            number: index % 4 + 1,
            start: Pose::new(cell(fields.next()?.strip_suffix(",east")?)?, Heading::East),
            goal: cell(fields.next()?)?,
            moves: fields.next()?.parse().ok(),
            costs: [fields.next()?, fields.next()?, fields.next()?].map(|cost| cost.parse().ok()),
        })
    }
}
