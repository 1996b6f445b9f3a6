//! A map whose size is known only at run time.

use std::fmt;

use pivot_planner::{Cell, Scale};

/// The longest side of a map, as of a `Board`.
pub const MAX_SIDE: usize = 1024;

/// What a file says of a cell or a pixel.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ground {
    Free,
    Blocked,
    Unknown,
}

/// How the user wants that understood.
#[derive(Clone, Copy, Default)]
pub struct Legend {
    pub is_inverted: bool,
    pub unknown_is_free: bool,
}

impl Legend {
    pub fn blocks(self, ground: Ground) -> bool {
        match ground {
            Ground::Free => self.is_inverted,
            Ground::Blocked => !self.is_inverted,
            Ground::Unknown => !self.unknown_is_free,
        }
    }
}

/// A floor, and what else its file holds.
#[derive(Debug)]
pub struct Map {
    pub floor: Floor,
    /// Where the cells are on the ground, if the file or `--cell` says.
    pub scale: Option<Scale>,
    /// For a map that can be resampled, the least cell size worth trying, in millimetres.
    pub finest: Option<u32>,
    /// Whether it was written in signs, and not as an image.
    pub is_text: bool,
    /// Where a drawing has its `S`, and its `G`.
    pub start: Option<Cell>,
    pub goal: Option<Cell>,
    /// What the user should know about how the file was read.
    pub remarks: Vec<String>,
}

impl From<Floor> for Map {
    fn from(floor: Floor) -> Self {
        let remarks = Vec::new();
        Self { floor, scale: None, finest: None, is_text: false, start: None, goal: None, remarks }
    }
}

impl Map {
    pub fn scale_for(&self, need: &str) -> Result<Scale, String> {
        self.scale.ok_or_else(|| format!("this map has no resolution, so {need} needs --cell"))
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Floor {
    pub rows: u16,
    pub cols: u16,
    /// Row after row.
    pub blocked: Vec<bool>,
}

impl Floor {
    pub fn contains(&self, cell: Cell) -> bool {
        cell.row < self.rows && cell.col < self.cols
    }

    /// The place of `cell`, which is on the map, in a list that goes row after row.
    pub fn index(&self, cell: Cell) -> usize {
        usize::from(cell.row) * usize::from(self.cols) + usize::from(cell.col)
    }

    pub fn is_free(&self, cell: Cell) -> bool {
        self.contains(cell) && !self.blocked[self.index(cell)]
    }

    pub fn clear(&mut self, cell: Cell) {
        let index = self.index(cell);
        self.blocked[index] = false;
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let cols = self.cols;
        (0..self.rows).flat_map(move |row| (0..cols).map(move |col| Cell::new(row, col)))
    }
}

/// The form that `Board::from_ascii` takes.
impl fmt::Display for Floor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in self.blocked.chunks(self.cols.into()) {
            let row: String = row.iter().map(|&blocked| if blocked { '#' } else { '.' }).collect();
            writeln!(f, "{row}")?;
        }
        Ok(())
    }
}
