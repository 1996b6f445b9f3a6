//! The least firmware that drives with `Navigator`. `measure` links it with and without
//! `FOOTPRINT_EMPTY`, and the difference is the navigator's flash. It is not meant to be run.
#![no_std]
#![no_main]

use core::hint::black_box;

use panic_halt as _;
use pivot_planner::{Board, Chassis, Map, Navigator, Place, Point, Scale, Target};

static mut BOARD: Board<112, 187> = Board::full();
static mut NAVIGATOR: Navigator<112, 187> = Navigator::new();

#[chip::entry]
fn main() -> ! {
    let (board, navigator) = black_box((&raw const BOARD, &raw mut NAVIGATOR));
    // SAFETY: nothing else uses them.
    let (board, navigator) = unsafe { (&*board, &mut *navigator) };
    if option_env!("FOOTPRINT_EMPTY").is_none() {
        let map = black_box(Map::new(board, const { Scale::new(100, Point::new(0, 0)) }));
        let chassis = black_box(const { Chassis::round(170, 230, None).build() });
        let place = black_box(Place::ORIGIN);
        navigator.go_to(black_box(Target::at(place.at)));
        navigator.see(&map, &chassis, place, black_box(&[]));
        navigator.feel(&chassis, place, place.at);
        _ = black_box(navigator.tick(&map, &chassis, black_box(0), place, black_box(None)));
        black_box(navigator.think(&map, &chassis));
    }
    loop {
        core::hint::spin_loop();
    }
}
