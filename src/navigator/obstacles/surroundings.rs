//! All that the robot must not touch, as points in its own frame.

use heapless::Vec;

use crate::geometry::Point;
use crate::navigator::tick::Tick;

const CAPACITY: usize = 216;

/// So many of the points that were closest to the last trajectories are kept in front.
const FRONT: usize = 6;

/// The work of adding a point, and of drawing in the horizon.
pub(super) const POINT_WORK: i32 = 85;
const SHRINK_WORK: i32 = 20 * CAPACITY as i32;

#[derive(Clone)]
pub(crate) struct Surroundings {
    pub(super) points: Vec<(i16, i16), CAPACITY, u8>,
    /// Of 32 by 32 cells about the robot's, those in which an echo stands for the wall.
    pub(super) echoed: [u32; 32],
    /// All that is known within this distance of the axle is among the points.
    pub(crate) horizon: i32,
    /// Whether someone moves close by, or a drop has been felt there.
    pub(crate) is_risky: bool,
}

impl Surroundings {
    pub(crate) const ZERO: Self =
        Self { points: Vec::new(), echoed: [0; 32], horizon: 0, is_risky: false };

    pub(crate) fn len(&self) -> i32 {
        self.points.len() as i32
    }

    pub(crate) fn points(&self) -> impl Iterator<Item = Point> {
        self.points.iter().map(|&(x, y)| Point::new(x.into(), y.into()))
    }

    /// Puts the point with this `index` first. What is closest to one trajectory is close to the next
    /// too, and the sooner it is met, the less the other points take.
    pub(crate) fn bring_forward(&mut self, index: usize) {
        let Some(&(mut moved)) = self.points.get(index).filter(|_| index >= FRONT) else { return };
        for point in self.points.iter_mut().take(FRONT) {
            moved = core::mem::replace(point, moved);
        }
        self.points.get_mut(index).into_iter().for_each(|point| *point = moved);
    }

    pub(super) fn clear(&mut self, horizon: i32) {
        self.points.clear();
        (self.echoed, self.horizon) = ([0; 32], horizon);
    }

    /// Adds a `point` in the robot's frame. If there is no room, the farthest go.
    pub(super) fn add(&mut self, tick: &Tick<'_>, point: Point) {
        tick.budget.spend(POINT_WORK);
        while point.is_within(self.horizon)
            && self.points.push((point.x as i16, point.y as i16)).is_err()
        {
            tick.budget.spend(SHRINK_WORK);
            self.horizon = self.horizon * 13 / 16 - 1;
            let most = self.horizon.max(0).pow(2) as u32;
            self.points.retain(|&(x, y)| Point::new(x.into(), y.into()).square() <= most);
        }
    }
}

#[cfg(test)]
impl Surroundings {
    pub(crate) fn of(points: &[Point]) -> Self {
        let points = points.iter().map(|point| (point.x as i16, point.y as i16)).collect();
        Self { points, horizon: 10_000, ..Self::ZERO }
    }
}
