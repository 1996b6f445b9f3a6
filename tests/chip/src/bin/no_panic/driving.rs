//! The calls of a robot that drives.

use core::hint::black_box;

use pivot_planner::{
    Angle, Board, Chassis, Cols, Cover, EdgeSide, Lidar, Locator, Map, Navigator, Odometer,
    Pattern, Place, Ray, Target, Width,
};

use crate::opaque::*;

fn angle() -> Angle {
    black_box(Angle::ZERO)
}

fn place() -> Place {
    black_box(Place::ORIGIN)
}

fn lidar() -> Lidar {
    black_box(Lidar::clockwise(0, 0))
}

fn chassis() -> Chassis {
    black_box(const { Chassis::round(170, 230, None).build() })
}

pub fn values() {
    let (signed, number) = (|| black_box(0), || black_box(0));
    keep((Angle::from_fraction(signed(), black_box(0)), Angle::from_milliradians(signed())));
    keep((Angle::from_degrees(signed()), angle().degrees(), angle() + angle() - -angle()));
    keep((place().to_outer(point()), place().to_inner(point()), place().carried(place(), place())));
    keep(lidar().facing(angle()).range(black_box(0)).hit(black_box(Ray::default())));
    let round = Chassis::round(number(), number(), black_box(None));
    let any = Chassis::with_outline(black_box(&[]), number(), Some(lidar()));
    let any = any.padding(number()).speed(number(), number()).spin(number(), number());
    let any = any.wheel_speeds(number(), number()).longest_tick(number()).lag(number());
    keep((round.try_build(), any.reverse(number()).patience(number()).try_build().map_err(show)));
    if let Ok(odometer) = Odometer::try_new(&chassis(), number()) {
        keep(black_box(odometer).update(black_box(0), black_box(0)));
    }
    debug(angle());
}

pub fn robot<const N: usize, const M: usize>()
where
    Cols<M>: Width,
{
    let (board, mut navigator) = (Board::<N, M>::empty(), Navigator::<N, M>::new());
    let (map, navigator) = (black_box(Map::new(&board, scale())), black_box(&mut navigator));
    let target = Target::dock(point(), angle(), black_box(0)).within(black_box(0)).tail_first();
    navigator.go_to(black_box(target));
    keep(black_box(&mut *navigator).follow(black_box(&[])));
    keep(black_box(&mut *navigator).follow_on(black_box(&[])));
    black_box(&mut *navigator).look_around();
    black_box(&mut *navigator).touch_dock();
    black_box(&mut *navigator).cancel();
    black_box(&mut *navigator).forget();
    black_box(&mut *navigator).see(&map, &chassis(), place(), black_box(&[]));
    black_box(&mut *navigator).feel(&chassis(), place(), point());
    black_box(&mut *navigator).bump(&chassis(), place(), point());
    keep(black_box(&mut *navigator).tick(&map, &chassis(), black_box(0), place(), black_box(None)));
    keep(black_box(&mut *navigator).think(&map, &chassis()));
    keep((navigator.route(), navigator.blockage(), navigator.is_blocked(&map, cell())));
    show(navigator.status());
    debug(map);
    debug(&navigator);

    let mut cover = Cover::<N, M>::new();
    keep(black_box(&mut cover).start(&map, black_box(0), black_box(Some(polygon()))).map_err(show));
    show(black_box(&mut cover).tick(navigator, &map, &chassis(), black_box(0), black_box(None)));
    let pattern = Pattern::new(black_box(0)).lanes_at(black_box(Angle::ZERO)).overlap(black_box(0));
    let pattern = pattern.edge_laps(black_box(0)).edges_on(black_box(EdgeSide::Left));
    let pattern = pattern.tool_at(black_box(0), black_box(0)).off_in_transit();
    keep(black_box(&mut cover).start_with(&map, black_box(pattern), black_box(None)));
    keep((black_box(&cover).has_floor_left(), black_box(&cover).runs_tool(navigator)));
    show(black_box(&cover).coverage(&map));
    black_box(&cover).missed().for_each(keep);
    black_box(&mut cover).break_off(navigator);
    black_box(&mut cover).resume();
    keep((black_box(&cover).share(), cover.is_swept(cell())));
    black_box(&cover).save(&map).for_each(keep);
    keep(black_box(cover.restore(&map, black_box(&[]))).advance());
    keep(black_box(cover.restore(&map, black_box(&[]))).finish());
    debug(cover.restore(&map, &[]));
    debug(cover);

    let mut locator = Locator::new();
    black_box(&mut locator).start_at(place(), place());
    black_box(&mut locator).see(&lidar(), place(), black_box(&[]));
    keep((black_box(&mut locator).locate(&map, place()), black_box(&mut locator).think(&map)));
    keep((black_box(&locator).status(), locator.fit(), locator.doubt()));
}
