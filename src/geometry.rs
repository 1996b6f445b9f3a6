//! Cells, poses and moves: the rules of motion, without a board.

use core::fmt;

/// One cell of the grid. Row 0 is at the top and column 0 on the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Cell {
    /// Counted from the top.
    pub row: u16,
    /// Counted from the left.
    pub col: u16,
}

impl Cell {
    /// The cell at `row` and `col`.
    #[must_use]
    #[inline]
    pub const fn new(row: u16, col: u16) -> Self {
        Self { row, col }
    }

    /// The cell at `offset` from this one, if it has coordinates.
    #[inline]
    const fn checked_add(self, offset: Offset) -> Option<Self> {
        match (
            self.row.checked_add_signed(offset.down as i16),
            self.col.checked_add_signed(offset.right as i16),
        ) {
            (Some(row), Some(col)) => Some(Self { row, col }),
            _ => None,
        }
    }

    /// The cell at `offset` from this one, which must be on a board. Going below zero wraps far
    /// past the largest board, where every cell is blocked.
    #[inline(always)]
    const fn wrapping_add(self, offset: Offset) -> Self {
        Self {
            row: self.row.wrapping_add_signed(offset.down as i16),
            col: self.col.wrapping_add_signed(offset.right as i16),
        }
    }
}

/// The way the robot faces. North is the top of the printed map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Heading {
    /// Toward row 0.
    North,
    /// Toward higher columns.
    East,
    /// Toward higher rows.
    South,
    /// Toward column 0.
    West,
}

impl Heading {
    /// The four headings, clockwise from north.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// This heading after `quarters` quarter turns clockwise.
    const fn turned(self, quarters: usize) -> Self {
        match (self as usize + quarters) % 4 {
            0 => Self::North,
            1 => Self::East,
            2 => Self::South,
            _ => Self::West,
        }
    }

    /// One cell in this direction.
    #[inline(always)]
    const fn offset(self) -> Offset {
        let (down, right): (i8, i8) = match self {
            Self::North => (-1, 0),
            Self::East => (0, 1),
            Self::South => (1, 0),
            Self::West => (0, -1),
        };
        Offset { down, right }
    }
}

/// One of the eight moves, named from the robot's seat.
///
/// A slide shifts the robot by one cell and keeps its heading. A pivot is a quarter turn that
/// keeps the named end in place. [The rules of motion](crate::guide::motion) has drawings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Move {
    /// Slide ahead.
    Forward,
    /// Slide back.
    Backward,
    /// Slide sideways to the robot's left.
    Left,
    /// Slide sideways to the robot's right.
    Right,
    /// Turn clockwise about the rear cell.
    PivotRearCw,
    /// Turn counter-clockwise about the rear cell.
    PivotRearCcw,
    /// Turn clockwise about the front cell.
    PivotFrontCw,
    /// Turn counter-clockwise about the front cell.
    PivotFrontCcw,
}

impl Move {
    /// The eight moves, slides first.
    pub const ALL: [Self; 8] = [
        Self::Forward,
        Self::Backward,
        Self::Left,
        Self::Right,
        Self::PivotRearCw,
        Self::PivotRearCcw,
        Self::PivotFrontCw,
        Self::PivotFrontCcw,
    ];

    /// The move that undoes this one.
    #[must_use]
    #[inline]
    pub const fn inverse(self) -> Self {
        match self {
            Self::Forward => Self::Backward,
            Self::Backward => Self::Forward,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
            Self::PivotRearCw => Self::PivotRearCcw,
            Self::PivotRearCcw => Self::PivotRearCw,
            Self::PivotFrontCw => Self::PivotFrontCcw,
            Self::PivotFrontCcw => Self::PivotFrontCw,
        }
    }
}

/// Where the robot stands: its rear cell and its heading.
///
/// ```
/// use pivot_planner::{Cell, Heading, Move, Pose};
///
/// let pose = Pose::new(Cell::new(0, 0), Heading::East);
/// assert_eq!(pose.front(), Some(Cell::new(0, 1)));
/// assert_eq!(pose.after(Move::PivotRearCw), Some(Pose::new(pose.rear, Heading::South)));
/// assert_eq!(pose.after(Move::Left), None); // there is no row -1
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Pose {
    /// The cell under the robot's rear end.
    pub rear: Cell,
    /// The direction from the rear cell to the front cell.
    pub heading: Heading,
}

impl Pose {
    /// Row 0, column 0, heading north. All its bytes are zero, so it fills a field in a value
    /// that must stay out of flash.
    pub(crate) const ZERO: Self = Self::new(Cell::new(0, 0), Heading::North);

    /// A pose below every board, which no search reaches.
    pub(crate) const NOWHERE: Self = Self::new(Cell::new(u16::MAX, 0), Heading::East);

    /// The pose with its rear on `rear`, facing `heading`.
    #[must_use]
    #[inline]
    pub const fn new(rear: Cell, heading: Heading) -> Self {
        Self { rear, heading }
    }

    /// The cell under the front end, or `None` if its row or column does not fit a `u16`.
    #[must_use]
    #[inline]
    pub const fn front(self) -> Option<Cell> {
        self.rear.checked_add(self.heading.offset())
    }

    /// The pose after `action`, or `None` if its rear's row or column does not fit a `u16`.
    ///
    /// This is geometry alone; [`Board::apply`](crate::Board::apply) also looks for obstacles.
    #[must_use]
    #[inline]
    pub const fn after(self, action: Move) -> Option<Self> {
        let motion: &Motion = Motion::of(self.heading, action);
        match self.rear.checked_add(motion.rear) {
            Some(rear) => Some(Self::new(rear, motion.heading)),
            None => None,
        }
    }

    /// The rear and front cells of a pose whose rear is on a board.
    #[inline(always)]
    pub(crate) const fn cells(self) -> [Cell; 2] {
        [self.rear, self.rear.wrapping_add(self.heading.offset())]
    }

    /// [`Self::after`] for a pose on a board. The result may be off that board.
    #[inline(always)]
    pub(crate) const fn moved(self, action: Move) -> Self {
        let motion: &Motion = Motion::of(self.heading, action);
        Self::new(self.rear.wrapping_add(motion.rear), motion.heading)
    }

    /// The cells that `action` needs besides the two of this pose, which is on a board. For a
    /// pivot: the corner that it swings through, then the cell that it ends on. A slide along the
    /// body needs one cell, and gives it twice.
    #[inline(always)]
    pub(crate) const fn entered(self, action: Move) -> [Cell; 2] {
        let [first, second]: [Offset; 2] = Motion::of(self.heading, action).entered;
        [self.rear.wrapping_add(first), self.rear.wrapping_add(second)]
    }
}

/// A move and the pose it ends in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Step {
    /// What the robot does.
    pub action: Move,
    /// Where it stands afterwards.
    pub pose: Pose,
}

/// One move made several times in a row. It displays as `forward x 12`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Run {
    /// What the robot does.
    pub action: Move,
    /// How many times: at least 1.
    pub count: u16,
}

#[derive(Clone, Copy)]
struct Offset {
    down: i8,
    right: i8,
}

impl Offset {
    const fn plus(self, other: Self) -> Self {
        Self { down: self.down + other.down, right: self.right + other.right }
    }
}

/// What a move does from a heading. Offsets count from the rear cell before the move.
#[derive(Clone, Copy)]
#[repr(align(8))]
struct Motion {
    rear: Offset,
    entered: [Offset; 2],
    heading: Heading,
}

#[expect(clippy::indexing_slicing, reason = "the table has an entry for every heading and move")]
impl Motion {
    const TABLE: [[Self; 8]; 4] = {
        let mut table: [[Self; 8]; 4] = [[Self::new(Heading::North, Move::Forward); 8]; 4];
        let mut index: usize = 0;
        while index < 32 {
            table[index / 8][index % 8] = Self::new(Heading::ALL[index / 8], Move::ALL[index % 8]);
            index += 1;
        }
        table
    };

    #[inline(always)]
    const fn of(heading: Heading, action: Move) -> &'static Self {
        &Self::TABLE[heading as usize][action as usize]
    }

    const fn new(heading: Heading, action: Move) -> Self {
        const STAY: Offset = Offset { down: 0, right: 0 };
        let (cw, ccw): (Heading, Heading) = (heading.turned(1), heading.turned(3));
        let (ahead, back): (Offset, Offset) = (heading.offset(), heading.turned(2).offset());
        let (right, left): (Offset, Offset) = (cw.offset(), ccw.offset());
        let (ahead_right, ahead_left): (Offset, Offset) = (ahead.plus(right), ahead.plus(left));
        let (rear, entered, heading): (Offset, [Offset; 2], Heading) = match action {
            Move::Forward => (ahead, [ahead.plus(ahead); 2], heading),
            Move::Backward => (back, [back; 2], heading),
            Move::Left => (left, [left, ahead_left], heading),
            Move::Right => (right, [right, ahead_right], heading),
            Move::PivotRearCw => (STAY, [ahead_right, right], cw),
            Move::PivotRearCcw => (STAY, [ahead_left, left], ccw),
            Move::PivotFrontCw => (ahead_left, [left, ahead_left], cw),
            Move::PivotFrontCcw => (ahead_right, [right, ahead_right], ccw),
        };
        Self { rear, entered, heading }
    }
}

/// `(row, col)`.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.row, self.col)
    }
}

/// The name in lower case: `north`.
impl fmt::Display for Heading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::North => "north",
            Self::East => "east",
            Self::South => "south",
            Self::West => "west",
        })
    }
}

/// The name in lower case, with hyphens: `pivot-rear-cw`.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Forward => "forward",
            Self::Backward => "backward",
            Self::Left => "left",
            Self::Right => "right",
            Self::PivotRearCw => "pivot-rear-cw",
            Self::PivotRearCcw => "pivot-rear-ccw",
            Self::PivotFrontCw => "pivot-front-cw",
            Self::PivotFrontCcw => "pivot-front-ccw",
        })
    }
}

/// `(row, col) heading`.
impl fmt::Display for Pose {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.rear, self.heading)
    }
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} x {}", self.action, self.count)
    }
}
