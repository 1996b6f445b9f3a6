//! What the fuzzer's bytes mean. Most stand for something sane, so that most robots get going.

use arbitrary::{Arbitrary, Unstructured};
use pivot_planner::{
    Angle, Board, Cell, Chassis, EdgeSide, Lidar, Map, Pattern, Place, Point, Ray, Scale,
};

/// Two words wide.
pub const ROWS: usize = 24;
pub const COLS: usize = 37;

type Floor = Board<ROWS, COLS>;

pub fn cells() -> impl Iterator<Item = Cell> {
    (0..ROWS as u16).flat_map(|row| (0..COLS as u16).map(move |col| Cell::new(row, col)))
}

pub fn is_blocked(map: &Map<ROWS, COLS>, cell: Cell) -> bool {
    map.walls().is_blocked(cell) || map.zones().is_some_and(|zones| zones.is_blocked(cell))
}

/// An order and two calls, each with the ticks to drive after it.
type Job = (Order, u8, [(Call, u8); 2]);

#[derive(Debug)]
pub struct Input(pub Setup, pub [Job; 3]);

/// The fuzzer's bytes flip the bits of fixed noise. By themselves they are mostly short, and runs
/// of one value, which make robots that never move.
impl<'a> Arbitrary<'a> for Input {
    fn arbitrary(data: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        let mut bytes = [0; 600];
        fastrand::Rng::with_seed(1).fill(&mut bytes);
        bytes.iter_mut().zip(data.bytes(data.len())?).for_each(|(byte, flips)| *byte ^= flips);
        let mut data = Unstructured::new(&bytes);
        Ok(Self(data.arbitrary()?, data.arbitrary()?))
    }
}

#[derive(Arbitrary, Debug)]
pub enum Call {
    Drive(u8, Source),
    Halt,
    Resume,
    TouchDock,
    Feel(Spot),
    Bump(Spot),
    Forget,
    StartAt(Option<Pose>),
    Think,
    SaveAndRestore(crate::saved::Damage),
    Wild(Wild),
}

#[derive(Arbitrary, Debug)]
pub enum Order {
    GoTo(Pose, Number, bool),
    Dock(Pose, Number, bool),
    Follow(Vec<Spot>),
    FollowOn(Vec<Spot>),
    LookAround,
    Cancel,
    /// The tool's width in quarters of a cell, the area, and the rest of a pattern.
    Cover(u8, Option<([Spot; 3], Vec<Spot>)>, Option<Controls>),
    BreakOff,
    ResumeCover,
}

/// Lengths are in 256ths of the tool's width.
#[derive(Arbitrary, Debug)]
pub struct Controls {
    angle: Option<i16>,
    overlap: u8,
    laps: u8,
    side: Option<bool>,
    tool: (i16, i8),
    is_off_in_transit: bool,
}

impl Controls {
    pub fn pattern(&self, width: u32) -> Pattern {
        let part = |part: i32| (width as i32).saturating_mul(part) / 256;
        let side = |is_left| if is_left { EdgeSide::Left } else { EdgeSide::Right };
        let pattern = Pattern::new(width)
            .overlap(part(self.overlap.into()) as u16)
            .edge_laps(self.laps)
            .edges_on(self.side.map_or(EdgeSide::Either, side))
            .tool_at(part((self.tool.0 / 64).into()) as i16, part(self.tool.1.into()) as i16);
        let pattern =
            self.angle.map_or(pattern, |steps| pattern.lanes_at(Angle::from_steps(steps.into())));
        if self.is_off_in_transit { pattern.off_in_transit() } else { pattern }
    }
}

/// Where a tick gets its place.
#[derive(Arbitrary, Clone, Copy, Debug, PartialEq)]
pub enum Source {
    Truth,
    Locator,
    Nowhere,
    TruthWithoutRays,
}

/// What sound firmware and sensors never do.
#[derive(Arbitrary, Debug)]
pub enum Wild {
    Clock(Number),
    Odometry(Pose),
    Carry(Pose),
    Place(Pose),
    Feel(Pose, Spot),
    Rays(Option<Pose>, Fan),
}

/// A shift makes the small numbers as likely as the large.
#[derive(Arbitrary, Clone, Copy, Debug)]
pub struct Number(i32, u8);

impl Number {
    pub fn get(self) -> i32 {
        self.0 >> (self.1 % 32)
    }
}

/// Seven in eight are near.
#[derive(Clone, Copy, Debug)]
pub enum Spot {
    /// In 256ths of the board's sides, from its middle.
    Near(i8, i8),
    Anywhere(Number, Number),
}

impl<'a> Arbitrary<'a> for Spot {
    fn arbitrary(data: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        Ok(match data.ratio(7, 8)? {
            true => Self::Near(data.arbitrary()?, data.arbitrary()?),
            false => Self::Anywhere(data.arbitrary()?, data.arbitrary()?),
        })
    }
}

impl Spot {
    pub fn on(self, scale: Scale) -> Point {
        let (Self::Near(x, y), Point { x: left, y: top }) = (self, scale.top_left()) else {
            return self.offset();
        };
        let part =
            |by: i8, cells| (i32::from(by) + 128) * cells as i32 * scale.cell_size() as i32 / 256;
        Point::new(left + part(x, COLS), top - 1 - part(y, ROWS))
    }

    /// The point in a frame that has no board.
    pub fn offset(self) -> Point {
        match self {
            Self::Near(x, y) => Point::new(4 * i32::from(x), 4 * i32::from(y)),
            Self::Anywhere(x, y) => Point::new(x.get(), y.get()),
        }
    }
}

#[derive(Arbitrary, Clone, Copy, Debug)]
pub struct Pose(Spot, u16);

impl Pose {
    pub fn on(self, scale: Scale) -> Place {
        Place::new(self.0.on(scale), Angle::from_steps(self.1.into()))
    }

    pub fn anywhere(self) -> Place {
        Place::new(self.0.offset(), Angle::from_steps(self.1.into()))
    }
}

/// Rays at even steps of bearing, whose ranges repeat.
#[derive(Arbitrary, Debug)]
pub struct Fan {
    count: u8,
    first: u16,
    step: Number,
    ranges: [Number; 3],
}

impl Fan {
    pub fn rays(&self) -> impl Iterator<Item = Ray> {
        (0..2 * i32::from(self.count)).zip(self.ranges.iter().cycle()).map(|(number, range)| {
            let bearing = number.wrapping_mul(self.step.get()).wrapping_add(self.first.into());
            Ray::new(Angle::from_steps(bearing), range.get() as u16)
        })
    }
}

/// A figure of the robot or of the map: the usual one, or either end of its range, or between them.
#[derive(Arbitrary, Clone, Copy, Debug)]
struct Figure(u8);

impl Figure {
    fn get(self, least: u32, usual: u32, most: u32) -> u32 {
        let between = |from: u32, to: u32, part: u8| {
            from + (u64::from(to - from) * u64::from(part).pow(2) / (31 * 31)) as u32
        };
        match self.0 {
            0..192 => usual,
            192..224 => between(least, usual, self.0 - 192),
            224.. => between(usual, most, self.0 - 224),
        }
    }
}

#[derive(Arbitrary, Debug)]
pub struct Setup {
    figures: [Figure; 20],
    is_boxy: bool,
    is_blind: bool,
    has_zones: bool,
    /// In cells: the first row and column of a block, and its size.
    blocks: [[u8; 3]; 5],
    corner: [i16; 2],
    start: [i8; 3],
    pub now: u32,
}

/// What a command is held to.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub speed: i32,
    pub spin: i32,
    pub track: i32,
    pub least_wheel: i32,
    pub most_wheel: i32,
    /// The largest circle about the axle that is inside the outline.
    pub inner_radius: i32,
    pub half_width: i32,
    /// Those of a robot that is not round.
    pub corners: Option<[Point; 4]>,
    pub has_lidar: bool,
    /// The milliseconds between ticks.
    pub period: i32,
}

impl Setup {
    pub fn chassis(&self) -> Option<(Chassis, Limits)> {
        let mut figures = self.figures.iter();
        let mut figure = |least, usual, most| figures.next().unwrap().get(least, usual, most);
        let [ahead, behind, left, right] =
            [150, 200, 140, 140].map(|it| figure(0, it, 1_060) as i32);
        let (outline, radius) =
            ([Point::new(ahead, left), Point::new(-behind, -right)], 20 + ahead);
        let lidar = Lidar::clockwise(ahead as i16 / 3, -right.min(ahead) as i16 / 3)
            .facing(Angle::from_steps(i32::from(self.start[2]) << 9))
            .range(figure(90, 8_000, 65_535) as u16);
        let lidar = Some(lidar).filter(|_| !self.is_blind);
        let width = if self.is_boxy { left + right } else { 2 * radius };
        let track = figure(20, 230, 3_000).min(width as u32);
        let (builder, inner_radius) = match self.is_boxy {
            true => (
                Chassis::with_outline(&outline, track, lidar),
                ahead.min(behind).min(left).min(right),
            ),
            false => (Chassis::round(radius as u32, track, lidar), radius),
        };
        let (speed, spin) = (figure(20, 500, 3_000), figure(100, 2_000, 10_000));
        let (most, longest_tick) = (figure(20, 600, 10_000), figure(1, 100, 500));
        let least = figure(0, 0, 1_500).min(most.min(speed) / 2).min(spin * track / 2_000);
        let chassis = builder
            .padding(figure(10, 30, 500))
            .speed(speed, figure(50, 800, 20_000).max(speed.div_ceil(3)))
            .spin(spin, figure(100, 4_000, 50_000).max(spin.div_ceil(3)))
            .wheel_speeds(least, most)
            .longest_tick(longest_tick)
            .lag(figure(0, 100, 500))
            .reverse(figure(0, 3_000, u32::MAX))
            .patience(figure(0, 5_000, u32::MAX));
        let half_width = if self.is_boxy { left.max(right) } else { radius };
        let period = figure(1, longest_tick, longest_tick);
        let [speed, spin, track, least_wheel, most_wheel, period] =
            [speed, spin, track, least, most, period].map(|figure| figure as i32);
        let limits = Limits {
            speed,
            spin,
            track,
            least_wheel,
            most_wheel,
            inner_radius,
            period,
            half_width,
            corners: self.is_boxy.then(|| {
                [(ahead, left), (ahead, -right), (-behind, left), (-behind, -right)]
                    .map(|(x, y)| Point::new(x, y))
            }),
            has_lidar: !self.is_blind,
        };
        Some((chassis.try_build().ok()?, limits))
    }

    /// The scale, the walls and the zones. The last block is a zone, if there are any.
    pub fn floor(&self) -> (Scale, Floor, Option<Floor>) {
        let [x, y] = self.corner.map(|at| i32::from(at) * 30_517);
        let scale = Scale::new(self.figures[19].get(1, 100, 10_000), Point::new(x, y));
        let draw = |blocks: &[[u8; 3]]| {
            Floor::from_fn(|cell| {
                blocks.iter().map(|block| block.map(u16::from)).any(|[row, col, size]| {
                    cell.row.wrapping_sub(row % ROWS as u16) < size % 16
                        && cell.col.wrapping_sub(col % COLS as u16) <= size / 16 % 8
                })
            })
        };
        let (walls, zones) = self.blocks.split_at(4);
        (scale, draw(walls), self.has_zones.then(|| draw(zones)))
    }

    pub fn start(&self, scale: Scale) -> Place {
        let [x, y, angle] = self.start;
        Pose(Spot::Near(x, y), (angle as u16).wrapping_mul(257)).on(scale)
    }
}
