//! The rules of motion, written the naive way: a robot is two cells that move about. Nothing here
//! uses the crate under test.

/// Row and column.
pub type Point = (i32, i32);

/// The cost of each move, or 0 if the robot lacks it. The order is forward, backward, left,
/// right, then clockwise and counter-clockwise about the rear, and the same about the front.
pub type Costs = [u32; 8];

/// The cost of a robot that no moves lead to.
pub const UNREACHED: u32 = u32::MAX;

const DIRECTIONS: [Point; 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

/// A floor at one byte a cell, 0 for free, in any storage with room for it.
#[derive(Clone)]
pub struct Grid<S> {
    pub rows: i32,
    pub cols: i32,
    pub cells: S,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Robot {
    pub rear: Point,
    pub front: Point,
}

fn add(a: Point, b: Point) -> Point {
    (a.0 + b.0, a.1 + b.1)
}

impl<S: AsRef<[u8]>> Grid<S> {
    pub fn contains(&self, (row, col): Point) -> bool {
        (0..self.rows).contains(&row) && (0..self.cols).contains(&col)
    }

    pub fn is_free(&self, point: Point) -> bool {
        self.contains(point) && self.cells.as_ref()[self.index(point)] == 0
    }

    pub fn fits(&self, robot: Robot) -> bool {
        self.is_free(robot.rear) && self.is_free(robot.front)
    }

    pub fn index(&self, (row, col): Point) -> usize {
        (row * self.cols + col) as usize
    }

    /// The robot after move number `action`, unless it touches something.
    pub fn apply(&self, robot: Robot, action: usize) -> Option<Robot> {
        let Robot { rear, front } = robot;
        let ahead = (front.0 - rear.0, front.1 - rear.1);
        let (back, right, left) = ((-ahead.0, -ahead.1), (ahead.1, -ahead.0), (-ahead.1, ahead.0));
        let slid = |by| Robot { rear: add(rear, by), front: add(front, by) };
        // A pivot needs the two cells beside the robot on the side that it swings to.
        let (needed, after) = match action {
            0 => (slid(ahead), slid(ahead)),
            1 => (slid(back), slid(back)),
            2 => (slid(left), slid(left)),
            3 => (slid(right), slid(right)),
            4 => (slid(right), Robot { rear, front: add(rear, right) }),
            5 => (slid(left), Robot { rear, front: add(rear, left) }),
            6 => (slid(left), Robot { rear: add(front, left), front }),
            _ => (slid(right), Robot { rear: add(front, right), front }),
        };
        (self.fits(robot) && self.fits(needed)).then_some(after)
    }

    /// The number of robots with their rear on the floor.
    pub fn robot_count(&self) -> usize {
        (4 * self.rows * self.cols) as usize
    }

    pub fn robot(&self, number: usize) -> Robot {
        let rear = (number as i32 / 4 / self.cols, number as i32 / 4 % self.cols);
        Robot { rear, front: add(rear, DIRECTIONS[number % 4]) }
    }

    pub fn number(&self, robot: Robot) -> usize {
        let heading = DIRECTIONS.iter().position(|&step| add(robot.rear, step) == robot.front);
        4 * self.index(robot.rear) + heading.expect("the two cells are neighbours")
    }

    /// Fills `best`, by robot number, with the least cost from any of `sources`. It keeps
    /// improving costs, first come first served, until none improves. Both slices have
    /// [`robot_count`](Self::robot_count) entries.
    pub fn least_costs(
        &self,
        costs: &Costs,
        sources: impl IntoIterator<Item = Robot>,
        best: &mut [u32],
        next_in_line: &mut [u32],
    ) {
        let mut line = Line::new(next_in_line);
        best.fill(UNREACHED);
        for source in sources.into_iter().filter(|&source| self.fits(source)) {
            best[self.number(source)] = 0;
            line.join(self.number(source));
        }
        while let Some(number) = line.serve() {
            let robot = self.robot(number);
            for (action, &cost) in costs.iter().enumerate().filter(|&(_, &cost)| cost > 0) {
                if let Some(after) = self.apply(robot, action).map(|after| self.number(after))
                    && best[number] + cost < best[after]
                {
                    best[after] = best[number] + cost;
                    line.join(after);
                }
            }
        }
    }

    /// The least of `best` over the robots that `is_goal` accepts.
    pub fn cheapest(&self, best: &[u32], is_goal: impl Fn(Robot) -> bool) -> Option<u32> {
        let reached = best.iter().enumerate().filter(|&(_, &cost)| cost != UNREACHED);
        reached.filter(|&(number, _)| is_goal(self.robot(number))).map(|(_, &cost)| cost).min()
    }
}

/// A queue of numbers, each at most once, as a linked list.
pub(crate) struct Line<'a> {
    next: &'a mut [u32],
    ends: Option<(usize, usize)>,
}

impl<'a> Line<'a> {
    const ABSENT: u32 = u32::MAX;

    pub(crate) fn new(next: &'a mut [u32]) -> Self {
        next.fill(Self::ABSENT);
        Self { next, ends: None }
    }

    pub(crate) fn join(&mut self, number: usize) {
        if self.next[number] == Self::ABSENT {
            let (first, last) = self.ends.unwrap_or((number, number));
            (self.next[last], self.next[number]) = (number as u32, number as u32);
            self.ends = Some((first, number));
        }
    }

    pub(crate) fn serve(&mut self) -> Option<usize> {
        let (first, last) = self.ends?;
        self.ends = (first != last).then_some((self.next[first] as usize, last));
        self.next[first] = Self::ABSENT;
        Some(first)
    }
}
