//! A map whose size is known only at run time.

use std::fmt;

use pivot_planner::{Cell, Heading, Pose};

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
    /// Where a drawing has its `S`, and its `G`.
    pub start: Option<Cell>,
    pub goal: Option<Cell>,
    /// What the user should know about how the file was read.
    pub remarks: Vec<String>,
}

impl From<Floor> for Map {
    fn from(floor: Floor) -> Self {
        Self { floor, start: None, goal: None, remarks: Vec::new() }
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

    pub fn fits(&self, pose: Pose) -> bool {
        self.is_free(pose.rear) && pose.front().is_some_and(|front| self.is_free(front))
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let cols = self.cols;
        (0..self.rows).flat_map(move |row| (0..cols).map(move |col| Cell::new(row, col)))
    }

    /// Every pose that fits.
    pub fn poses(&self) -> impl Iterator<Item = Pose> {
        let all =
            self.cells().flat_map(|rear| Heading::ALL.map(|heading| Pose::new(rear, heading)));
        all.filter(|&pose| self.fits(pose))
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
