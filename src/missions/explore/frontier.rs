//! Looks for the nearest *frontier* that the robot can get a view of.
//!
//! A frontier is an unknown cell beside a free one, with no wall close by: an opening, and not a crack.
//! It counts only if a flood has reached a cell from which it is near and in sight. So what was seen
//! through a gap that is too narrow to pass is left alone.

use core::task::Poll;

use super::leftovers::Leftovers;
use super::sightings::Sightings;
use crate::bit_set::bits_from;
use crate::board::{Disc, Extent, Grid, line};
use crate::budget::Budget;
use crate::geometry::Point;
use crate::mapper::Known;
use crate::navigator::Reachable;
use crate::zero::zeroed;

/// No wall is within about this many millimetres of a frontier, along a row or a column.
const CRACK: i32 = 140;

/// A frontier within this many millimetres of one that has gone is the same.
const RECEDES: i32 = 200;

/// Of each word, so many cells at each end are read only for the sake of those between.
const MARGIN: i32 = 4;
const STRIDE: i32 = 32 - 2 * MARGIN;

/// The most cells from a viewpoint to its frontier that a word has room for.
pub(super) const FARTHEST: i32 = 15;

/// The work of reading a word of a board, of checking a frontier, and of a cell of a line of sight.
const WORD_WORK: i32 = 90;
const FRONTIER_WORK: i32 = 1_500;
const CELL_WORK: i32 = 60;

zeroed! {
    /// A frontier, and where to see it from.
    #[derive(Copy)]
    pub(super) struct Goal {
        pub(super) frontier: Point = Point::ORIGIN,
        pub(super) viewpoint: Point = Point::ORIGIN,
    }
}

/// All that a scan reads.
pub(super) struct Scene<'a, B: Extent> {
    pub(super) known: Known<'a>,
    pub(super) grid: Grid<'a>,
    pub(super) reachable: Reachable<'a, B>,
    pub(super) leftovers: &'a Leftovers,
    pub(super) sightings: &'a Sightings,
    /// The most cells from a viewpoint to its frontier.
    pub(super) reach: i32,
    /// No wall is within so many millimetres of a frontier that is worth a trip.
    pub(super) room: i32,
    /// The same for one that is out of reach and is worth a second look, if that needs more.
    pub(super) wide_room: Option<i32>,
}

/// A wide frontier that is out of reach, near a `spot` at which someone was seen.
#[derive(Clone, Copy)]
pub(super) struct SecondLook {
    pub(super) spot: Point,
    pub(super) goal: Goal,
}

zeroed! {
    /// Goes through a square of cells about the robot, a word at a time.
    #[derive(Copy)]
    pub(super) struct Scan {
        robot: Point = Point::ORIGIN,
        first_col: i32 = 0,
        last: Point = Point::ORIGIN,
        next: Point = Point::ORIGIN,
        /// The best so far, and its millimetres from the robot plus 1, or 0 if there is none.
        best: Goal = Goal::ZERO,
        cost: u32 = 0,
        pub(super) second_look: Option<SecondLook> = None,
        has_close_look: bool = false,
    }
}

impl Scan {
    /// Of all within so many `cells` of the `robot`, as far as the cells beside those that are `known`.
    pub(super) fn new(known: &Known<'_>, robot: Point, cells: i32) -> Self {
        let (Point { x, y }, [first, last]) = (known.scale.col_and_row(robot), known.span);
        let next = Point::new(
            x.saturating_sub(cells).max(first.x - 1),
            y.saturating_sub(cells).max(first.y - 1),
        );
        let last = Point::new(
            x.saturating_add(cells).min(last.x + 1),
            y.saturating_add(cells).min(last.y + 1),
        );
        Self { robot, first_col: next.x, last, next, ..Self::ZERO }
    }

    /// Goes on while the `budget` lasts, and at the end gives the nearest goal.
    pub(super) fn advance<B: Extent>(
        &mut self,
        scene: &Scene<'_, B>,
        budget: &Budget,
    ) -> Poll<Option<Goal>> {
        while self.next.y <= self.last.y {
            if budget.is_spent() {
                return Poll::Pending;
            }
            let step = match frontiers(&scene.known, &scene.grid, self.next, budget) {
                0 => STRIDE,
                frontiers => {
                    let offset = frontiers.trailing_zeros() as i32;
                    self.offer(scene, self.next.plus(Point::new(offset, 0)), budget);
                    // The next cell would have much the same viewpoint.
                    offset + 2
                }
            };
            self.next.x += step;
            if self.next.x > self.last.x {
                self.next = Point::new(self.first_col, self.next.y + 1);
            }
        }
        Poll::Ready((self.cost > 0).then_some(self.best))
    }

    fn offer<B: Extent>(&mut self, scene: &Scene<'_, B>, cell: Point, budget: &Budget) {
        let frontier = scene.grid.centre(cell);
        let cost = frontier.minus(self.robot).rough_length() + 1;
        if self.cost > 0 && cost >= self.cost {
            return;
        }
        budget.spend(FRONTIER_WORK);
        if !scene.is_open(frontier, scene.room, budget) || scene.leftovers.shuns(frontier) {
            return;
        }
        match scene.viewpoint(cell, scene.reach, budget) {
            Some(viewpoint) => {
                (self.best, self.cost) =
                    (Goal { frontier, viewpoint: scene.grid.centre(viewpoint) }, cost)
            }
            None if self.has_close_look => {}
            None => {
                let Some(spot) = scene.sightings.near(frontier) else { return };
                if scene.wide_room.is_some_and(|room| !scene.is_open(frontier, room, budget)) {
                    return;
                }
                // What the map keeps of a door that was seen from afar goes only at a close look.
                let close = scene.viewpoint(cell, FARTHEST, budget).map(|it| scene.grid.centre(it));
                self.has_close_look = close.is_some();
                if close.is_some() || self.second_look.is_none() {
                    let goal = Goal { frontier, viewpoint: close.unwrap_or(spot) };
                    self.second_look = Some(SecondLook { spot, goal });
                }
            }
        }
    }
}

impl<B: Extent> Scene<'_, B> {
    fn is_open(&self, frontier: Point, room: i32, budget: &Budget) -> bool {
        let disc = Disc::new(self.grid.scale, room).at(self.grid.scale, frontier);
        disc.words().all(|(first, word)| {
            budget.spend(3 * WORD_WORK);
            self.known.walls.word(first.y, first.x) & word == 0
        })
    }

    /// The nearest cell within `reach` that the robot can get to, and from which it has `frontier` in sight.
    fn viewpoint(&self, frontier: Point, reach: i32, budget: &Budget) -> Option<Point> {
        let is_in_sight = |cell| {
            budget.spend(CELL_WORK * reach);
            line(cell, frontier).all(|it| it == frontier || !self.grid.is_wall(it))
        };
        let (mut best, mut least) = (None, (reach * reach) as u32 + 1);
        for down in (0..=reach).flat_map(|it| [it, -it]).skip(1) {
            if (down * down) as u32 >= least {
                break;
            }
            budget.spend(2 * WORD_WORK);
            let reached = self.reachable.reached_from(frontier.plus(Point::new(-16, down)));
            let (west, east) = (reached as u16, (reached >> 16) as u16);
            for across in [-1 - west.leading_zeros() as i32, east.trailing_zeros() as i32] {
                let offset = Point::new(across, down);
                if offset.square() < least && is_in_sight(frontier.plus(offset)) {
                    (best, least) = (Some(frontier.plus(offset)), offset.square());
                }
            }
        }
        best
    }
}

/// Whether a `cell` lies between the two faces of a wall, so that it will always be unknown.
pub(super) fn is_in_a_wall(known: &Known<'_>, cell: Point) -> bool {
    let cells = (CRACK / known.scale.cell_size() as i32).clamp(1, MARGIN);
    let has_a_face = |x: i32, y: i32| {
        (1..=cells).any(|it| known.walls.word(cell.y + it * y, cell.x + it * x) & 1 != 0)
    };
    has_a_face(-1, 0) && has_a_face(1, 0) || has_a_face(0, -1) && has_a_face(0, 1)
}

/// The frontiers among [`STRIDE`] cells from `first` along its row.
fn frontiers(known: &Known<'_>, grid: &Grid<'_>, first: Point, budget: &Budget) -> u32 {
    let at = |down: i32| first.plus(Point::new(-MARGIN, down));
    let free = |down| grid.free_from(at(down));
    budget.spend(6 * WORD_WORK);
    let here = free(0);
    let beside = here << 1 | here >> 1 | free(-1) | free(1);
    if beside & !here == 0 {
        return 0;
    }
    let size = grid.cell_size();
    let crack = ((CRACK + size / 2) / size).clamp(1, MARGIN);
    budget.spend((2 * crack + 4) * WORD_WORK);
    let mut walls =
        (-crack..=crack).fold(0, |walls, down| walls | known.walls.word(at(down).y, at(down).x));
    (0..crack).for_each(|_| walls |= walls << 1 | walls >> 1);
    (known.unknown_from(at(0)) & beside & !walls) >> MARGIN & !bits_from(STRIDE)
}

/// A frontier that is close to one that has just gone from a `point`. Most recede as the robot comes nearer.
pub(super) fn receded(
    known: &Known<'_>,
    grid: &Grid<'_>,
    point: Point,
    budget: &Budget,
) -> Option<Point> {
    let (middle, cells) = (grid.cell_at(point), (RECEDES / grid.cell_size()).min(STRIDE / 2 - 1));
    (0..=cells).flat_map(|it| [it, -it]).skip(1).find_map(|down| {
        let first = middle.plus(Point::new(-cells, down));
        let found = frontiers(known, grid, first, budget) & !bits_from(2 * cells + 1);
        (found != 0).then(|| grid.centre(first.plus(Point::new(found.trailing_zeros() as i32, 0))))
    })
}
