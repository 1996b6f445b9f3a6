//! How close the robot's outline comes to its surroundings along a trajectory.

use super::trajectory::{Arc, Trajectory};
use crate::budget::Budget;
use crate::geometry::{Point, root};
use crate::navigator::obstacles::Surroundings;
use crate::navigator::tick::{CHECKING, GUARDING, MEASURING, TICK, Tick};
use crate::robot::{Chassis, Outline};

/// A point that is inside the margin already may come this many millimetres nearer, so that
/// rounding does not forbid a move along a wall. It may not in the inner half of the margin.
const GIVE: i32 = 2;

/// Steering keeps this much more room than the guard asks for, so that the guard seldom refuses.
const SPARE: i32 = 4;

/// Room is measured to this many millimetres, which spares measuring all along a straight wall.
const GRAIN: i32 = 4;

/// The work of a step of a trajectory, of passing over a point, of testing one at one place, and of
/// measuring its gap there.
const STEP_WORK: i32 = 385;
const POINT_WORK: i32 = 22;
const TEST_WORK: i32 = 115;
const GAP_WORK: i32 = 160;

/// Moves an outline past the surroundings. Each point is judged alone: it must stay the margin
/// away, or if it is nearer than that already, come no nearer.
pub(crate) struct CollisionChecker<'a> {
    pub(crate) around: &'a mut Surroundings,
    pub(crate) budget: &'a Budget,
    outline: &'a Outline,
    pub(crate) margin: i32,
    /// The one that is being checked.
    pub(super) trajectory: &'a mut Trajectory,
}

/// Who asks, which decides what happens when the tick has no time to look at every point.
#[derive(Clone, Copy, PartialEq)]
enum Asker {
    /// It gets the answer for the points so far, since the guard will check its wish.
    Steering,
    /// For the guard, the trajectory counts as not clear once the tick has spent what is `allowed`.
    Guard { allowed: i32 },
}

impl<'a> CollisionChecker<'a> {
    pub(crate) fn new(
        tick: &'a Tick<'_>,
        around: &'a mut Surroundings,
        trajectory: &'a mut Trajectory,
    ) -> Self {
        let (budget, Chassis { outline, padding, .. }) = (&tick.budget, tick.chassis);
        Self { around, budget, outline, margin: padding + SPARE, trajectory }
    }

    /// Whether the robot can be left to roll along the trajectory that has been laid. Its margin
    /// grows by a sixteenth of the way, since far points are sparse and a long stop strays.
    pub(super) fn can_roll(&mut self, padding: i32, allowed: i32) -> bool {
        // Between two places of the trajectory, a corner must not be able to jump over a point.
        self.margin = padding.max(self.trajectory.stride * 5 / 8);
        self.trajectory.is_within(self.around.horizon - self.outline.radius - self.margin)
            && self.check(i32::MIN + 1, self.margin, Asker::Guard { allowed }).0
                == self.trajectory.places.len()
    }

    /// The part of `amount` that goes with the part of `arc` that is clear.
    pub(crate) fn clear_part(&mut self, arc: Arc, amount: i32) -> i32 {
        self.trajectory.lay(self.outline, &arc);
        let (clear, _) = self.check(i32::MIN, self.margin, Asker::Steering);
        amount * clear as i32 / (self.trajectory.places.len() as i32).max(1)
    }

    /// The room along `arc`, up to `most`, if it is clear and has at least `least`.
    #[inline(always)]
    pub(crate) fn room(&mut self, arc: Arc, least: i32, most: i32) -> Option<i32> {
        self.trajectory.lay(self.outline, &arc);
        Some(self.check(least, most, Asker::Steering).1).filter(|&room| room >= least)
    }

    /// The distance from `axle` to the nearest point, up to `most`.
    pub(crate) fn nearest(&mut self, axle: Point, most: i32) -> i32 {
        self.budget.spend(STEP_WORK + POINT_WORK * self.around.len());
        let squares = self.around.points().map(|point| point.minus(axle).square());
        most.min(root(squares.fold(u32::MAX, u32::min)) as i32)
    }

    /// How many places of the trajectory are clear, and the least room along it, up to `most`. It
    /// gives up as soon as the room is under `least`. If any place is not clear, the room is `i32::MIN`.
    fn check(&mut self, least: i32, most: i32, asker: Asker) -> (usize, i32) {
        let (trajectory, is_guarded) = (&*self.trajectory, asker != Asker::Steering);
        let widest = self.margin + if is_guarded { flare(trajectory.far) } else { 0 };
        // Wheels do not slide, so only turning brings a point nearer from the side.
        let length = trajectory.stride * trajectory.places.len() as i32;
        let farthest = (self.outline.radius + most.max(widest)) * 3 / 2 + length;
        let sidestep = ((trajectory.twirl.min(4_000) * farthest.min(100_000)) >> 10) + 1;
        let mut found = Findings {
            clear: trajectory.places.len(),
            room: most,
            wanted: most.max(widest),
            widest,
            is_guarded,
            per_stride: 0x1_0000 / trajectory.stride.max(1),
            per_sidestep: 0x1_0000 / sidestep.min(trajectory.stride).max(1),
            work: STEP_WORK * (trajectory.steps + 4),
        };
        let allowed = match asker {
            Asker::Guard { allowed } => allowed - self.budget.spent(),
            Asker::Steering => {
                (TICK - GUARDING - self.budget.spent()).clamp(CHECKING / 3, CHECKING)
            }
        };
        let (mut seen, mut closest) = (0, 0);
        for point in self.around.points() {
            seen += 1;
            let y = (trajectory.least.y - point.y).max(point.y - trajectory.most.y);
            if y >= found.wanted
                || (trajectory.least.x - point.x).max(point.x - trajectory.most.x) >= found.wanted
            {
                continue;
            }
            if found.work > allowed {
                found.clear = if is_guarded { 0 } else { found.clear };
                break;
            } else if found.work > MEASURING {
                found.wanted = widest;
            }
            let before = found.room;
            self.pass(trajectory, point, &mut found);
            if found.room < before {
                closest = seen - 1;
                if found.room < least {
                    break;
                }
            }
        }
        self.around.bring_forward(closest as usize);
        self.budget.spend(found.work + POINT_WORK * seen);
        (found.clear, found.room)
    }

    /// Moves the outline past one `point`.
    #[inline(always)]
    fn pass(&self, trajectory: &Trajectory, point: Point, found: &mut Findings) {
        let (outline, mut index, mut gap_now) = (self.outline, 0, None);
        while let Some(place) = trajectory.places.get(index).filter(|_| index < found.clear) {
            found.work += TEST_WORK;
            let from_axle = point.minus(place.at());
            let beyond = outline.beyond_box(place.inward().turn(from_axle));
            // No distance is less than 0.7 of the sum of its sides.
            let to_circle = (((from_axle.x.abs() + from_axle.y.abs()) * 181) >> 8) - outline.radius;
            // The point cannot matter before the robot has moved by what is to spare.
            let spare = |gap: i32, per_place: i32| {
                ((gap.min(8_000) - found.wanted).max(-1) * per_place) >> 16
            };
            let safe = spare(beyond.x.max(to_circle), found.per_stride)
                .max(spare(beyond.y, found.per_sidestep));
            if safe < 0 {
                // Nothing can be done about what is near the start, so that counts for less.
                let to_half = (trajectory.places.len() / 2).saturating_sub(index + 1) as i32;
                let early = (to_half * trajectory.stride) >> 1;
                let margin = self.margin + if found.is_guarded { flare(place.at()) } else { 0 };
                found.work += GAP_WORK / 2;
                // The circle is measured before the turn, whose rounding would make a spin seem to
                // bring a point nearer.
                let most = margin.max(found.wanted - early);
                if let Some(gap) = outline.gap_under(from_axle, beyond, most) {
                    found.work += GAP_WORK;
                    let mut gap_now = || *gap_now.get_or_insert_with(|| outline.gap(point));
                    if gap < margin && gap < nearest_allowed(gap_now(), margin) {
                        (found.clear, found.room) = (index, i32::MIN);
                    }
                    found.room = found.room.min(gap + early);
                    found.wanted = found.room.saturating_sub(GRAIN).max(found.widest);
                }
            }
            index += 1 + safe.max(0) as usize;
        }
    }
}

/// What has been found along one trajectory.
struct Findings {
    /// The places that are clear, and the least room at them.
    clear: usize,
    room: i32,
    /// A gap matters if it is under this, which is never under the `widest` margin.
    wanted: i32,
    widest: i32,
    is_guarded: bool,
    /// The places in 65,536 millimetres by which a point comes nearer, and nearer from the side.
    per_stride: i32,
    per_sidestep: i32,
    work: i32,
}

/// The guard's margin grows by this much at a place.
fn flare(at: Point) -> i32 {
    at.x.abs().max(at.y.abs()) >> 4
}

/// How near a point may come that is now `gap` away.
fn nearest_allowed(gap: i32, margin: i32) -> i32 {
    (gap - GIVE).min(margin).max(gap.min(margin / 2))
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    fn any_outline(rng: &mut Rng) -> Outline {
        let corners = [1, -1].map(|way| Point::new(way * rng.i32(60..500), way * rng.i32(90..260)));
        let round = Chassis::round(rng.u32(100..300), 100, None);
        if rng.bool() { round } else { Chassis::with_outline(&corners, 100, None) }.build().outline
    }

    fn checker<'a>(
        around: &'a mut Surroundings,
        budget: &'a Budget,
        outline: &'a Outline,
        (trajectory, arc): (&'a mut Trajectory, Arc),
    ) -> CollisionChecker<'a> {
        trajectory.lay(outline, &arc);
        CollisionChecker { around, budget, outline, margin: 0, trajectory }
    }

    /// Tests every point at every place, with none of the short cuts.
    fn is_plainly_clear(checker: &CollisionChecker<'_>) -> bool {
        let CollisionChecker { around, outline, margin, trajectory, .. } = checker;
        trajectory.places.iter().all(|place| {
            around.points().all(|point| {
                let (from_axle, margin) = (point.minus(place.at()), margin + flare(place.at()));
                let beyond = outline.beyond_box(place.inward().turn(from_axle));
                let gap = outline.gap_under(from_axle, beyond, margin).unwrap_or(margin);
                // A short cut may be off by the rounding of a turn.
                gap + 1 >= nearest_allowed(outline.gap(point), margin)
            })
        })
    }

    #[test]
    fn no_short_cut_lets_the_guard_miss_a_point() {
        let (rng, mut cleared) = (&mut Rng::with_seed(1), 0);
        for _ in 0..20_000 {
            let (outline, margin) = (any_outline(rng), rng.i32(10..60));
            let points = [(); 8].map(|()| Point::new(rng.i32(-1_500..1_500), rng.i32(-700..700)));
            let (around, budget) = (&mut Surroundings::of(&points), &Budget::new(0));
            let turn = rng.i32(-2_000..2_000) >> rng.u32(0..6);
            let arc = Arc::new(rng.i32(-900..900) >> rng.u32(0..4), turn);
            let trajectory = &mut { Trajectory::ZERO };
            let mut checker = checker(around, budget, &outline, (trajectory, arc));
            if checker.can_roll(margin, i32::MAX) {
                assert!(is_plainly_clear(&checker), "{outline:?} {points:?}");
                cleared += 1;
            }
        }
        assert!((4_000..16_000).contains(&cleared), "{cleared}");
    }

    #[test]
    fn a_guard_that_has_no_time_for_a_point_refuses() {
        let outline = Chassis::round(200, 100, None).build().outline;
        let (around, budget) = (&mut Surroundings::of(&[Point::new(-170, 170)]), &Budget::new(0));
        let trajectory = &mut { Trajectory::ZERO };
        let mut checker = checker(around, budget, &outline, (trajectory, Arc::new(100, 0)));
        assert!(checker.can_roll(30, i32::MAX) && !checker.can_roll(30, 0));
    }
}
