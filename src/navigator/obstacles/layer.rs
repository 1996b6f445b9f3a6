//! The obstacle layer, as in Nav2: a hit that the map does not explain marks its cell, and a ray clears
//! the marks that it crosses. Paths go round marked cells.

use super::local::Echo;
use super::thin::{NO_CELL, Thin};
use crate::board::{Extent, Grid, Line, Plane};
use crate::budget::Budget;
use crate::geometry::{Angle, Cell, Point, Rotation};
use crate::zero::zeroed;

/// A ray marks and clears no farther than this many cells, which bounds its work.
const REACH: i32 = 80;

/// Only rays that are more than this apart clear. Those between them cross mostly the same cells.
const CLEARING_SPACING: Angle = Angle::from_degrees(6);

/// Rays that are this close, and as long to within the padding, end on the same wall. It is the
/// error in a place's angle that a mark allows for.
const SAME_WALL: Angle = Angle::from_degrees(2);

/// Rays come one at a time, so one that grazes a thin thing would clear the cell that its
/// neighbour has just marked. The cells of this many last hits are spared. Each ray that
/// clears counts as a hit on a cell that no board has, so that none is spared for a whole turn.
const SPARED: usize = 16;

/// Within this many millimetres, rays that are a degree apart cannot all miss a leg of 25.
const CLOSE: i32 = 1_200;

/// The millimetres of a wide door.
const DOOR: i32 = 1_200;

/// The work of crossing a cell, of clearing one, of marking one, and of reading a row of the map.
const CELL_WORK: i32 = 16;
const CLEAR_WORK: i32 = 400;
const MARK_WORK: i32 = 300;
const ROW_WORK: i32 = 80;

/// A ray clears only while this much of the budget is left.
const CLEARING_RESERVE: i32 = 2_000;

zeroed! {
    pub(crate) struct ObstacleLayer<B: Extent> {
        pub(crate) plane: Plane<B> = Plane::ZERO,
        /// A ring of the last cells that were hit.
        spared: [Cell; SPARED] = [Cell::new(0, 0); SPARED],
        newest: u8 = 0,
        /// The direction of the last ray that cleared.
        cleared: Angle = Angle::ZERO,
        /// The last ray that was found to end on a wall, or out of reach.
        walled: Echo = Echo::ZERO,
        pub(crate) thin: Thin = Thin::ZERO,
    }
}

impl<B: Extent> ObstacleLayer<B> {
    pub(crate) fn clear(&mut self) {
        self.plane.clear();
        self.thin.clear();
    }

    /// Takes in the `echo` of a ray from the `lidar`, with its direction on the map, while
    /// `budget` lasts. Clearing comes last, and gets only what marks and local points leave over.
    #[inline(always)]
    pub(crate) fn add(&mut self, lidar: &Lookout<'_>, echo: Echo, padding: i32, budget: &Budget) {
        // Most rays end on a wall. One that ends close to the last that did needs no looking up.
        if (echo.direction - self.walled.direction).is_within(SAME_WALL)
            && (echo.range - self.walled.range).abs() <= padding
        {
            self.thin.pass(echo.range);
        } else if !budget.is_spent() {
            self.look_up(lidar, echo, padding, budget);
        }
    }

    fn look_up(&mut self, lidar: &Lookout<'_>, echo: Echo, padding: i32, budget: &Budget) {
        let (along, length) = (echo.direction.rotation(), lidar.in_cells(echo.range));
        if budget.left() > CLEARING_RESERVE
            && !(echo.direction - self.cleared).is_within(CLEARING_SPACING)
        {
            self.cleared = echo.direction;
            // The last two cells may hold the face that was hit. A ray that grazes a shut door runs
            // through its cells for longer, the farther away it is, and that does not open it.
            let grazing = lidar.in_cells((echo.range * 5 / 16).min(DOOR)) >> FINE;
            self.clear_along(lidar, along, ((length >> FINE) - grazing.max(2)).min(REACH), budget);
        }
        // A place whose angle is off by two degrees moves a hit by a 32nd of its range.
        let blur = lidar.in_cells(padding) + (length >> 5);
        // A wall is found soonest just behind the hit.
        if length >> FINE > REACH || lidar.grid.is_wall(whole(lidar.along(along, length + blur))) {
            self.walled = echo;
            self.thin.pass(echo.range);
        } else {
            self.mark(lidar, lidar.along(along, length), blur, echo, budget);
        }
    }

    /// Marks the cell of a `hit`, unless a wall of the map is within `blur` of it. To mark those
    /// would thicken the walls until doors shut.
    fn mark(&mut self, lidar: &Lookout<'_>, hit: Point, blur: i32, echo: Echo, budget: &Budget) {
        let cell = whole(hit);
        budget.spend(MARK_WORK);
        if !self.plane.get(cell) {
            let [first, last] = [-blur, blur].map(|by| whole(hit.plus(Point::new(by, by))));
            let cols = u32::MAX >> (31 - (last.x - first.x).clamp(0, 31));
            for row in first.y..last.y.min(first.y + 15) + 1 {
                budget.spend(ROW_WORK);
                if !lidar.grid.walls.word(row, first.x) & cols != 0 {
                    self.walled = echo;
                    return self.thin.pass(echo.range);
                }
            }
            self.plane.set(cell, true);
        }
        self.thin.mark(echo, Cell::from_point(cell));
        if self.spared.get(usize::from(self.newest)) != Some(&Cell::from_point(cell)) {
            self.spare(Cell::from_point(cell));
        }
    }

    /// Spares `cell`, in place of the one that has been spared the longest.
    fn spare(&mut self, cell: Cell) {
        self.newest = (self.newest + 1) % SPARED as u8;
        self.spared.get_mut(usize::from(self.newest)).into_iter().for_each(|slot| *slot = cell);
    }

    fn clear_along(&mut self, lidar: &Lookout<'_>, along: Rotation, cells: i32, budget: &Budget) {
        let (step, close) = (Point::new(along.cos, -along.sin), lidar.in_cells(CLOSE) >> FINE);
        budget.spend(CELL_WORK * (cells + 6));
        let mut line = Line::<FINE>::new(lidar.at, step, cells);
        while !budget.is_spent()
            && let Some(cell) = self.next_mark(&mut line)
        {
            budget.spend(CLEAR_WORK);
            if !self.spared.contains(&Cell::from_point(cell))
                && !self.thin.holds(Cell::from_point(cell), cells - line.len() as i32 <= close)
            {
                self.plane.set(cell, false);
            }
        }
        self.spare(NO_CELL);
    }

    /// Most of a ray's work is here.
    #[inline(never)]
    fn next_mark(&self, line: &mut Line<FINE>) -> Option<Point> {
        line.find(|cell| {
            // Past a side of the board this reads another row, whose cell is then not cleared.
            let word = self.plane.word_at(cell.y * B::WORDS + (cell.x >> 5));
            word != 0 && word >> (cell.x & 31) & 1 != 0
        })
    }
}

/// The cell that a place among the cells is in.
#[inline(always)]
fn whole(Point { x, y }: Point) -> Point {
    Point::new(x >> FINE, y >> FINE)
}

/// The bits that a place among the cells keeps below a cell. They are those of a sine, so that
/// adding a ray's sine and cosine goes one cell along it.
const FINE: u32 = Rotation::BITS;

/// Where the lidar or a contact is among the cells. It finds the cells around it without dividing.
pub(crate) struct Lookout<'a> {
    grid: &'a Grid<'a>,
    at: Point,
    /// The cells in a millimetre, with 8 more bits than [`FINE`].
    per_millimetre: i32,
    /// A length that is sure to be past [`REACH`].
    longest: i32,
}

impl<'a> Lookout<'a> {
    /// It needs one division. `last` is the size of a cell and the result of that, from the last time.
    pub(crate) fn new(grid: &'a Grid<'a>, point: Point, last: &mut (i32, i32)) -> Self {
        let (size, Point { x, y }) = (grid.cell_size(), point.minus(grid.scale.top_left()));
        if last.0 != size {
            *last = (size, (1 << (FINE + 8)) / size);
        }
        let per_millimetre = last.1;
        // This cell may be a few off, which the way from its corner makes up for.
        let count = |length: i32| {
            ((length >> 4).min(256 * size).max(-256 * size) * per_millimetre) >> (FINE + 4)
        };
        let cell = Point::new(count(x), -count(y));
        let at = Point::new(cell.x << FINE, cell.y << FINE);
        let mut lookout = Self { grid, at, per_millimetre, longest: 2 * REACH * size };
        lookout.at = lookout.beside(point.minus(grid.corner(cell)));
        lookout
    }

    /// A `length` that is not negative, as a distance among the cells.
    #[inline(always)]
    fn in_cells(&self, length: i32) -> i32 {
        (length.min(self.longest) * self.per_millimetre) >> 8
    }

    /// The place that is a `length` among the cells from the lidar.
    #[inline(always)]
    fn along(&self, way: Rotation, length: i32) -> Point {
        let part = |share: i32| (share * (length >> 7)) >> (FINE - 7);
        self.at.plus(Point::new(part(way.cos), -part(way.sin)))
    }

    fn beside(&self, Point { x, y }: Point) -> Point {
        let signed = |length: i32| length.signum() * self.in_cells(length.wrapping_abs().max(0));
        self.at.plus(Point::new(signed(x), -signed(y)))
    }

    /// The cell that is at `offset` from it.
    pub(crate) fn cell(&self, offset: Point) -> Point {
        whole(self.beside(offset))
    }
}
