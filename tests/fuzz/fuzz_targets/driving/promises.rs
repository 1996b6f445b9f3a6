//! What holds of every command, and of the robot that obeys it.

use pivot_planner::{Board, Command, Map, Place, Point, Status};

use crate::input::{COLS, Limits, ROWS, cells};

/// No chassis takes longer to brake, with its lag and a tick, in milliseconds.
const BRAKING: i32 = 3_000 + 500 + 500;

pub struct Judge {
    limits: Limits,
    /// The point that the order must end on, and within how many millimetres.
    pub goal: Option<(Point, u16)>,
    pub is_halted: bool,
    /// Whether a wild call, or the locator, may have told the navigator something false.
    pub has_been_misled: bool,
    /// Whether it began against a wall, or has had an order that leaves the map aside.
    pub may_touch: bool,
    /// The milliseconds for which it has had to brake.
    braked: i32,
    /// The speed of the faster wheel in the last command.
    last_wheels: i32,
}

impl Judge {
    pub fn new(limits: Limits, map: &Map<ROWS, COLS>, start: Place) -> Self {
        let is_in_a_wall = |corner: &Point| touches(map, start.to_outer(*corner), 1);
        let may_touch = touches(map, start.at, limits.inner_radius + 10)
            || limits.corners.iter().flatten().any(is_in_a_wall);
        Self {
            limits,
            goal: None,
            is_halted: false,
            has_been_misled: false,
            may_touch,
            braked: 0,
            last_wheels: 0,
        }
    }

    pub fn command(&mut self, command: Command, place: Option<Place>, was_over: bool) {
        let (Command { left, right, speed, spin, status, .. }, limits) = (command, self.limits);
        let check = |holds: bool, what| assert!(holds, "{what}: {command:?} for {limits:?}");
        let wheels = limits.least_wheel..=limits.most_wheel;
        check([left, right].iter().all(|it| *it == 0 || wheels.contains(&it.abs())), "wheels");
        check(speed.abs() <= limits.speed, "too fast");
        check(spin.abs() <= limits.spin, "too fast a spin");
        check((left + right - 2 * speed).abs() <= 2, "the speed is not the wheels'");
        check(((right - left) * 1_000 / limits.track - spin).abs() <= 1, "nor is the spin");

        let is_at_rest = (left, right) == (0, 0);
        check(!status.is_over() || is_at_rest, "it drives with no order");
        let is_lost = place.is_none() && status != Status::LookingAround;
        check(!self.is_halted || status == Status::Halted || status.is_over(), "it is not halted");
        let (must_brake, wheels) = (is_lost || self.is_halted, left.abs().max(right.abs()));
        self.braked = if must_brake { self.braked + limits.period } else { 0 };
        let before = core::mem::replace(&mut self.last_wheels, wheels);
        check(self.braked <= limits.period || wheels <= before, "it speeds up, and should brake");
        check(self.braked <= BRAKING || is_at_rest, "it does not come to rest");

        if status == Status::Arrived
            && !was_over
            && !self.has_been_misled
            && let (Some((goal, within)), Some(Place { at, .. })) = (self.goal, place)
        {
            let off = f64::from(at.x.abs_diff(goal.x)).hypot(at.y.abs_diff(goal.y).into());
            check(off < f64::from(within) + 1.0, "it has not arrived");
        }
    }

    pub fn motion(&self, map: &Map<ROWS, COLS>, at: Point) {
        let is_excused = self.has_been_misled || self.may_touch;
        let (radius, size) = (self.limits.inner_radius, map.scale().cell_size() as i32);
        // The world's walls are half a cell deep in their cells, and a robot that sees them may use that room.
        let depth =
            if self.limits.has_lidar && size <= self.limits.half_width { size / 2 } else { 0 };
        let collides = touches(map, at, (radius - depth).max(1))
            || map.zones().is_some_and(|zones| touches_a_cell(map, zones, at, radius));
        assert!(is_excused || !collides, "a collision at {at}");
    }
}

/// Whether a circle overlaps a blocked cell or the edge of the board.
fn touches(map: &Map<ROWS, COLS>, at: Point, radius: i32) -> bool {
    let ((x, y, size), reach) = (on_board(map, at), f64::from(radius));
    let mut boards = [Some(map.walls()), map.zones()].into_iter().flatten();
    x.min(y).min(COLS as f64 * size - x).min(ROWS as f64 * size - y) < reach
        || boards.any(|board| touches_a_cell(map, board, at, radius))
}

fn touches_a_cell(
    map: &Map<ROWS, COLS>,
    board: &Board<ROWS, COLS>,
    at: Point,
    radius: i32,
) -> bool {
    let ((x, y, size), radius) = (on_board(map, at), f64::from(radius));
    let apart =
        |at: f64, cell: u16| ((at - (f64::from(cell) + 0.5) * size).abs() - size / 2.0).max(0.0);
    cells()
        .filter(|cell| apart(y, cell.row) < radius && board.is_blocked(*cell))
        .any(|cell| apart(x, cell.col).hypot(apart(y, cell.row)) < radius)
}

/// The millimetres of a point from the board's left and top, and those of a cell.
fn on_board(map: &Map<ROWS, COLS>, at: Point) -> (f64, f64, f64) {
    let (size, corner) = (f64::from(map.scale().cell_size()), map.scale().top_left());
    (f64::from(at.x) - f64::from(corner.x), f64::from(corner.y) - f64::from(at.y), size)
}
