//! What a tool has truly passed over, which may differ from what the robot believes.

use pivot_planner::{Cell, Cover, Coverage, Map, Place, Point, Scale};

use super::obstacle;
use super::report::distance;
use crate::floor::{Floor, MAX_SIDE};
use crate::pattern::Flags;
use crate::polygon::Corners;
use crate::simulator::Obstacle;
use crate::units;

pub struct Sweep {
    /// The cover's own figures: a share from 0 to 1, and square metres.
    pub share: f64,
    pub left: f64,
    pub out_of_reach: f64,
    /// For each cell, whether the tool passed over its centre, and whether it was to and did not.
    /// Neither holds for a cell that is blocked, outside the area or under an obstacle.
    pub swept: Vec<bool>,
    pub missed: Vec<bool>,
    scale: Scale,
    /// The tool's radius, and its centre in the robot's frame.
    radius: f64,
    tool: Point,
}

impl Sweep {
    /// Nothing is swept yet. It is `None` if the `flags` order no sweep.
    pub fn new(floor: &Floor, scale: Scale, flags: &Flags, obstacles: &[Obstacle]) -> Option<Self> {
        let (radius, (x, y)) = (f64::from(flags.cover?) / 2.0, flags.tool_at.unwrap_or_default());
        let (tool, area) =
            (Point::new(x.into(), y.into()), flags.area.as_ref().map(Corners::polygon));
        let is_due = |cell| {
            let centre = scale.centre(cell);
            floor.is_free(cell)
                && area.is_none_or(|area| area.contains(centre))
                && !obstacles.iter().any(|it| obstacle::is_near(it, centre, 0.0))
        };
        let missed: Vec<_> = floor.cells().map(is_due).collect();
        let swept = vec![false; missed.len()];
        Some(Self { share: 0.0, left: 0.0, out_of_reach: 0.0, swept, missed, scale, radius, tool })
    }

    /// Sweeps under the tool of a robot at `place`. It reaches through no wall.
    pub fn pass(&mut self, floor: &Floor, place: Place) {
        let (at, radius) = (place.to_outer(self.tool), self.radius);
        let cells = radius / f64::from(self.scale.cell_size());
        // A cast to `u16` stops at 0.
        let around = |middle: f64| (middle - cells) as u16..=(middle + cells) as u16;
        let [rows, cols] = units::at(self.scale, at).map(around);
        for cell in rows.flat_map(|row| cols.clone().map(move |col| Cell::new(row, col))) {
            let centre = self.scale.centre(cell);
            if floor.contains(cell) && distance(centre, at) <= radius {
                let index = floor.index(cell);
                if self.missed[index] && self.is_in_view(floor, at, centre) {
                    (self.swept[index], self.missed[index]) = (true, false);
                }
            }
        }
    }

    fn is_in_view(&self, floor: &Floor, from: Point, to: Point) -> bool {
        let steps = 1 + (2.0 * distance(from, to)) as i32 / self.scale.cell_size() as i32;
        let between = |a: i32, b: i32, step: i32| a + (b - a) * step / steps;
        (0..steps).all(|step| {
            let point = Point::new(between(from.x, to.x, step), between(from.y, to.y, step));
            self.scale.cell_at(point).is_ok_and(|cell| floor.is_free(cell))
        })
    }

    /// Takes the figures of the `cover` at the end.
    pub fn take_report(&mut self, cover: &Cover<MAX_SIDE>, map: &Map<'_, MAX_SIDE>) {
        let Coverage { left, out_of_reach, .. } = cover.coverage(map);
        self.share = f64::from(cover.share()) / 1000.0;
        (self.left, self.out_of_reach) = (f64::from(left) / 100.0, f64::from(out_of_reach) / 100.0);
    }

    /// Those that were swept and those that were missed, to a hundredth.
    pub fn square_metres(&self) -> [f64; 2] {
        let cell = f64::from(self.scale.cell_size()).powi(2);
        let count = |cells: &[bool]| cells.iter().filter(|&&is_set| is_set).count() as f64;
        [&self.swept, &self.missed].map(|cells| (count(cells) * cell / 1e4).round() / 100.0)
    }

    pub fn summary(&self) -> String {
        let ([swept, missed], percent) = (self.square_metres(), 100.0 * self.share);
        let Self { left, out_of_reach, .. } = self;
        format!(
            "swept {percent:.1}% of what it can reach, with {left} m² left and {out_of_reach} m² out of \
             reach; in all, {swept} m² swept and {missed} m² missed"
        )
    }
}
