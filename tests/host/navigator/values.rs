//! What a navigator costs in RAM and in flash.

use pivot_planner::{Angle, Locator, Navigator, Point, Target};

use super::rig::{GOAL, Trip, room};
use crate::sim::Obstacle;

#[test]
fn it_fits_its_chips() {
    let sizes = [size_of::<Navigator<112, 187>>(), size_of::<Navigator<472, 567>>()];
    println!("{sizes:?}");
    assert!(sizes[0] + size_of::<Locator>() <= 14_000 && sizes[1] <= 115_000, "{sizes:?}");
}

/// Padding cannot be read, so this asks the linker, which puts only zeros in `.bss`.
#[test]
#[cfg(target_os = "linux")]
fn a_new_one_is_all_zero_in_a_static() {
    use std::hint::black_box;
    use std::sync::Mutex;

    unsafe extern "C" {
        static __bss_start: u8;
        static _end: u8;
    }
    static NEW: Mutex<Navigator<112, 187>> = Mutex::new(Navigator::new());
    static CONTROL: Mutex<(Navigator<112, 187>, u8)> = Mutex::new((Navigator::new(), 1));

    let bss = &raw const __bss_start..&raw const _end;
    assert!(bss.contains(&black_box(&raw const NEW).cast()));
    assert!(!bss.contains(&black_box(&raw const CONTROL).cast()));
}

#[test]
fn a_trip_allocates_nothing() {
    let mut trip = Trip::round(room(&[], &[[2_000, 0, 2_500, 1_000]]));
    trip.obstacles.push(Obstacle::disc(Point::new(2_000, 2_000), 50).low());
    trip.obstacles.push(Obstacle::disc(Point::new(3_500, 2_000), 200));
    trip.track.reserve(2_000);
    let allocations = allocation_counter::measure(|| {
        trip.navigator.go_to(Target::dock(GOAL, Angle::ZERO, 400));
        trip.arrive(60, GOAL, 20);
    });
    assert_eq!(allocations.count_total, 0);
}
