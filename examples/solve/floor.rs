//! A map whose size is known only at run time.

use std::fmt;

use pivot_planner::{Board, Cell, Place, Scale};

/// The longest side of a map, as of a `Board`.
pub const MAX_SIDE: usize = 1024;

/// What a file says of a cell or a pixel.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ground {
    Free,
    Blocked,
    Unknown,
}

/// How the user wants the map understood.
#[derive(Clone, Copy, Default)]
pub struct Options {
    pub is_inverted: bool,
    pub unknown_is_free: bool,
    /// Whether text has its bottom row first, if the user says.
    pub is_bottom_first: Option<bool>,
    /// Millimetres.
    pub cell: Option<u32>,
}

impl Options {
    pub fn blocks(self, ground: Ground) -> bool {
        match ground {
            Ground::Free => self.is_inverted,
            Ground::Blocked => !self.is_inverted,
            Ground::Unknown => !self.unknown_is_free,
        }
    }
}

/// A floor, and what else its file holds.
#[derive(Debug, Default)]
pub struct Map {
    /// Where the robot may go. Walls and keep-out zones are both blocked on it.
    pub floor: Floor,
    /// The two apart, if there are zones.
    pub parts: Option<Parts>,
    /// Where the cells are on the ground, if the file or `--cell` says.
    pub scale: Option<Scale>,
    /// For a map that can be resampled, the cell sizes worth trying, in millimetres.
    pub finer: Vec<u32>,
    /// Why it may not lie on the ground as it was read, and what the user can do about that.
    pub doubt: Option<String>,
    /// Whether it was written in signs, and not as an image.
    pub is_text: bool,
    /// Where a drawing has its `S`, and its `G`.
    pub start: Option<Cell>,
    pub goal: Option<Cell>,
    /// Where the robot stands on its dock.
    pub dock: Option<Place>,
    /// What the user should know about how the file was read.
    pub remarks: Vec<String>,
}

#[derive(Debug)]
pub struct Parts {
    pub walls: Floor,
    pub zones: Floor,
}

impl Map {
    /// What a lidar sees.
    pub fn walls(&self) -> &Floor {
        self.parts.as_ref().map_or(&self.floor, |parts| &parts.walls)
    }

    pub fn zones(&self) -> Option<&Floor> {
        self.parts.as_ref().map(|parts| &parts.zones)
    }

    /// The same with more keep-out zones.
    pub fn keep_out(self, is_closed: impl Fn(Cell) -> bool) -> Self {
        let was_closed = |cell| self.zones().is_some_and(|zones| !zones.is_free(cell));
        let zones = self.floor.with(|cell| was_closed(cell) || is_closed(cell));
        let floor = self.floor.with(|cell| !self.floor.is_free(cell) || !zones.is_free(cell));
        let walls = self.parts.map_or(self.floor, |parts| parts.walls);
        Self { floor, parts: Some(Parts { walls, zones }), ..self }
    }

    /// Whether only a zone blocks `cell`.
    pub fn is_kept_out(&self, cell: Cell) -> bool {
        self.walls().is_free(cell) && !self.floor.is_free(cell)
    }

    /// The scale, if it is sure to give the map's own x and y.
    pub fn frame(&self) -> Option<Scale> {
        self.scale.filter(|_| self.doubt.is_none())
    }

    pub fn scale_for(&self, need: &str) -> Result<Scale, String> {
        self.scale.ok_or_else(|| format!("this map has no resolution, so {need} needs --cell"))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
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

    /// Another floor of this size.
    pub fn with(&self, is_blocked: impl FnMut(Cell) -> bool) -> Self {
        Self { blocked: self.cells().map(is_blocked).collect(), ..*self }
    }

    /// Every map is put on the largest board, with the cells beyond it blocked.
    pub fn board(&self) -> Box<Board<MAX_SIDE>> {
        Box::new(Board::from_fn(|cell| !self.is_free(cell)))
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
