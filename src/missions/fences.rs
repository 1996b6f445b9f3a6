//! The edges of what the lidar cannot see. The edge of a mattress or a drop is many contacts, of
//! which the navigator keeps only the last. Here they are joined into straight lines.

use heapless::Vec;

use crate::board::line;
use crate::geometry::{Cell, Point};

/// Of more fences than this, the shortest is forgotten.
const CAPACITY: usize = 8;

/// No fence has more cells than this, which bounds the work of marking them.
const LONGEST: i32 = 100;

/// Each fence is its two ends. They are the same cell for a lone contact.
#[derive(Clone)]
pub(super) struct Fences(Vec<[Cell; 2], CAPACITY, u8>);

impl Fences {
    pub(super) const NONE: Self = Self(Vec::new());

    /// Takes in a contact in `cell`. It is joined to the nearest end of a fence that is within `gap`
    /// cells, since the robot could not pass between the two in any case.
    pub(super) fn add(&mut self, cell: Point, gap: i32) {
        if self.0.iter().any(|fence| is_on(fence.map(Cell::to_point), cell)) {
            return;
        }
        let (new, away) = (Cell::from_point(cell), |end: Cell| end.to_point().minus(cell));
        for fence in self.0.iter_mut().filter(|it| away(it[0]).square() < away(it[1]).square()) {
            fence.swap(0, 1);
        }
        // An edge that has run straight for longer than that is taken to go on over twice the gap.
        let goes_on = |[first, last]: [Cell; 2]| {
            !away(first).is_within(3 * gap) && is_on([first.to_point(), cell], last.to_point())
        };
        let is_near = |it: &&mut [Cell; 2]| away(it[1]).is_within(gap << u8::from(goes_on(**it)));
        let nearest = self.0.iter_mut().filter(is_near).min_by_key(|it| away(it[1]).square());
        let fence = match nearest {
            Some([first, last])
                if away(*first).is_within(LONGEST)
                    && is_on([first.to_point(), cell], last.to_point()) =>
            {
                return *last = new;
            }
            Some([_, last]) => [*last, new],
            None => [new, new],
        };
        if self.0.push(fence).is_err() {
            let length =
                |[first, last]: [Cell; 2]| last.to_point().minus(first.to_point()).square();
            self.0.iter_mut().min_by_key(|it| length(**it)).into_iter().for_each(|it| *it = fence);
        }
    }

    /// The cells of every fence. A lone contact has none, so the navigator may still try it again.
    pub(super) fn cells(&self) -> impl Iterator<Item = Point> {
        self.0.iter().flat_map(|[first, last]| line(first.to_point(), last.to_point()))
    }
}

/// Whether `cell` is within a cell of the straight between two others.
fn is_on([first, last]: [Point; 2], cell: Point) -> bool {
    let (way, to_cell) = (last.minus(first), cell.minus(first));
    let length = way.length();
    to_cell.is_within(length + 1)
        && cell.minus(last).is_within(length + 1)
        && way.cross(to_cell).abs() <= length
}
