//! What a keyframe has seen: a scan in 220 bytes.
//!
//! The bearings rise, so they are stored as Elias and Fano did. The high seven bits of each are a
//! run of zeros in one shared string of bits, and only the low four lie beside its range.

use crate::geometry::{Angle, Point};
use crate::scan::{POINTS, Panorama};
use crate::zero::zeroed;

/// A range has ten bits, in steps of 8 mm up to the first of these, and of 16 mm up to the second.
const FINE: i32 = 4_096;
const FARTHEST: i32 = FINE + 511 * 16;

/// Between echoes that are farther apart than the first of these, the rays have had none. Nothing is
/// judged there, and beyond the second no floor is freed either, since the lidar may be blind there.
const CLOSE_RAYS: Angle = Angle::from_degrees(10);
const WIDEST_WEDGE: Angle = Angle::from_degrees(90);

/// Thinning leaves up to this angle between two echoes. Where there is more, the floor is free only as
/// far as their rays are so many millimetres apart. So a corridor whose end is out of range is free, and
/// a black sofa does not become floor.
const ORDINARY: Angle = Angle::from_degrees(7);
const WEDGE_WIDTH: i32 = 700;

/// A gap of up to this angle may be a post on the robot, which can hide a bin. It has this width instead.
const POST: Angle = Angle::from_degrees(15);
const BEHIND_A_POST: i32 = 330;

/// Two echoes are on one thing within so many millimetres and an eighth of their range, but never
/// beyond the second, which is too narrow for a robot.
const NEAR_GAP: i32 = 80;
const WIDEST_GAP: i32 = 250;

/// In the steps of an angle.
const RADIAN: i32 = 10_430;

/// Whether the rays in two directions are so close that all between them was seen.
pub(super) fn are_close(from: Angle, to: Angle) -> bool {
    (to - from).steps() as u16 <= CLOSE_RAYS.steps() as u16
}

/// How many millimetres of a `range` are free between the rays in two directions, if any.
#[inline(always)]
pub(super) fn wedge_length(from: Angle, to: Angle, range: i32) -> Option<i32> {
    let width = i32::from((to - from).steps() as u16);
    let most = if width <= POST.steps() { BEHIND_A_POST } else { WEDGE_WIDTH } * RADIAN;
    let is_cut = width > ORDINARY.steps() && width * range > most;
    (width <= WIDEST_WEDGE.steps()).then(|| if is_cut { most / width.max(1) } else { range })
}

/// How well later turns of the lidar have borne out an echo.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Evidence {
    /// They have seen through it.
    Gone,
    /// It may have been dust, or someone who was walking by.
    Rumour,
    Seen,
    Confirmed,
}

impl Evidence {
    const fn of(bits: u16) -> Self {
        match bits & 3 {
            0 => Self::Gone,
            1 => Self::Rumour,
            2 => Self::Seen,
            _ => Self::Confirmed,
        }
    }

    pub(super) fn more(self) -> Self {
        Self::of((self as u16 + 1).min(3))
    }

    pub(super) fn less(self) -> Self {
        Self::of((self as u16).saturating_sub(1))
    }

    pub(super) fn is_wall(self) -> bool {
        self >= Self::Seen
    }
}

#[derive(Clone, Copy)]
pub(super) struct Echo {
    pub(super) bearing: Angle,
    pub(super) range: i32,
    pub(super) evidence: Evidence,
}

impl Echo {
    /// Where it is from the lidar, if the view is turned by `angle`.
    #[inline(always)]
    pub(super) fn turned(self, angle: Angle) -> Point {
        (self.bearing + angle).rotation().along(self.range)
    }

    /// Whether it and its neighbour are close enough to be on one thing.
    pub(super) fn adjoins(self, other: Self) -> bool {
        let apart = (other.bearing - self.bearing).steps().abs();
        let across = (apart * self.range) / RADIAN;
        let gap = Point::new(across, other.range - self.range);
        gap.is_within((NEAR_GAP + self.range / 8).min(WIDEST_GAP))
    }
}

zeroed! {
    pub(super) struct View {
        /// From the top, each has a range, the low bits of a bearing, and the evidence.
        echoes: [u16; POINTS] = [0; POINTS],
        /// A 1 for each echo, after a 0 for each 128th of a turn since the last.
        runs: [u32; (POINTS + 128) / 32] = [0; (POINTS + 128) / 32],
    }
}

impl View {
    /// Becomes the view of a scan. An echo that stands alone is a rumour.
    pub(super) fn take(&mut self, panorama: &Panorama) {
        *self = Self::ZERO;
        let echo = |index| Echo {
            bearing: panorama.bearing(index),
            range: panorama.point(index).length(),
            evidence: Evidence::Seen,
        };
        let (mut count, mut next) = (0, echo(0));
        let mut has_company = echo(panorama.before(0)).adjoins(next);
        for index in 0..panorama.len() {
            let this = core::mem::replace(&mut next, echo(panorama.after(index)));
            let had_company = core::mem::replace(&mut has_company, this.adjoins(next));
            let evidence =
                if had_company || has_company { Evidence::Seen } else { Evidence::Rumour };
            let range =
                if this.range < FINE { this.range + 4 } else { (this.range + FINE + 8) / 2 };
            let bearing = this.bearing.steps() as u16 >> 5;
            let bit = count + usize::from(bearing >> 4);
            if this.range <= FARTHEST
                && let Some(word) = self.echoes.get_mut(count)
                && let Some(runs) = self.runs.get_mut(bit / 32)
            {
                *word = (range as u16 / 8) << 6 | (bearing & 15) << 2 | evidence as u16;
                *runs |= 1 << (bit % 32);
                count += 1;
            }
        }
    }

    /// Counter-clockwise from the `x` axis.
    pub(super) fn echoes(&self) -> Echoes<'_> {
        Echoes { view: self, index: 0, bit: 0 }
    }

    pub(super) fn set_evidence(&mut self, index: usize, evidence: Evidence) {
        if let Some(word) = self.echoes.get_mut(index) {
            *word = *word & !3 | evidence as u16;
        }
    }

    /// Each echo with the next, round to the first again.
    pub(super) fn pairs(&self) -> impl Iterator<Item = (Echo, Echo)> {
        let mut echoes = self.echoes();
        let first = echoes.next();
        let mut next = first;
        core::iter::from_fn(move || {
            let this = core::mem::replace(&mut next, echoes.next())?;
            Some((this, next.or(first)?))
        })
    }
}

pub(super) struct Echoes<'a> {
    view: &'a View,
    index: usize,
    bit: usize,
}

impl Iterator for Echoes<'_> {
    type Item = Echo;

    #[inline(always)]
    fn next(&mut self) -> Option<Echo> {
        while self.view.runs.get(self.bit / 32)? >> (self.bit % 32) & 1 == 0 {
            self.bit += 1;
        }
        let word = *self.view.echoes.get(self.index)?;
        let bearing = ((self.bit - self.index) as i32) << 9 | i32::from(word >> 2 & 15) << 5 | 16;
        (self.index, self.bit) = (self.index + 1, self.bit + 1);
        let range = i32::from(word >> 6) * 8;
        Some(Echo {
            bearing: Angle::from_steps(bearing),
            range: if range < FINE { range } else { 2 * range - FINE },
            evidence: Evidence::of(word),
        })
    }
}
