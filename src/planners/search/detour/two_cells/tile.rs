//! One step of the search on a tile: a rule for one pose, then the same for 32 columns at once.
//!
//! # The rule
//!
//! ```text
//! until nothing changes:
//!     for each move in the tile, from a visited pose to an unvisited one:
//!         waste = 1 + estimate(to) - estimate(from)
//!         if `from` is at least `waste` levels old:
//!             visit `to`, on this level
//! ```
//!
//! # The masks
//!
//! Of a band's two rows, the *near* one is nearer the start. Bit `x` of a mask stands for one of
//! these:
//!
//! ```text
//!              x  x+1      x  x+1      x  x+1      x  x+1
//!  far row     F---F       .   .       U   .       S---S        the start
//!                                      |           |   |        lies this
//!  near row    .   .       N---N       U   .       S---S        way: \
//!                                                                    v
//!               far         near      upright      square
//! ```
//!
//! Every pivot and sideways slide stays inside a free square, and the square's four poses are all
//! one move apart. Two are at its *tail*, `far` and `upright` at `x`, and two are one move nearer
//! the start, at its *head*: `near`, and `upright` at `x + 1`. So a move wastes
//!
//! | 0                        | 1                            | 2                         |
//! |--------------------------|------------------------------|---------------------------|
//! | from tail to head        | within the tail or the head  | from head to tail         |
//! | sliding toward the start | sliding over the start's row | sliding away from it      |
//!
//! # One level, worked through
//!
//! The only visited pose is `far` at 1, and it is one level old.
//!
//! ```text
//!  x              0 1 2 3 4 5 6
//!  far row        . . . . . # .
//!  near row       . . . # . . .
//!  squares        S S
//!
//!  visited far      F               It is one level old, so it may waste 1.
//!  tail             *               Within the tail, it reaches `upright` at 1.
//!  head             *               The head is `near` at 1 and `upright` at 2.
//!  new far            F F           It slides on, as far as the wall at 5.
//!  new upright      U U             The wall at 3 stops these,
//!  new near         N               and this.
//! ```
//!
//! `near` at 0 is one move from `upright` at 1, which wastes 1. That pose is new, so the move must
//! wait for the next level, and the step asks for the tile `again`.

use crate::bit_set::slide_up;
use crate::planners::search::detour::labels::Labels;

/// All that a step reads.
pub(super) struct Tile {
    /// The free cells of the row behind, the far row, the near row and the row ahead.
    pub(super) free: [u32; 4],
    pub(super) far: Labels,
    pub(super) near: Labels,
    pub(super) upright: Labels,
    /// The upright poses of the band that shares the far row.
    pub(super) behind: Labels,
    /// The upright poses of the band that shares the near row.
    pub(super) ahead: Labels,
    /// Whether the near row is the start's, so that the band ahead is no nearer than this one.
    pub(super) is_last: bool,
}

/// The poses that a step visits, and the tiles that it leaves work for.
pub(super) struct Gain {
    pub(super) far: u32,
    pub(super) near: u32,
    pub(super) upright: u32,
    /// A visited pose has an unvisited neighbour here, which a later level will reach.
    pub(super) again: bool,
    /// A new pose may have an unvisited neighbour in the band behind.
    pub(super) behind: bool,
    /// That neighbour may be one move of waste 1 away. If not, it takes waste 2.
    pub(super) behind_soon: bool,
    /// A new pose may have an unvisited neighbour in the band ahead.
    pub(super) ahead: bool,
}

impl Gain {
    /// Whether a new pose covers the tile's first column.
    #[inline]
    pub(super) fn is_at_first_column(&self) -> bool {
        (self.far | self.near | self.upright) & 1 != 0
    }

    /// Whether a new pose covers the tile's last column.
    #[inline]
    pub(super) fn is_at_last_column(&self) -> bool {
        ((self.far | self.near) << 1 | self.upright) >> 31 != 0
    }
}

/// Where a flat pose fits in a row.
#[inline]
pub(super) fn pairs(free: u32) -> u32 {
    free & free >> 1
}

impl Tile {
    /// Finds the tile's poses of the current level, whose label is `now`.
    #[inline(always)]
    pub(super) fn step(&self, now: Labels) -> Gain {
        // The poses that reach this level by a move that wastes at most 0, 1 or 2.
        let by_0 = |labels: Labels| labels.visited();
        let by_1 = |labels: Labels| labels.one_or_two_old(now);
        let by_2 = |labels: Labels| labels.two_old(now);
        let Self { far, near, upright, behind, ahead, .. } = *self;
        let [behind_free, far_free, near_free, ahead_free] = self.free;

        let squares = pairs(far_free & near_free);

        // Where the moves from visited poses land.
        let tail = squares & (by_1(far) | by_1(upright) | by_2(near) | by_2(upright) >> 1);
        let head = squares & (by_0(far) | by_0(upright) | by_1(near) | by_1(upright) >> 1);
        let to_far = tail | by_0(far) << 1 | by_2(far) >> 1;
        let to_near = by_0(near) << 1 | by_2(near) >> 1;
        let to_upright = tail | by_0(behind) | if self.is_last { by_1(ahead) } else { by_2(ahead) };

        // Moves that waste nothing lead on from far to upright to near, so one pass finds them all.
        let far_open = pairs(far_free) & !far.visited();
        let new_far = slide_up(to_far, far_open);
        let head = head | squares & new_far;
        let upright_open = far_free & near_free & !upright.visited();
        let new_upright = slide_up(to_upright | head << 1, upright_open);
        let near_open = pairs(near_free) & !near.visited();
        let new_near = slide_up(to_near | head | squares & new_upright, near_open);

        // What is left for later levels. Two bands share each row; a slide along it is left to
        // the other band where only that one has a square, since it has work there anyway.
        let (all_far, all_near) = (far.visited() | new_far, near.visited() | new_near);
        // A square with a visited tail has a visited head by now, so only heads leave work.
        let head_visited = squares & (all_near | (upright.visited() | new_upright) >> 1);
        let far_later = head_visited | (all_far >> 1 & (squares | !pairs(behind_free)));
        let near_later = all_near >> 1 & (squares | !pairs(ahead_free));
        let later = (far_later & (far_open ^ new_far))
            | (near_later & (near_open ^ new_near))
            | ((head_visited | ahead.visited()) & (upright_open ^ new_upright));

        Gain {
            far: new_far,
            near: new_near,
            upright: new_upright,
            again: later != 0,
            // Where a neighbour's upright pose is visited, that band has seen to its squares.
            behind: (new_far | new_upright) & behind_free & !behind.visited() != 0,
            behind_soon: new_far & pairs(behind_free) & !behind.visited() >> 1 != 0,
            ahead: (new_near | new_upright) & ahead_free & !ahead.visited() != 0,
        }
    }
}

#[cfg(test)]
mod tests;
