//! No calls make the autopilot panic or overflow, and a recording of any calls gives the same answers. No
//! damage to a recording makes its reader panic.
#![no_main]

use std::sync::Mutex;

use arbitrary::Arbitrary;
use pivot_planner::{
    Angle, Autopilot, Board, Cell, Chassis, Lidar, Map, Place, Point, Polygon, Recording, Scale,
    Target,
};
use testkit::world::World;

type Small = Autopilot<50, 70, 16>;

const LIDAR: Lidar = Lidar::clockwise(60, 0);
const CHASSIS: Chassis = Chassis::round(170, 230, Some(LIDAR)).longest_tick(200).build();
const SCALE: Scale = Scale::new(100, Point::new(-3_500, 2_500));

static CARD: Mutex<Vec<u8>> = Mutex::new(Vec::new());

#[derive(Arbitrary, Debug)]
struct Input {
    /// The top, left, height and width of some furniture.
    boxes: [[u8; 4]; 4],
    /// Where a byte of the recording is overwritten, and with what.
    damage: (u16, u8),
    calls: Vec<Call>,
}

/// Its numbers are shifted down by the last, so that most are on the map.
#[derive(Arbitrary, Debug, Clone, Copy)]
struct Spot(i32, i32, u8);

impl Spot {
    fn point(self) -> Point {
        let shift = if self.2 < 32 { self.2 } else { 20 };
        Point::new(self.0 >> shift, self.1 >> shift)
    }
}

#[derive(Arbitrary, Debug)]
enum Call {
    Drive(u8),
    Jump(Spot),
    SetMap,
    ForgetMap,
    Explore(u8),
    FinishMap,
    KeepOut([Spot; 3]),
    GoTo(Spot),
    Follow([Spot; 2]),
    Sweep(u16),
    ResumeSweep,
    TeachHome,
    GoHome,
    Feel(Spot),
    Bump(Spot),
    StartAt(Spot),
    Lift,
    Halt,
    Resume,
    Cancel,
}

libfuzzer_sys::fuzz_target!(|input: Input| {
    let is_in = |at: u16, from: u8, length: u8| {
        at.wrapping_sub(u16::from(from % 70)) < u16::from(length % 20)
    };
    let floor = Board::<50, 70>::from_fn(|Cell { row, col }| {
        input
            .boxes
            .iter()
            .any(|&[top, left, rows, cols]| is_in(row, top, rows) && is_in(col, left, cols))
    });
    let map = Map::new(&floor, SCALE);
    let (mut world, mut pilot, mut ticks) =
        (World::new(map, LIDAR, 120, Place::ORIGIN), Small::new(), 0);
    pilot.record(Some(|bytes| CARD.lock().unwrap().extend(bytes)));
    for call in input.calls.iter().take(16) {
        let mut count = 1;
        match *call {
            Call::Drive(more) => count += more % 64,
            Call::Jump(spot) => world.odometry.at = spot.point(),
            Call::SetMap => pilot.set_map(&map),
            Call::ForgetMap => pilot.forget_map(),
            Call::Explore(cell) => _ = pilot.explore(cell.into()),
            Call::FinishMap => pilot.finish_map(),
            Call::KeepOut(spots) => {
                _ = Polygon::try_new(&spots.map(Spot::point)).map(|it| pilot.keep_out(it))
            }
            Call::GoTo(spot) => _ = pilot.go_to(Target::at(spot.point())),
            Call::Follow(spots) => _ = pilot.follow(&spots.map(Spot::point)),
            Call::Sweep(width) => _ = pilot.sweep(u32::from(width % 1_024)),
            Call::ResumeSweep => _ = pilot.resume_sweep(),
            Call::TeachHome => _ = pilot.teach_home(world.odometry),
            Call::GoHome => _ = pilot.go_home(),
            Call::Feel(spot) => pilot.feel(&CHASSIS, world.odometry, spot.point()),
            Call::Bump(spot) => pilot.bump(&CHASSIS, world.odometry, spot.point()),
            Call::StartAt(spot) => {
                pilot.start_at(Place::new(spot.point(), Angle::ZERO), world.odometry)
            }
            Call::Lift => pilot.lift(),
            Call::Halt => pilot.halt(),
            Call::Resume => pilot.resume(),
            Call::Cancel => pilot.cancel(),
        }
        for _ in 0..count {
            (0..10).for_each(|_| pilot.see(&CHASSIS, world.odometry, &world.packet()));
            (0..8).all(|_| pilot.think(&CHASSIS));
            ticks += 1;
            let command = pilot.tick(&CHASSIS, 100 * ticks, world.odometry);
            assert_eq!(command.status, pilot.status());
            world.drive(command.speed, command.spin, 100);
        }
    }
    let mut bytes = std::mem::take(&mut *CARD.lock().unwrap());
    if ticks > 0 {
        assert_eq!(Small::new().replay(Recording::new(&bytes)), Ok(ticks));
        let at = usize::from(input.damage.0) % bytes.len();
        bytes[at] = input.damage.1;
        _ = Recording::new(&bytes).read(|_| {});
    }
});
