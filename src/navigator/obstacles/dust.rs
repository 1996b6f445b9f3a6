//! One ray is a rumour. Dust gives a lone short range once, and a chair leg gives one at every turn.
//! So an echo that stands out from both its neighbours counts only when a second comes from that spot.

use heapless::Vec;

use super::local::{Echo, Viewpoint};
use crate::budget::Budget;
use crate::geometry::Point;
use crate::zero::zeroed;

/// An echo stands out if it is this many millimetres nearer, which is more than noise.
const STANDS_OUT: i32 = 60;

/// Two echoes of a thin thing lie within this many millimetres and a 32nd of their range.
const SAME_SPOT: i32 = 20;

/// A rumour lasts this many milliseconds, which is three turns of a slow lidar.
const LIFE: u16 = 600;

/// Beyond the horizon and this many millimetres, a thin thing can wait until it is nearer.
const FAR: i32 = 3_000;

/// With no room or no time for a rumour, it is believed.
const CAPACITY: usize = 24;

/// The work of looking a rumour up, and of each that it is held against.
const WORK: i32 = 200;
const RUMOUR_WORK: i32 = 25;

/// Its coordinates are the low 16 bits of the odometry's.
#[derive(Clone, Copy)]
struct Rumour {
    x: i16,
    y: i16,
    age: u16,
}

zeroed! {
    pub(super) struct DustFilter {
        /// The last ray, which waits for the next, and the range of the one before. No echo has a range of 0.
        waiting: Echo = Echo::ZERO,
        before: i32 = 0,
        rumours: Vec<Rumour, CAPACITY, u8> = Vec::new(),
    }
}

impl DustFilter {
    /// Takes the `next` ray, and gives the one before it, if that was an echo that counts.
    #[inline(always)]
    pub(super) fn pass(&mut self, view: &Viewpoint, next: Echo, budget: &Budget) -> Option<Echo> {
        let echo = core::mem::replace(&mut self.waiting, next);
        let before = core::mem::replace(&mut self.before, echo.range);
        let is_behind = |range: i32| range == 0 || range >= echo.range + STANDS_OUT;
        let is_alone = is_behind(before) && is_behind(next.range);
        (echo.range != 0 && (!is_alone || self.is_confirmed(view, echo, budget))).then_some(echo)
    }

    #[inline(never)]
    fn is_confirmed(&mut self, view: &Viewpoint, echo: Echo, budget: &Budget) -> bool {
        if echo.range > FAR.max(view.horizon + view.offset) {
            return false;
        } else if budget.is_spent() {
            return true;
        }
        budget.spend(WORK + RUMOUR_WORK * self.rumours.len() as i32);
        let Point { x, y } = view.lidar.plus(echo.direction.rotation().along(echo.range));
        let (x, y, near) = (x as i16, y as i16, (SAME_SPOT + (echo.range >> 5)) as u16);
        let is_near = |a: i16, b: i16| a.wrapping_sub(b).unsigned_abs() <= near;
        let Some(old) = self.rumours.iter_mut().find(|old| is_near(old.x, x) && is_near(old.y, y))
        else {
            return self.rumours.push(Rumour { x, y, age: 0 }).is_err();
        };
        (old.x, old.y, old.age) = (x, y, 0);
        true
    }

    pub(super) fn tick(&mut self, elapsed: i32) {
        self.rumours.retain_mut(|rumour| {
            rumour.age += elapsed as u16;
            rumour.age <= LIFE
        });
    }
}
