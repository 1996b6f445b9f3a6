//! Any sequence of calls on `Navigator`, `Locator` and `Cover`, for any chassis on any map. Between
//! the wild calls the robot drives in closed loop, so that they find it in every state.
#![no_main]

mod input;
mod promises;
mod saved;

use input::{COLS, Call, Input, Limits, Order, ROWS, Source, Wild, cells};
use pivot_planner::{
    Cell, Chassis, Command, Cover, CoverError, Lidar, Locator, LocatorStatus, Map, Navigator,
    Pattern, Place, Polygon, Ray, Target,
};
use promises::Judge;
use testkit::world::{PACKET, World};

/// The lidar turns once in a tick.
const PACKETS: usize = 4;

/// A search of this board takes the locator far fewer slices.
const ENDLESS: usize = 1_000;

struct Robot<'a> {
    map: Map<'a, ROWS, COLS>,
    chassis: Chassis,
    lidar: Lidar,
    limits: Limits,
    world: World<'a, ROWS, COLS>,
    now: u32,
    navigator: Navigator<ROWS, COLS>,
    locator: Locator,
    cover: Cover<ROWS, COLS>,
    judge: Judge,
}

impl Robot<'_> {
    fn call(&mut self, call: &Call) {
        let Self { map, chassis, lidar, world, navigator, locator, cover, judge, .. } = self;
        let scale = map.scale();
        match call {
            Call::Drive(ticks, source) => (0..=ticks % 64).for_each(|_| self.drive(*source)),
            Call::Halt => {
                navigator.halt();
                judge.is_halted = true;
            }
            Call::Resume => {
                navigator.resume();
                judge.is_halted = false;
            }
            Call::TouchDock => {
                navigator.touch_dock();
                judge.goal = None;
            }
            Call::Feel(point) => navigator.feel(chassis, world.odometry, point.offset()),
            Call::Bump(point) => navigator.bump(chassis, world.odometry, point.offset()),
            Call::Forget => {
                navigator.forget();
                locator.forget();
                assert_eq!(locator.locate(map, world.odometry), None);
            }
            Call::StartAt(place) => {
                let place = place.map_or(world.place, |place| place.on(scale));
                locator.start_at(place, world.odometry);
                assert_eq!(locator.status(), LocatorStatus::Found);
                // After a leap, the next turn of the lidar comes first.
                assert!(locator.locate(map, world.odometry).is_none_or(|given| given == place));
            }
            Call::Think => {
                assert!((0..ENDLESS).any(|_| !locator.think(map)), "the locator thinks for ever");
                assert!((0..ENDLESS).any(|_| !navigator.think(map, chassis)), "it plans for ever");
            }
            Call::SaveAndRestore(damage) => saved::check(cover, map, damage),
            Call::Wild(wild) => {
                judge.has_been_misled = true;
                match wild {
                    Wild::Clock(by) => self.now = self.now.wrapping_add_signed(by.get()),
                    Wild::Odometry(place) => world.odometry = place.anywhere(),
                    Wild::Carry(place) => world.place = place.on(scale),
                    Wild::Place(place) => _ = self.tick(Some(place.on(scale))),
                    Wild::Feel(odometry, point) => {
                        navigator.feel(chassis, odometry.anywhere(), point.offset());
                    }
                    Wild::Rays(odometry, fan) => {
                        let odometry = odometry.map_or(world.odometry, |place| place.anywhere());
                        let rays: Vec<Ray> = fan.rays().collect();
                        locator.see(lidar, odometry, &rays);
                        navigator.see(map, chassis, odometry, &rays);
                    }
                }
            }
        }
    }

    fn order(&mut self, order: &Order) {
        let Self { map, navigator, cover, judge, .. } = self;
        let scale = map.scale();
        let points =
            |spots: &[input::Spot]| spots.iter().map(|it| it.on(scale)).collect::<Vec<_>>();
        judge.goal = None;
        match order {
            Order::GoTo(place, within, must_face) => {
                let (place, within) = (place.on(scale), within.get() as u16);
                let target = Target::at(place.at).within(within);
                navigator.go_to(if *must_face { target.facing(place.angle) } else { target });
                judge.goal = Some((place.at, within.max(10)));
            }
            Order::Dock(place, approach, is_tail_first) => {
                let Place { at, angle } = place.on(scale);
                let dock = Target::dock(at, angle, approach.get() as u16);
                navigator.go_to(if *is_tail_first { dock.tail_first() } else { dock });
                judge.may_touch = true;
            }
            Order::Follow(corners) => assert!(navigator.follow(&points(corners)) <= corners.len()),
            Order::FollowOn(corners) => {
                assert!(navigator.follow_on(&points(corners)) <= corners.len());
            }
            Order::LookAround => {
                navigator.look_around();
                judge.may_touch = true;
            }
            Order::Cancel => navigator.cancel(),
            Order::Cover(quarters, area, controls) => {
                let (width, area) =
                    (u32::from(*quarters % 128) * scale.cell_size() / 4, area.as_ref());
                let area =
                    area.map_or(Vec::new(), |(first, more)| points(&[&first[..], more].concat()));
                let pattern = controls.as_ref().map_or(Pattern::new(width), |it| it.pattern(width));
                match cover.start_with(map, pattern, Polygon::try_new(&area).ok()) {
                    Ok(()) => assert!(cover.share() == 0 && !cells().any(|it| cover.is_swept(it))),
                    Err(CoverError::BadWidth) => assert!(!(8..=120).contains(&(*quarters % 128))),
                    Err(CoverError::BadOverlap | CoverError::BadToolPlace) => {
                        assert!(controls.is_some())
                    }
                    Err(error) => assert_eq!(error, CoverError::BadArea),
                }
            }
            Order::BreakOff => cover.break_off(navigator),
            Order::ResumeCover => cover.resume(),
        }
    }

    /// One turn of a firmware's loop.
    fn drive(&mut self, source: Source) {
        let Self { map, chassis, lidar, world, navigator, locator, judge, .. } = self;
        if chassis.lidar().is_some() && source != Source::TruthWithoutRays {
            for _ in 0..PACKETS {
                let rays = world.packet();
                locator.see(lidar, world.odometry, &rays);
                navigator.see(map, chassis, world.odometry, &rays);
            }
        }
        let place = match source {
            Source::Truth | Source::TruthWithoutRays => Some(world.place),
            Source::Nowhere => None,
            Source::Locator => {
                judge.has_been_misled = true;
                let place = locator.locate(map, world.odometry);
                assert_eq!(place.is_some(), locator.status() == LocatorStatus::Found);
                place
            }
        };
        let command = self.tick(place);
        self.world.drive(command.speed, command.spin, self.limits.period);
        self.judge.motion(&self.map, self.world.place.at);
    }

    fn tick(&mut self, place: Option<Place>) -> Command {
        let Self { map, chassis, world, navigator, cover, judge, .. } = self;
        self.now = self.now.wrapping_add_signed(self.limits.period);
        let swept = (!cover.status().is_over()).then(|| cover.clone());
        cover.tick(navigator, map, chassis, self.now, place);
        if let Some(before) = swept {
            judge.goal = None;
            assert!(cells().all(|cell| cover.is_swept(cell) || !before.is_swept(cell)));
        }
        let was_over = navigator.status().is_over();
        let command = navigator.tick(map, chassis, self.now, world.odometry, place);
        assert_eq!(command.status, navigator.status());
        assert!(!was_over || command.status.is_over(), "an order has come back");
        judge.command(command, place, was_over);
        command
    }

    fn check_walls(&self) {
        let is_saved = |&cell: &Cell| input::is_blocked(&self.map, cell);
        assert!(cells().filter(is_saved).all(|cell| self.navigator.is_blocked(&self.map, cell)));
    }
}

libfuzzer_sys::fuzz_target!(|input: Input| {
    let Input(setup, jobs) = input;
    let Some((chassis, limits)) = setup.chassis() else { return };
    let (scale, walls, zones) = setup.floor();
    let map = Map::new(&walls, scale);
    let map = zones.as_ref().map_or(map, |zones| map.keep_out(zones));
    let (start, lidar) = (setup.start(scale), chassis.lidar().unwrap_or(Lidar::clockwise(0, 0)));
    let mut robot = Robot {
        map,
        chassis,
        lidar,
        limits,
        world: World::new(map, lidar, (PACKETS * PACKET) as u16, start),
        now: setup.now,
        navigator: Navigator::new(),
        locator: Locator::new(),
        cover: Cover::new(),
        judge: Judge::new(limits, &map, start),
    };
    for (order, ticks, calls) in &jobs {
        robot.order(order);
        robot.call(&Call::Drive(*ticks, Source::Truth));
        for (call, ticks) in calls {
            robot.call(call);
            robot.call(&Call::Drive(ticks % 16, Source::Truth));
            robot.check_walls();
        }
    }
});
