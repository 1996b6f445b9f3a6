//! Moves the keyframes until their links are at rest. The first keyframe stays where it is.
//!
//! ```text
//! for size in all, a half, a quarter .. one:
//!     for each block of so many keyframes, in the order of their age:
//!         move the block as one body, to where the links that leave it pull it
//! ```
//!
//! With blocks of one that is Gauss-Seidel, which takes hundreds of sweeps to pass a correction round a
//! loop. The large blocks do that at once, as in multigrid. Each move needs only the matcher's 3x3 solver.

use super::graph::{Keyframe, LINKS};
use super::link::Strain;
use crate::budget::Budget;
use crate::geometry::{Angle, Place, Point};
use crate::scan::{NormalEquations, angle_of};
use crate::zero::zeroed;

/// A block is held back much less than by the weakest link.
type Sums = NormalEquations<128>;

/// The graph has settled when no block of a cycle moves by more than this many millimetres, or after so
/// many cycles.
const SETTLED: u16 = 2;
const MOST_CYCLES: u8 = 24;

/// While blocks move by more than this many millimetres, neighbours disagree too much to match a scan to.
const ROUGH: u16 = 40;

/// These limits keep the sums within 32 bits: on a link's offset and its arm in millimetres, and on the
/// links that pull one block.
const LONGEST: i32 = 2_000;
const LONGEST_ARM: i32 = 8_000;
const MOST_PULLS: u8 = 200;

/// The work of looking at a keyframe's links, of a link's pull, of solving, and of moving a keyframe.
const LOOK_WORK: i32 = 25 * LINKS as i32;
const PULL_WORK: i32 = 900;
const SOLVE_WORK: i32 = 6_000;
const MOVE_WORK: i32 = 90;

zeroed! {
    pub(super) struct Settling {
        cycles_left: u8 = 0,
        pulls: u8 = 0,
        /// The block, and the next keyframe whose links may leave it.
        size: u16 = 0,
        first: u16 = 0,
        next: u16 = 0,
        /// The longest move of this cycle and of the last, in millimetres.
        longest: u16 = 0,
        last_longest: u16 = 0,
        sums: Sums = Sums::ZERO,
    }
}

impl Settling {
    /// Begins again, since a new link is stretched by so many millimetres.
    pub(super) fn begin(&mut self, keyframes: usize, stretch: u32) {
        let last_longest = stretch.min(u16::MAX.into()) as u16;
        *self = Self { cycles_left: MOST_CYCLES, last_longest, ..Self::ZERO };
        self.begin_cycle(keyframes);
    }

    pub(super) fn is_done(&self) -> bool {
        self.cycles_left == 0
    }

    pub(super) fn is_rough(&self) -> bool {
        !self.is_done() && self.last_longest > ROUGH
    }

    /// Goes on while the `budget` lasts, and says whether it has moved a keyframe.
    pub(super) fn advance(&mut self, keyframes: &mut [Keyframe], budget: &Budget) -> bool {
        let mut has_moved = false;
        while !self.is_done() && !budget.is_spent() {
            let block = usize::from(self.first)..(usize::from(self.first + self.size));
            let block = block.start..block.end.min(keyframes.len());
            let middle = keyframes.get(block.start.midpoint(block.end));
            let pivot = middle.map_or(Point::ORIGIN, |it| it.place().at);
            // A large block has long arms, which are scaled down, and so needs finer angles.
            let shift = (block.len().max(1).ilog2() / 2).min(3);
            while let Some(newer) = keyframes.get(usize::from(self.next)) {
                if budget.is_spent() {
                    return has_moved;
                }
                let is_inside = usize::from(self.next) < block.end;
                for link in &newer.links {
                    let Some(index) = link.older() else { break };
                    if block.contains(&index) != is_inside
                        && let Some(older) = keyframes.get(index)
                    {
                        let strain = link.strain(newer.place(), older.place());
                        self.add(&strain, if is_inside { 1 } else { -1 }, pivot, shift);
                        budget.spend(PULL_WORK);
                    }
                }
                self.next += 1;
                budget.spend(LOOK_WORK);
            }
            let (step, turn) = self.sums.solve(true);
            let angle = Angle::from_steps(angle_of(turn).steps() / (1 << shift));
            let (rotation, to) = (angle.rotation(), pivot.plus(step));
            budget.spend(SOLVE_WORK + MOVE_WORK * block.len() as i32);
            for keyframe in keyframes.get_mut(block).unwrap_or_default() {
                let Place { at, angle: old } = keyframe.place();
                keyframe.move_to(Place::new(to.plus(rotation.turn(at.minus(pivot))), old + angle));
            }
            let length = step.rough_length() + turn.unsigned_abs();
            self.longest = self.longest.max(length as u16);
            has_moved |= length > 0;
            self.next_block(keyframes.len());
        }
        has_moved
    }

    /// Takes the `strain` of a link. Its `sign` is 1 if its newer keyframe is the one in the block.
    fn add(&mut self, strain: &Strain, sign: i32, pivot: Point, shift: u32) {
        if self.pulls == MOST_PULLS {
            return;
        }
        self.pulls += 1;
        let limited = |Point { x, y }, shift: u32, most: i32| {
            Point::new((x >> shift).clamp(-most, most), (y >> shift).clamp(-most, most))
        };
        let arm = limited(strain.pin.minus(pivot), shift, LONGEST_ARM);
        let offset = limited(strain.offset, 0, LONGEST);
        for normal in strain.normals {
            // The sums take a normal's length for 128, and the distance must be scaled as it is.
            self.sums.add(arm, normal, sign * ((normal.dot(offset) + 64) >> 7));
        }
        let (firmness, turn) = (strain.against_turn, strain.turn.steps() * 32 / 163);
        let far = firmness * turn.clamp(-LONGEST, LONGEST) / 128;
        self.sums.add_turn(firmness >> shift, sign * far);
    }

    fn next_block(&mut self, keyframes: usize) {
        self.first += self.size;
        if usize::from(self.first) >= keyframes {
            (self.size, self.first) = (self.size / 2, 1);
        }
        if self.size == 0 {
            self.last_longest = core::mem::take(&mut self.longest);
            self.cycles_left = if self.last_longest > SETTLED { self.cycles_left - 1 } else { 0 };
            self.begin_cycle(keyframes);
        }
        (self.next, self.pulls, self.sums) = (self.first, 0, Sums::ZERO);
    }

    fn begin_cycle(&mut self, keyframes: usize) {
        (self.size, self.first, self.next) = (keyframes.next_power_of_two() as u16, 1, 1);
    }
}
