//! A whole floor, on top of the navigator.
//!
//! This file has the calls that firmware makes.
//!
//! ```text
//! plan     the order of work: rounds, rooms, laps and lanes
//! tick     one job, and the navigator's orders for it
//! pen      draws an edge or a lane, a little ahead of the robot
//! echoes   moves an edge to the real wall, and measures gaps
//! survey   floods and scans the board, to count, or to find an angle, a room or work
//! tool     the cells under the tool
//! floor    where the robot fits
//! swept    the order, with its pattern and its area, and what has come of it
//! saved    the stored form of that
//! ```

mod angle;
mod area;
mod count;
mod coverage;
mod echoes;
mod edge;
mod floor;
mod lane;
mod pattern;
mod pen;
mod plan;
mod room;
mod saved;
mod status;
mod survey;
mod swept;
mod tick;
mod tool;
mod work;

use area::Area;
pub use coverage::Coverage;
use floor::{Floor, Scope};
pub use pattern::{EdgeSide, Pattern};
pub use saved::Restoring;
pub use status::{CoverError, CoverStatus};
use swept::Swept;
use tick::{Progress, Sweep, Task};

use super::failures::Failure;
use super::orders::Orders;
use crate::board::{Board, Cols, Grid, Map, Polygon, Width};
use crate::budget::Budget;
use crate::describe::describe;
use crate::geometry::{Cell, Place};
use crate::navigator::{Navigator, OrderId};
use crate::robot::Chassis;
use crate::zero::default_is_new;

/// Has a [`Navigator`] sweep or mow all the floor that it can reach, a room at a time: the edges
/// first, and then lanes.
///
/// It never commands the wheels, so every promise of the navigator holds. It keeps one bit a cell, and
/// a new one is all zero. [Covering a floor](crate::guide::cover) has the whole loop.
///
/// A room ends at each opening of under 0.9 m, so an open plan is one room. With a lidar, and cells no
/// larger than half the robot's width, the edge runs at the padding from the wall's echoes. A round robot
/// then also tries gaps that the cells show as too narrow, and enters one that has 30 mm beyond its padding.
///
/// The robot goes round what the map lacks, and feels its way once along a mattress or a drop. It leaves
/// a part that a person or a shut door hides, and looks there again when the rest is done. If over a
/// tenth of the floor is still hidden, it keeps trying until the chassis's patience has run out.
///
/// ```
/// use pivot_planner::{Angle, Board, Chassis, Cover, CoverStatus, Map, Navigator, Place, Point, Scale};
///
/// static WALLS: Board<60, 80> = Board::empty();
/// static MAP: Map<60, 80> = Map::new(&WALLS, Scale::new(50, Point::new(-1_000, 750)));
/// const CHASSIS: Chassis = Chassis::round(170, 230, None).build();
///
/// let (mut navigator, mut cover) = (Navigator::new(), Cover::new());
/// cover.start(&MAP, 300, None)?;
///
/// // This robot's odometry is perfect, so it is also its place on the map.
/// let (mut now, mut place) = (0, Place::ORIGIN);
/// while !cover.tick(&mut navigator, &MAP, &CHASSIS, now, Some(place)).is_over() {
///     let command = navigator.tick(&MAP, &CHASSIS, now, place, Some(place));
///     // Here the wheels would turn at `command.left` and `command.right` for 100 ms.
///     place.at = place.to_outer(Point::new(command.speed / 10, 0));
///     place.angle = place.angle + Angle::from_milliradians(command.spin / 10);
///     now += 100;
/// }
/// assert_eq!(cover.status(), CoverStatus::Done);
/// assert!(cover.share() > 900);
/// # Ok::<(), pivot_planner::CoverError>(())
/// ```
#[derive(Clone)]
pub struct Cover<const N: usize, const M: usize = N>
where
    Cols<M>: Width,
{
    status: CoverStatus,
    last_order: Option<OrderId>,
    progress: Progress,
    scope: Scope,
    swept: Swept<Board<N, M>>,
}

impl<const N: usize, const M: usize> Cover<N, M>
where
    Cols<M>: Width,
{
    /// A cover that has no order, and has swept nothing.
    #[must_use]
    #[inline(always)]
    pub const fn new() -> Self {
        const {
            Self {
                status: CoverStatus::Idle,
                last_order: None,
                progress: Progress::ZERO,
                scope: Scope::ZERO,
                swept: Swept::ZERO,
            }
        }
    }

    /// Forgets what was swept, and begins anew with a round tool on the middle of the axle that is
    /// `width` millimetres across.
    ///
    /// With an `area`, such as a room, the middle of the axle works inside that polygon. The robot
    /// may leave it on its way from one part to another. What it must never enter belongs on the
    /// map.
    ///
    /// # Errors
    ///
    /// [`CoverError::BadWidth`] or [`CoverError::BadArea`].
    pub fn start(
        &mut self,
        map: &Map<'_, N, M>,
        width: u32,
        area: Option<Polygon<'_>>,
    ) -> Result<(), CoverError> {
        self.start_with(map, Pattern::new(width), area)
    }

    /// The same as [`start`](Self::start), with a `pattern` that says more of the tool and its way.
    ///
    /// # Errors
    ///
    /// Those of `start`, [`CoverError::BadOverlap`] or [`CoverError::BadToolPlace`].
    pub fn start_with(
        &mut self,
        map: &Map<'_, N, M>,
        pattern: Pattern,
        area: Option<Polygon<'_>>,
    ) -> Result<(), CoverError> {
        pattern.check(map.scale)?;
        let area = Area::new(map.scale, area.map_or(&[], Polygon::corners));
        self.swept.begin(pattern, area.ok_or(CoverError::BadArea)?);
        self.resume();
        Ok(())
    }

    /// Notes what the tool has swept, and gives the `navigator` its orders. Call it before each of
    /// that one's ticks, with the same `now` and `place`. It returns the [`status`](Self::status).
    ///
    /// The navigator arrives and fails many times in a sweep, so end your loop by this status.
    pub fn tick(
        &mut self,
        navigator: &mut Navigator<N, M>,
        map: &Map<'_, N, M>,
        chassis: &Chassis,
        now: u32,
        place: Option<Place>,
    ) -> CoverStatus {
        let Self { status, last_order, progress, scope, swept } = self;
        if !status.is_over() {
            let (orders, budget) = (
                Orders::new(&mut navigator.0, last_order, Grid::of(map), chassis),
                Budget::new(floor::TICK),
            );
            let floor = Floor {
                grid: Grid::of(map),
                chassis,
                orders,
                swept,
                scope,
                budget,
                has_fences: false,
            };
            Sweep { floor, progress, status }.run(now, place);
        }
        self.status
    }

    /// Brakes, and keeps what was swept for [`resume`](Self::resume). To give the navigator another
    /// order, or to cancel its order, breaks off too.
    pub fn break_off(&mut self, navigator: &mut Navigator<N, M>) {
        if !self.status.is_over() {
            self.status = CoverStatus::Idle;
            navigator.cancel();
        }
    }

    /// Sweeps what is left, from wherever the robot is, after a break, a restore or the order's end.
    /// It does nothing if no sweep was ever started.
    pub fn resume(&mut self) {
        if self.swept.pattern.width > 0 {
            let has_laps = self.swept.pattern.laps > 0;
            self.status = if has_laps { CoverStatus::Edges } else { CoverStatus::Lanes };
            (self.last_order, self.progress, self.swept.has_floor_left) =
                (None, Progress::ZERO, true);
        }
    }

    /// Whether there is a sweep to [`resume`](Self::resume): one was started, and has not ended as
    /// [`Done`](CoverStatus::Done). It is saved and restored with the sweep.
    #[must_use]
    pub fn has_floor_left(&self) -> bool {
        self.swept.has_floor_left
    }

    /// Whether the brush or the blade should run. Ask after each tick of the `navigator`.
    ///
    /// It is false while the robot waits or is halted, since a person may be what it waits for, and
    /// once the sweep is over. With [`Pattern::off_in_transit`] it is true only on an edge or a lane.
    /// Floor counts as swept only while this is true.
    #[must_use]
    pub fn runs_tool(&self, navigator: &Navigator<N, M>) -> bool {
        !self.status.is_over()
            && self.last_order == Some(navigator.0.id)
            && self.progress.runs_tool(navigator.status(), self.swept.pattern.is_off_in_transit)
    }

    /// What it is doing. While it waits, the navigator's status says why.
    #[must_use]
    pub fn status(&self) -> CoverStatus {
        self.status
    }

    /// The thousandths that have been swept, of all that the tool can touch from wherever the robot
    /// could go, turn and come back when the sweep began. That includes rooms which it has since found
    /// shut or been fenced out of. It is counted again when the sweep ends, but always by cells, so it
    /// misses the nooks that they hide.
    #[must_use]
    pub fn share(&self) -> u32 {
        self.swept.tally.share()
    }

    /// The same as areas on the `map`, and the free floor that the robot never could reach.
    #[must_use]
    pub fn coverage(&self, map: &Map<'_, N, M>) -> Coverage {
        Coverage::new(&self.swept.tally, map.scale)
    }

    /// Where a sweep that has [`Failed`](CoverStatus::Failed) has left floor: up to 16 cells, spread
    /// over every patch in which the robot could stand. They are not saved.
    pub fn missed(&self) -> impl Iterator<Item = Cell> {
        let has_failed = matches!(self.status, CoverStatus::Failed(_));
        self.progress.plan.failures.cells(Failure::HeldUp).filter(move |_| has_failed)
    }

    /// Whether it scans the board while the robot stands, which further ticks hasten.
    pub(crate) fn is_surveying(&self) -> bool {
        !self.status.is_over() && matches!(self.progress.task, Task::Survey(_))
    }

    /// Whether the tool has passed over the centre of `cell`.
    #[must_use]
    pub fn is_swept(&self, cell: Cell) -> bool {
        usize::from(cell.col) < M && self.swept.has(cell.to_point())
    }
}

default_is_new!(Cover);

describe! {
    /// Its size, status and share: `Cover<72, 104> { sweeping lanes, 612 of 1000 }`.
    impl[const N: usize, const M: usize] Cover<N, M> where [Cols<M>: Width];
    |self, f| { put!(f, "Cover<{}, {}> {{ {}, {} of 1000 }}", N, M, self.status, self.share()) }
}
