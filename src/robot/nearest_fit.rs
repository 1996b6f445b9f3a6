//! The nearest pose that fits, for a robot whose own does not.

use super::Robot;
use crate::board::View;
use crate::geometry::{Cell, Heading, Pose};

/// The farthest that it looks, so that the cells of a row fit a word.
const MAX_DISTANCE: u16 = 15;
const SIDE: usize = 2 * MAX_DISTANCE as usize + 1;

/// Some cells around the robot, whose rear is on the middle bit of the middle row.
type Patch = [u32; SIDE];

/// Of two fits that are as near, it takes the one that comes first in `headings`.
pub(super) fn nearest_fit<R: Robot, const H: usize>(
    robot: &R,
    board: &View<'_>,
    pose: Pose,
    headings: [Heading; H],
    within: u16,
) -> Option<Pose> {
    if !board.contains(pose.rear) && !pose.front().is_some_and(|front| board.contains(front)) {
        return None;
    }
    let within = within.min(MAX_DISTANCE);
    let (mut free, mut joined) = ([0; SIDE], [0; SIDE]);
    for (cell, row, bit, _) in disc(pose.rear, within).filter(|&(cell, ..)| board.is_free(cell)) {
        *free.get_mut(row)? |= bit;
        if R::ends(pose).contains(&cell) {
            *joined.get_mut(row)? |= bit;
        }
    }
    while grow(&mut joined, &free) {}

    // A fit is costly to test, so the disc widens a cell at a time.
    let mut best = None;
    for radius in 0..=within {
        for (cell, row, bit, distance) in disc(pose.rear, radius) {
            let untested = joined.get_mut(row)?;
            if *untested & bit == 0 {
                continue;
            }
            *untested &= !bit;
            for (turn, heading) in headings.into_iter().enumerate() {
                let (rank, pose) = ((distance, turn), Pose::new(cell, heading));
                if best.is_none_or(|(least, _)| rank < least) && robot.fits(board, pose) {
                    best = Some((rank, pose));
                }
            }
        }
        if best.is_some() {
            break;
        }
    }
    best.map(|(_, pose)| pose)
}

/// Each cell within `radius` of `centre`, with its row and its bit in a [`Patch`] and the square
/// of its distance. Cells before row or column 0 wrap to far past any board.
fn disc(centre: Cell, radius: u16) -> impl Iterator<Item = (Cell, usize, u32, i16)> {
    let (radius, middle) = (radius as i16, MAX_DISTANCE as i16);
    let span = move || -radius..radius + 1;
    let square = span().flat_map(move |down| span().map(move |right| (down, right)));
    square.filter_map(move |(down, right)| {
        let distance = down * down + right * right;
        let cell =
            Cell::new(centre.row.wrapping_add_signed(down), centre.col.wrapping_add_signed(right));
        (distance <= radius * radius)
            .then(|| (cell, (middle + down) as usize, 1 << (middle + right), distance))
    })
}

/// Adds to `joined` the `free` cells that share a side with one of its own, and says if there were
/// any.
fn grow(joined: &mut Patch, free: &Patch) -> bool {
    let (mut rows, mut above, mut has_grown) = (joined.iter_mut().zip(free).peekable(), 0, false);
    while let Some((row, free)) = rows.next() {
        let below = rows.peek().map_or(0, |(below, _)| **below);
        let grown = *row | free & (above | below | *row << 1 | *row >> 1);
        has_grown |= grown != *row;
        (*row, above) = (grown, grown);
    }
    has_grown
}
