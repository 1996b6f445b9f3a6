//! A whole floor, on top of the navigator.
//!
//! This file has the calls that firmware makes.
//!
//! ```text
//! tick    the order of work, and the navigator's orders for it
//! survey  scans of the board: the share, the angle of the lanes, and the nearest work
//! pen     draws an edge or lanes, a little ahead of the robot
//! floor   what has been swept, and where the robot fits
//! saved   the stored form
//! ```

mod floor;
mod pen;
mod saved;
mod status;
mod survey;
mod tick;

use floor::{Area, Floor, Swept};
pub use saved::Restoring;
pub use status::{CoverError, CoverStatus};
use tick::{Progress, Sweep};

use super::orders::Orders;
use crate::board::{Board, Cols, Grid, Map, Polygon, Width};
use crate::budget::Budget;
use crate::describe::describe;
use crate::geometry::{Cell, Place};
use crate::navigator::{Navigator, OrderId};
use crate::robot::Chassis;
use crate::zero::default_is_new;

/// Has a [`Navigator`] sweep or mow all the floor that it can reach: the edges first, then lanes.
///
/// It never commands the wheels, so every promise of the navigator holds. It keeps one bit a cell, and
/// a new one is all zero. [Covering a floor](crate::guide::cover) has the whole loop.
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
        if !floor::widths(map.scale).contains(&width) {
            return Err(CoverError::BadWidth);
        }
        let area = Area::new(map.scale, area.map_or(&[], Polygon::corners));
        self.swept.begin(width as i32, area.ok_or(CoverError::BadArea)?);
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
        let Self { status, last_order, progress, swept } = self;
        if !status.is_over() {
            let (orders, budget) = (
                Orders::new(&mut navigator.0, last_order, Grid::of(map), chassis),
                Budget::new(floor::TICK),
            );
            let floor = Floor { grid: Grid::of(map), chassis, orders, swept, budget };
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
        if self.swept.width > 0 {
            (self.status, self.last_order, self.progress) =
                (CoverStatus::Edges, None, Progress::ZERO);
        }
    }

    /// What it is doing. While it waits, the navigator's status says why.
    #[must_use]
    pub fn status(&self) -> CoverStatus {
        self.status
    }

    /// The thousandths that have been swept, of the floor that the tool can touch from wherever the
    /// padded turning circle can go on the map. What the map lacks counts as floor. It is an
    /// estimate until the sweep is [`Done`](CoverStatus::Done).
    #[must_use]
    pub fn share(&self) -> u32 {
        let Swept { done, total, .. } = self.swept;
        done.min(total).saturating_mul(1_000).checked_div(total).unwrap_or(0)
    }

    /// Whether the tool has passed over the centre of `cell`.
    #[must_use]
    pub fn is_swept(&self, cell: Cell) -> bool {
        usize::from(cell.col) < M && self.swept.word_from(cell.to_point()) & 1 != 0
    }
}

default_is_new!(Cover);

describe! {
    /// Its size, status and share: `Cover<72, 104> { sweeping lanes, 612 of 1000 }`.
    impl[const N: usize, const M: usize] Cover<N, M> where [Cols<M>: Width];
    |self, f| { put!(f, "Cover<{}, {}> {{ {}, {} of 1000 }}", N, M, self.status, self.share()) }
}
