//! One ray is a rumour. Dust gives a lone short range once, and a chair leg gives one at every turn.
//! So an echo that stands out from both its neighbours counts only when a second comes from that spot.

use heapless::Vec;

use super::local::{Echo, Viewpoint};
use crate::budget::Budget;
use crate::geometry::Point;
use crate::zero::zeroed;

/// An echo stands out if it is nearer by this many millimetres and a 32nd of its range, which is more than noise.
const STANDS_OUT: i32 = 30;

/// Two echoes of a thin thing lie within this many millimetres and a 32nd of their range.
const SAME_SPOT: i32 = 20;

/// Within this many millimetres, specks lie so close that two may agree by chance, so it takes three.
const NEAR: i32 = 700;

/// A rumour lasts this many milliseconds, which is three turns of a slow lidar.
const LIFE: i32 = 600;

/// Beyond the horizon and this many millimetres, a thin thing can wait until it is nearer.
const FAR: i32 = 3_000;

/// A new rumour takes the place of one that is twice as far, or has missed a turn for this many
/// milliseconds. With no room for it even so, or once so many have been looked up in a packet, it is
/// believed, unless it can wait.
const CAPACITY: usize = 24;
const STALE: u8 = 220;
const PER_PACKET: u8 = 3;

/// The work of looking a rumour up, and of each that it is held against.
const WORK: i32 = 200;
const RUMOUR_WORK: i32 = 25;

/// Its coordinates are the low 16 bits of the odometry's. It is aligned so that it moves as two words.
#[derive(Clone, Copy)]
#[repr(align(4))]
struct Rumour {
    x: i16,
    y: i16,
    range: u16,
    /// The time since its last echo, in steps of 4 ms, and whether that was its only one.
    age: u8,
    is_first: bool,
}

zeroed! {
    pub(super) struct DustFilter {
        /// The last ray, which waits for the next, and the range of the one before. No echo has a range of 0.
        waiting: Echo = Echo::ZERO,
        before: i32 = 0,
        rumours: Vec<Rumour, CAPACITY, u8> = Vec::new(),
        looked_up: u8 = 0,
    }
}

impl DustFilter {
    pub(super) fn begin_packet(&mut self) {
        self.looked_up = 0;
    }

    /// Takes the `next` ray, and gives the one before it, if that was an echo that counts.
    #[inline(always)]
    pub(super) fn pass(&mut self, view: &Viewpoint, next: Echo, budget: &Budget) -> Option<Echo> {
        let echo = core::mem::replace(&mut self.waiting, next);
        let before = core::mem::replace(&mut self.before, echo.range);
        let is_behind =
            |range: i32| range == 0 || range >= echo.range + STANDS_OUT + (echo.range >> 5);
        // The next hit on a wall that the rays graze is nearer, but by less than a quarter.
        let is_apart = |range: i32| is_behind(range) || 4 * range < 3 * echo.range;
        let is_alone = is_apart(before)
            && is_apart(next.range)
            && (is_behind(before) || is_behind(next.range));
        (echo.range != 0 && (!is_alone || self.is_confirmed(view, echo, budget))).then_some(echo)
    }

    #[inline(never)]
    fn is_confirmed(&mut self, view: &Viewpoint, echo: Echo, budget: &Budget) -> bool {
        let is_urgent = echo.range <= FAR.max(view.horizon + view.offset);
        if self.looked_up >= PER_PACKET - u8::from(!is_urgent) - u8::from(budget.is_spent()) {
            return is_urgent;
        }
        self.looked_up += 1;
        budget.spend(WORK + RUMOUR_WORK * self.rumours.len() as i32);
        let Point { x, y } = view.lidar.plus(echo.direction.rotation().along(echo.range));
        let (x, y, near) = (x as i16, y as i16, (SAME_SPOT + (echo.range >> 5)) as u16);
        let is_near = |a: i16, b: i16| a.wrapping_sub(b).unsigned_abs() <= near;
        let Some(old) = self.rumours.iter_mut().find(|old| is_near(old.x, x) && is_near(old.y, y))
        else {
            let (range, far) = (echo.range as u16, NEAR.max(2 * echo.range));
            let Err(new) = self.rumours.push(Rumour { x, y, range, age: 0, is_first: true }) else {
                return false;
            };
            budget.spend(RUMOUR_WORK * CAPACITY as i32);
            let stale = self
                .rumours
                .iter_mut()
                .find(|old| old.age >= STALE / 4 || i32::from(old.range) > far);
            return stale.map(|old| *old = new).is_none() && is_urgent;
        };
        (old.x, old.y, old.range, old.age) = (x, y, echo.range as u16, 0);
        !core::mem::take(&mut old.is_first) || echo.range > NEAR
    }

    pub(super) fn tick(&mut self, elapsed: i32) {
        self.rumours.retain_mut(|rumour| {
            let age = i32::from(rumour.age) + (elapsed + 3) / 4;
            rumour.age = age as u8;
            4 * age <= LIFE
        });
    }
}
