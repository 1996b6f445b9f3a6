//! A robot of any size that turns on the spot.

mod leg;
mod line;
mod shape;

use core::fmt;

pub use leg::Leg;
use shape::MAX_RADIUS;
pub(crate) use shape::Shape;

use super::Robot;
use super::nearest_fit::nearest_fit;
use crate::board::{Board, Cols, View, Width};
use crate::describe::describe;
use crate::geometry::{Cell, Move, Point, Pose, Scale};
use crate::zero::Zero;

/// The size of a robot that turns on the spot, on cells of one size.
///
/// The middle of its axle is on the centre of a pose's `rear` cell. The body counts as symmetric
/// about that point: if it reaches 200 mm behind the axle, it is taken to reach as far ahead. Its
/// turning circle can be up to 31 cells across. A board does not know its scale, so nothing checks
/// that the body was made for that board's cells.
///
/// [Routes for a body](crate::guide::bodies) says how to choose the padding and the cells.
///
/// ```
/// use pivot_planner::{Board, Body, Cell, Heading, Point, Pose, Scale};
///
/// const SCALE: Scale = Scale::new(100, Point::new(0, 0));
/// // 400 mm long and 200 mm wide, with 25 mm of padding. In a const, a bad body does not compile.
/// const CART: Body = Body::new(SCALE, &[Point::new(200, 100), Point::new(-200, -100)], 25);
///
/// let corridor = Board::<3, 9>::empty();
/// let middle = Cell::new(1, 4);
/// assert!(CART.fits(&corridor, Pose::new(middle, Heading::East)));
/// assert!(!CART.can_turn(&corridor, middle));
/// ```
///
/// # The cells that it touches
///
/// Three lengths are taken from the outline, and the padding is added to each. `L` is from the
/// axle to the farthest point ahead or behind, and `W` to the farthest point on either side. `R` is
/// to the farthest point in any direction, rounded up to a millimetre. For a round body all three
/// are the radius.
///
/// The *turning circle* has the radius `R`. The body is the part of that circle which lies within
/// `L` ahead and behind, and within `W` to each side. Each touches the cells that it overlaps.
/// Meeting a cell's edge does not count, so a body with a radius of half a cell touches one cell.
///
/// This body has `L` = 240, `W` = 140 and `R` = 270, and heads east on cells of 100 mm. It touches
/// `#` and its axle's cell, `o`. Its turning circle touches `+` too.
///
/// ```text
///  . . + + + . .
///  . + + + + + .
///  + # # # # # +
///  + # # o # # +
///  + # # # # # +
///  . + + + + + .
///  . . + + + . .
/// ```
///
/// A body slides forward or backward by a cell if it [`fits`](Self::fits) where it ends, and makes
/// a quarter turn if it [`can_turn`](Self::can_turn).
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Body {
    /// What it touches when it lies along a row, along a column, and while it turns.
    pub(crate) flat: Shape,
    pub(crate) upright: Shape,
    pub(crate) circle: Shape,
    cell_size: u32,
}

impl Body {
    /// A robot with the corners `outline`, and `padding` millimetres of room all around it. The
    /// corners are in millimetres from the middle of the axle, with `x` ahead and `y` to the left.
    /// They may come in any order.
    ///
    /// # Panics
    ///
    /// Where [`try_new`](Self::try_new) returns an error. In a `const` or `static` that is a
    /// compile error.
    #[must_use]
    #[track_caller]
    #[expect(clippy::panic, reason = "a panic in a const is a compile error")]
    pub const fn new(scale: Scale, outline: &[Point], padding: u32) -> Self {
        match Self::try_new(scale, outline, padding) {
            Ok(body) => body,
            Err(error) => panic!("{}", error.summary()),
        }
    }

    /// [`new`](Self::new) without the panic.
    ///
    /// # Errors
    ///
    /// [`BodyError::EmptyOutline`], [`BodyError::NoSize`] or [`BodyError::TooLarge`].
    pub const fn try_new(scale: Scale, outline: &[Point], padding: u32) -> Result<Self, BodyError> {
        const fn max(a: u64, b: u64) -> u64 {
            if a < b { b } else { a }
        }
        if outline.is_empty() {
            return Err(BodyError::EmptyOutline);
        }
        let (mut length, mut width, mut square, mut rest) = (0, 0, 0, outline);
        while let [point, after @ ..] = rest {
            let (x, y) = (point.x.unsigned_abs() as u64, point.y.unsigned_abs() as u64);
            (length, width, square) = (max(length, x), max(width, y), max(square, x * x + y * y));
            rest = after;
        }
        let radius = square.isqrt() + (square.isqrt().pow(2) < square) as u64;
        let (length, width) = (length + padding as u64, width + padding as u64);
        let radius = radius + padding as u64;

        let cell_size = scale.cell_size();
        let least_cell_size = (2 * radius).div_ceil(2 * MAX_RADIUS as u64 + 1) as u32;
        if length == 0 || width == 0 {
            return Err(BodyError::NoSize);
        } else if cell_size < least_cell_size {
            return Err(BodyError::TooLarge { least_cell_size });
        }
        let (length, width, radius) = (length as u32, width as u32, radius as u32);
        Ok(Self {
            flat: Shape::new(cell_size, radius, length, width),
            upright: Shape::new(cell_size, radius, width, length),
            circle: Shape::new(cell_size, radius, radius, radius),
            cell_size,
        })
    }

    /// A round robot with its axle in the middle. `radius` is in millimetres, with any padding.
    ///
    /// # Panics
    ///
    /// Where [`try_round`](Self::try_round) returns an error. In a `const` or `static` that is a
    /// compile error.
    #[must_use]
    #[track_caller]
    pub const fn round(scale: Scale, radius: u32) -> Self {
        Self::new(scale, &[Point::new(0, 0)], radius)
    }

    /// [`round`](Self::round) without the panic.
    ///
    /// # Errors
    ///
    /// [`BodyError::NoSize`] or [`BodyError::TooLarge`].
    pub const fn try_round(scale: Scale, radius: u32) -> Result<Self, BodyError> {
        Self::try_new(scale, &[Point::new(0, 0)], radius)
    }

    /// Whether the body touches no blocked cell at `pose`.
    #[must_use]
    pub fn fits<const N: usize, const M: usize>(&self, board: &Board<N, M>, pose: Pose) -> bool
    where
        Cols<M>: Width,
    {
        Robot::fits(self, &board.view(), pose)
    }

    /// Whether the body has room to turn a whole circle with its axle on `cell`. If so, it fits
    /// there at any angle.
    #[must_use]
    pub fn can_turn<const N: usize, const M: usize>(&self, board: &Board<N, M>, cell: Cell) -> bool
    where
        Cols<M>: Width,
    {
        self.can_turn_in(&board.view(), cell)
    }

    /// The nearest pose that fits and has the heading of `pose`, with its axle at most `within`
    /// cells away in a straight line. A pose that fits gives itself.
    ///
    /// The answer is never beyond a wall: free cells within that distance join it to the axle's
    /// cell. A robot whose axle is on no free cell gets `None`. A `within` above 15 counts as 15.
    ///
    /// It is a place, and not a move.
    ///
    /// A body with less padding can plan the way there:
    ///
    /// ```
    /// use pivot_planner::{Board, Body, BodyPlanner, Cell, Heading, PlanError, Point, Pose, Scale};
    ///
    /// const SCALE: Scale = Scale::new(100, Point::new(0, 0));
    /// const PADDED: Body = Body::round(SCALE, 140 + 40);
    /// const TIGHT: Body = Body::round(SCALE, 140 + 10);
    ///
    /// let board = Board::<7, 9>::from_fn(|cell| cell.row == 0); // a wall along the top
    /// let (start, mut planner) = (Pose::new(Cell::new(2, 4), Heading::East), BodyPlanner::new());
    /// assert_eq!(planner.plan(&board, &PADDED, start, Cell::new(4, 6)).err(), Some(PlanError::StartBlocked));
    ///
    /// let free = PADDED.nearest_fit(&board, start, 2).expect("there is room within two cells");
    /// let way_out = planner.plan(&board, &TIGHT, start, free.rear)?;
    /// assert!(way_out.legs().map(|leg| leg.to).eq([Cell::new(3, 4)]));
    /// # Ok::<(), PlanError>(())
    /// ```
    #[must_use]
    pub fn nearest_fit<const N: usize, const M: usize>(
        &self,
        board: &Board<N, M>,
        pose: Pose,
        within: u16,
    ) -> Option<Pose>
    where
        Cols<M>: Width,
    {
        nearest_fit(self, &board.view(), pose, [pose.heading], within)
    }

    /// [`can_turn`](Self::can_turn) on a board of any size.
    pub(crate) fn can_turn_in(&self, board: &View<'_>, cell: Cell) -> bool {
        self.circle.fits_at(board, cell)
    }
}

impl Zero for Body {
    const ZERO: Self =
        Self { flat: Shape::ZERO, upright: Shape::ZERO, circle: Shape::ZERO, cell_size: 0 };
}

/// A body's moves are `Forward`, `Backward` and the two pivots about the rear cell.
impl Robot for Body {
    fn ends(pose: Pose) -> [Cell; 2] {
        [pose.rear; 2]
    }

    fn fits(&self, board: &View<'_>, pose: Pose) -> bool {
        if pose.heading.is_upright() { self.upright } else { self.flat }.fits_at(board, pose.rear)
    }

    fn can_make(&self, board: &View<'_>, pose: Pose, action: Move) -> bool {
        match pose.moved(action) {
            after if after.heading == pose.heading => {
                Robot::fits(self, board, pose) && Robot::fits(self, board, after)
            }
            _ => self.can_turn_in(board, pose.rear),
        }
    }
}

describe! {
    /// The cells that it spans: `Body { 5 x 3 cells of 100 mm, turns in 5 }`.
    impl[] Body;
    |self, f| {
        let ((width, length), (diameter, _)) = (self.flat.size(), self.circle.size());
        let cell = self.cell_size;
        put!(f, "Body {{ {} x {} cells of {} mm, turns in {} }}", length, width, cell, diameter);
    }
}

/// Why a [`Body`] cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum BodyError {
    /// The outline has no points.
    EmptyOutline,
    /// With its padding, the body has no length or no width.
    NoSize,
    /// The body's turning circle is more than 31 cells across.
    TooLarge {
        /// The smallest cell that would do, in millimetres.
        least_cell_size: u32,
    },
}

impl BodyError {
    const fn summary(self) -> &'static str {
        match self {
            Self::EmptyOutline => "the body's outline has no points",
            Self::NoSize => "the body has no length or no width",
            Self::TooLarge { .. } => "the body's turning circle is more than 31 cells across",
        }
    }
}

impl fmt::Display for BodyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.summary())?;
        match self {
            Self::TooLarge { least_cell_size } => {
                write!(f, ": it needs cells of at least {least_cell_size} mm")
            }
            _ => Ok(()),
        }
    }
}

impl core::error::Error for BodyError {}
