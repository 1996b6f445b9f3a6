//! A lower bound on the cost from the start to a pose, which gives the search its direction.
//!
//! It has a price for each cell between the two rears, along rows and columns. For a cart it has
//! one for each quarter turn too, as if the only obstacles were at the ends of the start's *lane*:
//! the places that the start can drive straight to.
//!
//! ```text
//!   #   .   .   R   F   .   #     the start heads east, between two walls
//!       0   0   0   0             its lane: the turns to a pose that heads east with its rear there
//!   2   2   2   2   2   2   2     to any other that heads east or west, by the column of its rear
//!   3   1   1   1   1   3   3     to one that heads north or south
//! ```
//!
//! No move changes the estimate by more than its cost, so the search stays optimal. Nor do a
//! move's cost and its change add up to more than [`LONGEST_WAIT`], so a slot names one level.
//! The prices are the highest that keep those two rules.
//!
//! The poses of a large goal may have estimates that are more than the longest wait apart. All
//! estimates are then cut down to a *ceiling*, that far above the goal's lowest, which keeps both
//! rules. The search heads for the start where it is under the ceiling, and spreads evenly elsewhere.

use super::ends::Ends;
use super::marks::LONGEST_WAIT;
use crate::board::{MAX_SIDE, View};
use crate::geometry::{Cell, Heading, Move, Pose};
use crate::robot::Drive;

/// How far each way the end of the lane is looked for, in one unit of work. A lane that goes on
/// counts as having no end.
const SURVEY: u16 = 48;

/// The turns to each heading from a start that heads north, a byte for each. A byte's high half is
/// for a pose that lies on a line through the start's rear, and its low half for any other.
const TURNS_BESIDE_LANE: u32 = u32::from_le_bytes([0x02, 0x11, 0x22, 0x11]);
const TURNS_PAST_LANE: u32 = u32::from_le_bytes([0x22, 0x33, 0x22, 0x33]);

#[derive(Clone, Copy)]
pub(super) struct Estimate {
    pub(super) start: Pose,
    /// No estimate is above this.
    pub(super) ceiling: u16,
    /// The prices of the turns, laid out as their constants are but for the start's own heading.
    beside_lane: u32,
    past_lane: u32,
    /// The lane's lowest row or column, and how many more it has after that one.
    lane_first: u16,
    lane_more: u16,
    per_cell: u8,
    is_surveyed: bool,
}

impl Estimate {
    /// The estimate of a flood, which is 0 everywhere.
    pub(super) const NONE: Self = Self {
        start: Pose::ZERO,
        ceiling: 0,
        beside_lane: 0,
        past_lane: 0,
        lane_first: 0,
        lane_more: 0,
        per_cell: 0,
        is_surveyed: false,
    };

    /// The estimate with the highest prices that `drive` allows.
    pub(super) fn new(drive: Drive, start: Pose) -> Self {
        // Three turns must fit half a byte.
        let (mut per_cell, mut per_turn) = (LONGEST_WAIT / 2, if drive.is_cart() { 5 } else { 0 });
        for action in Move::ALL {
            let Some(cost) = drive.cost(action) else { continue };
            let most = cost.min(LONGEST_WAIT - cost);
            match action {
                Move::PivotRearCw | Move::PivotRearCcw => per_turn = per_turn.min(most),
                // The rear moves by a row and a column.
                Move::PivotFrontCw | Move::PivotFrontCcw => per_cell = per_cell.min(most / 2),
                _ => per_cell = per_cell.min(most),
            }
        }
        let priced = |turns: u32| per_turn * turns.rotate_left(8 * start.heading as u32);
        Self {
            start,
            ceiling: u16::MAX,
            beside_lane: priced(TURNS_BESIDE_LANE),
            past_lane: priced(TURNS_PAST_LANE),
            per_cell: per_cell as u8,
            ..Self::NONE
        }
    }

    /// Finds the ends of the lane, unless that is done or turns have no price.
    #[inline(never)]
    pub(super) fn survey(&mut self, board: &View<'_>) {
        if core::mem::replace(&mut self.is_surveyed, true) || self.past_lane == 0 {
            return;
        }
        let ahead = clearance(board, self.start);
        let behind = clearance(board, Ends::Swapped.pose(self.start));
        let Cell { row, col } = self.start.rear;
        let (at, below, above) = match self.start.heading {
            Heading::North => (row, ahead, behind),
            Heading::East => (col, behind, ahead),
            Heading::South => (row, behind, ahead),
            Heading::West => (col, ahead, behind),
        };
        self.lane_first = at.saturating_sub(below);
        self.lane_more = at + above - self.lane_first;
    }

    #[inline(always)]
    pub(super) fn around(&self, row: usize, col: usize, heading: Heading) -> Around {
        let south = row as i32 - i32::from(self.start.rear.row);
        let east = col as i32 - i32::from(self.start.rear.col);
        let (ahead, right) = match heading {
            Heading::North => (-south, east),
            Heading::East => (east, south),
            Heading::South => (south, -east),
            Heading::West => (-east, -south),
        };
        let along = if self.start.heading.is_upright() { row } else { col };
        let is_beside = along.wrapping_sub(self.lane_first.into()) <= self.lane_more.into();
        let turns = if is_beside { self.beside_lane } else { self.past_lane };
        let turns = turns.rotate_right(8 * heading as u32);
        let (per_cell, ceiling) = (i32::from(self.per_cell), u32::from(self.ceiling));
        let room = ceiling as i32 - per_cell * (south.abs() + east.abs());
        Around { ahead, right, per_cell, ceiling, room, turns }
    }
}

/// How many cells `pose` can drive forward, or [`MAX_SIDE`] if that is [`SURVEY`] or more.
#[inline(never)]
fn clearance(board: &View<'_>, pose: Pose) -> u16 {
    let [rear, mut front] = pose.cells();
    let (down, right) = (front.row.wrapping_sub(rear.row), front.col.wrapping_sub(rear.col));
    let is_stopped = |_: &u16| {
        front = Cell::new(front.row.wrapping_add(down), front.col.wrapping_add(right));
        !board.is_free(front)
    };
    (0..SURVEY).find(is_stopped).unwrap_or(MAX_SIDE as u16)
}

/// The estimate at a pose and one move before it. All is turned so that the pose heads north,
/// which lets one piece of code serve every heading.
#[derive(Clone, Copy)]
pub(super) struct Around {
    /// How far the pose is from the start, along its heading and to the right of that.
    ahead: i32,
    right: i32,
    per_cell: i32,
    ceiling: u32,
    /// The ceiling less the price of the cells.
    room: i32,
    /// The prices of the turns, with the pose's own heading in the lowest byte.
    turns: u32,
}

impl Around {
    const HERE: Pose = Pose::new(Cell::new(1, 1), Heading::North);

    /// The estimate at the pose. It is at most 7 x 2,046 + 15, which fits a `u16`.
    #[inline]
    pub(super) fn here(&self) -> u32 {
        self.ceiling - self.under_ceiling(Self::HERE)
    }

    /// If `action` leads here at `cost`, how many levels after this pose the one before it is due.
    #[inline]
    pub(super) fn wait(&self, action: Move, cost: u32) -> u32 {
        let before = Self::HERE.moved(action.inverse());
        cost + self.under_ceiling(Self::HERE) - self.under_ceiling(before)
    }

    /// How far the estimate is below the ceiling at `HERE`, or at a pose one move from it.
    #[inline(always)]
    fn under_ceiling(&self, Pose { rear, heading }: Pose) -> u32 {
        let price = |distance: i32, step: i32| match step {
            0 => 0,
            1.. if distance < 0 => -self.per_cell,
            ..0 if distance > 0 => -self.per_cell,
            _ => self.per_cell,
        };
        let ahead = i32::from(Self::HERE.rear.row) - i32::from(rear.row);
        let right = i32::from(rear.col) - i32::from(Self::HERE.rear.col);
        let cells = price(self.ahead, ahead) + price(self.right, right);

        // A move that takes the rear sideways is not a cart's, so turns then have no price.
        let aside = if heading.is_upright() { self.right } else { self.ahead };
        let turns = if right == 0 { self.turns >> (8 * heading as u32) } else { 0 };
        let turns = if aside == 0 { turns >> 4 } else { turns } % 16;
        (self.room - turns as i32 - cells).max(0) as u32
    }
}

#[cfg(test)]
#[expect(clippy::indexing_slicing, reason = "a test may panic")]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::board::Board;

    fn around(estimate: &Estimate, Pose { rear, heading }: Pose) -> Around {
        estimate.around(rear.row.into(), rear.col.into(), heading)
    }

    #[test]
    fn a_wait_is_the_cost_plus_the_change_of_estimate_and_has_a_slot() {
        let (mut rng, mut moves) = (Rng::with_seed(1), 0);
        let any_pose = |rng: &mut Rng| {
            Pose::new(Cell::new(rng.u16(..8), rng.u16(..8)), Heading::ALL[rng.usize(..4)])
        };
        for _ in 0..3000 {
            let board = Board::<8>::from_fn(|_| rng.u8(..8) == 0);
            let kind = [Drive::OMNI, Drive::REAR_AXLE][rng.usize(..2)];
            let drive = Move::ALL.into_iter().fold(Drive::NONE, |drive, action| {
                kind.cost(action).and(drive.try_with(action, rng.u32(..20)).ok()).unwrap_or(drive)
            });
            let start = any_pose(&mut rng);
            let mut estimate = Estimate::new(drive, start);
            estimate.survey(&board.view());
            estimate.ceiling = [u16::MAX, rng.u16(..40)][rng.usize(..2)];
            assert_eq!(around(&estimate, start).here(), 0);

            for _ in 0..100 {
                let (from, action) = (any_pose(&mut rng), Move::ALL[rng.usize(..8)]);
                if let (Some(to), Some(cost)) = (board.apply(from, action), drive.cost(action))
                    && board.fits(start)
                {
                    let (from, to) = (around(&estimate, from), around(&estimate, to));
                    assert_eq!(to.here() + to.wait(action, cost), from.here() + cost);
                    assert!(to.wait(action, cost) <= LONGEST_WAIT, "{drive:?}");
                    moves += 1;
                }
            }
        }
        assert!(moves > 30_000, "only {moves} moves were tried");
    }
}
