//! The rules for a body, written the naive way: every cell near the robot is tried in turn. Only
//! `Size::body` and `Grid::drive` touch the crate under test.

use fastrand::Rng;
use pivot_planner::{Body, BodyRoute, Leg, Pose, Scale};

use crate::judge::{point, robot};
use crate::oracle::{Grid, Line, Point, UNREACHED};

/// The cell under the axle, and whether the body lies along a column.
pub type State = (Point, bool);

pub fn state(pose: Pose) -> State {
    (point(pose.rear), robot(pose).front.1 == robot(pose).rear.1)
}

/// A robot that lies within `padding` of a rectangle, in millimetres. One corner of the rectangle
/// is `corner` from the axle, which is in its middle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Size {
    pub cell: i32,
    pub corner: (i32, i32),
    pub padding: i32,
}

impl Size {
    /// A round, square or long body whose turning circle is about `across` cells across, which is
    /// odd. Its cells are of odd or even millimetres.
    pub fn any(across: i32, rng: &mut Rng) -> Self {
        let cell = [7, 50, 75, 100, 101][rng.usize(..5)];
        // Often as large as it can be, which puts it on the edge of a cell.
        let most = across * cell / 2;
        let radius = if rng.bool() { most } else { most - rng.i32(..cell).max(0).min(most - 2) };
        let padding = rng.i32(1..=1 + radius / 4);
        let reach = radius - padding;
        let side = reach * 7 / 10;
        let (corner, padding) = match rng.u8(..4) {
            0 => ((0, 0), radius),
            1 => ((side, side), padding),
            2 => ((reach * 9 / 10, reach / 4), padding),
            _ => ((reach / 2, reach * 4 / 5), padding),
        };
        Self { cell, corner, padding }
    }

    pub fn body(self) -> Body {
        let scale = Scale::new(self.cell as u32, pivot_planner::Point::new(0, 0));
        let (x, y) = self.corner;
        let outline = [pivot_planner::Point::new(-x, y), pivot_planner::Point::new(x / 2, -y)];
        Body::new(scale, &outline, self.padding as u32)
    }

    /// Whether it touches the cell at `offset` from its axle: while it turns, or else lying
    /// `upright` or not.
    pub fn touches(self, offset: Point, upright: Option<bool>) -> bool {
        let (along, across) = if upright == Some(true) { offset } else { (offset.1, offset.0) };
        // In half millimetres.
        let gap = |away: i32| (2 * away.abs() * self.cell - self.cell).max(0);
        let is_in_box = gap(along) < 2 * (self.corner.0 + self.padding)
            && gap(across) < 2 * (self.corner.1 + self.padding);
        (is_in_box || upright.is_none())
            && gap(along).pow(2) + gap(across).pow(2) < 4 * self.radius().pow(2)
    }

    pub fn radius(self) -> i32 {
        let square = self.corner.0.pow(2) + self.corner.1.pow(2);
        square.isqrt() + i32::from(square.isqrt().pow(2) < square) + self.padding
    }
}

impl<S: AsRef<[u8]>> Grid<S> {
    /// Whether all cells are free that the body touches with its axle on `at`.
    fn is_clear(&self, size: Size, at: Point, upright: Option<bool>) -> bool {
        let reach = size.radius() / size.cell + 1;
        (-reach..=reach).all(|down| {
            (-reach..=reach).all(|right| {
                self.is_free((at.0 + down, at.1 + right)) || !size.touches((down, right), upright)
            })
        })
    }

    pub fn body_fits(&self, size: Size, (at, upright): State) -> bool {
        self.is_clear(size, at, Some(upright))
    }

    pub fn has_room(&self, size: Size, at: Point) -> bool {
        self.is_clear(size, at, None)
    }

    /// Fills `best` with the least cost of each state from `start`. Both slices have two entries
    /// for each cell.
    pub fn body_costs(&self, size: Size, start: State, best: &mut [u32], line: &mut [u32]) {
        let number = |(at, upright): State| 2 * self.index(at) + usize::from(upright);
        let mut line = Line::new(line);
        best.fill(UNREACHED);
        if self.body_fits(size, start) {
            best[number(start)] = 0;
            line.join(number(start));
        }
        while let Some(from) = line.serve() {
            let (at, upright) =
                ((from as i32 / 2 / self.cols, from as i32 / 2 % self.cols), from % 2 == 1);
            let slid = |by| if upright { (at.0 + by, at.1) } else { (at.0, at.1 + by) };
            for to in [(slid(1), upright), (slid(-1), upright), (at, !upright)] {
                let is_clear =
                    || if to.0 == at { self.has_room(size, at) } else { self.body_fits(size, to) };
                if self.contains(to.0) && best[number(to)] == UNREACHED && is_clear() {
                    best[number(to)] = best[from] + 1;
                    line.join(number(to));
                }
            }
        }
    }

    /// The least of those costs with the axle on `at`.
    pub fn cost_at(&self, best: &[u32], at: Point) -> Option<u32> {
        let both = self.contains(at).then(|| &best[2 * self.index(at)..][..2])?;
        both.iter().copied().min().filter(|&cost| cost != UNREACHED)
    }

    /// Drives the grid legs of `route` from `start`, and gives where they end.
    ///
    /// # Panics
    ///
    /// If they collide or do not come to the route's cost, or if either kind of leg breaks a rule
    /// about turning and reversing.
    pub fn drive(&self, size: Size, start: Pose, route: &BodyRoute<'_>) -> Point {
        let ((mut at, mut upright), mut cost) = (state(start), 0);
        assert!(self.body_fits(size, (at, upright)));
        for leg in route.grid_legs() {
            let to = point(leg.to);
            assert!(to.0 == at.0 || to.1 == at.1, "{leg:?} is off the grid");
            cost += u32::from(upright != (to.1 == at.1));
            upright = to.1 == at.1;
            while at != to {
                at = (at.0 + (to.0 - at.0).signum(), at.1 + (to.1 - at.1).signum());
                assert!(self.body_fits(size, (at, upright)), "{leg:?} collides");
                cost += 1;
            }
        }
        assert_eq!((cost, at), (route.cost(), point(route.end())));
        assert_eq!(self.steer(size, start, route.grid_legs()), at);
        assert_eq!(self.steer(size, start, route.legs()), at);
        at
    }

    /// Checks that `legs` join up, turn only with room, and reverse only when they must.
    fn steer(&self, size: Size, start: Pose, legs: impl Iterator<Item = Leg>) -> Point {
        let minus = |a: Point, b: Point| (a.0 - b.0, a.1 - b.1);
        let mut at = robot(start).rear;
        let mut facing = minus(robot(start).front, at);
        for (index, leg) in legs.enumerate() {
            let to = point(leg.to);
            assert!(point(leg.from) == at && to != at, "{leg:?} does not go on from {at:?}");
            let nose = if leg.backward { minus(at, to) } else { minus(to, at) };
            let is_straight_on =
                nose.0 * facing.1 == nose.1 * facing.0 && nose.0 * facing.0 + nose.1 * facing.1 > 0;
            assert_eq!(leg.turns, !is_straight_on, "{leg:?}");
            assert!(if leg.turns { self.has_room(size, at) } else { index == 0 }, "{leg:?}");
            if leg.backward {
                assert!(!leg.turns, "{leg:?} turns to reverse");
                while at != to {
                    assert!(!self.has_room(size, at), "{leg:?} reverses with room to turn");
                    at = minus(at, facing);
                }
            }
            (at, facing) = (to, nose);
        }
        at
    }
}
