//! Keeps the keep-out zones in their places, while the map slides or turns on its board.
//!
//! The board of zones is copied to its new place a few rows at a time. Polygons are then drawn again,
//! since more of them may now be on the board.

use heapless::Vec;

use crate::board::{Board, Cols, Disc, Polygon, Width};
use crate::geometry::{Cell, Place, Point, Scale};
use crate::mapper::turned_left;
use crate::zero::zeroed;

/// A drop becomes a disc of this radius, whose centre is so many millimetres beyond the sensor. It begins
/// a little before the edge, and two that are a robot apart overlap.
const DROP: i32 = 160;
const BEYOND: i32 = 120;

/// The cells that a slice has time to copy.
const SLICE: usize = 1_500;

zeroed! {
    pub(super) struct Zones {
        /// That of the board of zones, once there is a zone.
        scale: Option<Scale> = None,
        /// Whether the map has been turned since.
        is_turned: bool = false,
        /// The rows that have been copied, and the polygons that are still to be drawn again.
        copied: u16 = 0,
        undrawn: u8 = 0,
        /// The corners of all polygons, and where in those each ends.
        corners: Vec<Point, 64, u8> = Vec::new(),
        ends: Vec<u8, 8, u8> = Vec::new(),
    }
}

impl Zones {
    pub(super) fn clear(&mut self) {
        (self.scale, self.is_turned, self.copied, self.undrawn) = (None, false, 0, 0);
        self.corners.clear();
        self.ends.clear();
    }

    /// Whether the board of zones is right for a map with this `scale`.
    pub(super) fn are_ready(&self, scale: Scale) -> bool {
        self.scale.is_none_or(|it| it == scale && !self.is_turned && self.undrawn == 0)
    }

    /// Notes a zone for a map with this `scale`, and says whether there was room.
    pub(super) fn add(&mut self, scale: Scale, zone: Polygon<'_>) -> bool {
        let has_room =
            !self.ends.is_full() && self.corners.extend_from_slice(zone.corners()).is_ok();
        if has_room {
            _ = self.ends.push(self.corners.len() as u8);
            self.scale.get_or_insert(scale);
            self.undrawn = self.ends.len() as u8;
        }
        has_room
    }

    /// Draws a drop that was felt at `edge`, which faces away from the robot.
    pub(super) fn add_drop<const N: usize, const M: usize>(
        &mut self,
        board: &mut Board<N, M>,
        scale: Scale,
        edge: Place,
    ) where
        Cols<M>: Width,
    {
        self.scale = Some(scale);
        let disc =
            Disc::new(scale, DROP).at(scale, edge.to_outer(Point::new(BEYOND, 0))).touching();
        for row in disc.rows() {
            disc.cols(row).for_each(|col| {
                _ = board.set_blocked(Cell::from_point(Point::new(col, row)), true)
            });
        }
    }

    /// Goes along with a map that is turned by a quarter turn about the origin.
    pub(super) fn turn_left(&mut self) {
        self.is_turned = self.scale.is_some();
        for corner in &mut self.corners {
            *corner = turned_left(Place { at: *corner, ..Place::ORIGIN }).at;
        }
    }

    /// Does a slice of the work of bringing the `board` to this `scale`, by way of a `spare` one.
    pub(super) fn follow<const N: usize, const M: usize>(
        &mut self,
        (board, spare): (&mut Board<N, M>, &mut Board<N, M>),
        scale: Scale,
    ) where
        Cols<M>: Width,
    {
        let Some(old) = self.scale else { return };
        if old == scale && !self.is_turned {
            self.undrawn = self.undrawn.saturating_sub(1);
            let end = |index: usize| self.ends.get(index).map_or(0, |&it| it.into());
            let corners = end(usize::from(self.undrawn).wrapping_sub(1))..end(self.undrawn.into());
            return board.block_inside(
                scale,
                Polygon::unchecked(self.corners.get(corners).unwrap_or_default()),
            );
        } else if usize::from(self.copied) >= N {
            board.copy_from(spare);
            (self.scale, self.is_turned, self.copied) = (Some(scale), false, 0);
            return self.undrawn = self.ends.len() as u8;
        }
        for row in (self.copied..N as u16).take(SLICE / M + 1) {
            let Point { x, y } = scale.centre(Cell::new(row, 0));
            let (first, step) = if self.is_turned {
                (Point::new(y, -x), Point::new(0, 1))
            } else {
                (Point::new(x, y), Point::new(1, 0))
            };
            let (mut from, view) = (old.col_and_row(first), board.view());
            for col in 0..M as u16 {
                let cell = Cell::from_point(from);
                _ = spare
                    .set_blocked(Cell::new(row, col), view.contains(cell) && !view.is_free(cell));
                from = from.plus(step);
            }
            self.copied = row + 1;
        }
    }
}
