//! The calls of an autopilot, and of a reader of its recordings.

use core::hint::black_box;

use pivot_planner::{
    Autopilot, Board, Capacity, Chassis, Cols, Keyframes, Map, Odometer, Pattern, Place, Recording,
    Target, Width,
};

use crate::opaque::*;

pub fn calls<const N: usize, const M: usize, const K: usize>()
where
    Cols<M>: Width,
    Keyframes<K>: Capacity,
{
    let (mut pilot, place) = (Autopilot::<N, M, K>::new(), || black_box(Place::ORIGIN));
    let (chassis, bytes) =
        (&black_box(const { Chassis::round(170, 230, None).build() }), black_box::<&[u8]>(&[]));
    macro_rules! call {
        ($($name:ident($($argument:expr),*);)*) => {$(keep(&black_box(&mut pilot).$name($($argument),*));)*};
    }
    call! {
        record(black_box(None));
        load(bytes);
        set_map(&black_box(Map::new(&Board::full(), scale())));
        forget_map();
        keep_out(polygon());
        clear_zones();
        explore(black_box(0));
        finish_map();
        see(chassis, place(), black_box(&[]));
        tick(chassis, black_box(0), place());
        tick_at(chassis, black_box(0), place(), black_box(None));
        think(chassis);
        bump(chassis, place(), point());
        feel(chassis, place(), point());
        set_cliff_room(black_box(0));
        touch_dock();
        start_at(place(), place());
        lift();
        go_to(black_box(Target::at(point())));
        follow(black_box(&[]));
        follow_on(black_box(&[]));
        sweep_with(black_box(Pattern::new(200)), black_box(None));
        resume_sweep();
        load_sweep(bytes);
        teach_home(place());
        set_dock_tail_first(black_box(false));
        go_home();
        halt();
        resume();
        cancel();
        runs_tool();
        start_place();
    }
    keep(black_box(&mut pilot).replay(Recording::new(bytes)).map_err(show));
    keep(black_box(&pilot).save().map(|bytes| bytes.for_each(keep)).map_err(show));
    keep(black_box(&pilot).save_sweep().map(|bytes| bytes.for_each(keep)));
    black_box(&pilot).gaps().for_each(keep);
    debug(&pilot);
    keep(Recording::new(bytes).read(|event| keep(event)));
    let odometer =
        &mut black_box(const { Odometer::new(&Chassis::round(170, 230, None).build(), 4_000) });
    keep(odometer.update_with_gyro(black_box(0), black_box(0), place().angle));
}
