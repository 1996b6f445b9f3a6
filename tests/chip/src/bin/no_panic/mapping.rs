//! The calls of a robot that makes its map, and keeps it.

use core::hint::black_box;

use pivot_planner::{Board, Cols, Lidar, Mapper, Place, StoredMap, Width};

use crate::opaque::*;

pub fn calls<const N: usize, const M: usize, const K: usize>()
where
    Cols<M>: Width,
{
    let (mapper, place) = (&mut Mapper::<N, M, K>::new(), || black_box(Place::ORIGIN));
    keep(black_box(&mut *mapper).start(black_box(0)).map_err(show));
    black_box(&mut *mapper).clear_start(black_box(0));
    black_box(&mut *mapper).forget();
    black_box(&mut *mapper).see(&black_box(Lidar::clockwise(0, 0)), place(), black_box(&[]));
    keep((black_box(&mut *mapper).locate(place()), black_box(&mut *mapper).think()));
    keep(black_box(&mut *mapper).turn_to_fit());
    let mapper = black_box(mapper);
    keep((mapper.is_unknown(cell()), mapper.start_place(), mapper.status().has_place()));
    debug(&mapper);

    let bytes = black_box(mapper.map()).save(black_box(None)).cut_to(black_box(0), black_box(0));
    debug(&bytes);
    black_box(bytes).for_each(keep);
    let (mut walls, mut zones, bytes) =
        (Board::<N, M>::full(), Board::full(), black_box::<&[u8]>(&[]));
    keep(StoredMap::load(bytes, &mut walls, black_box(Some(&mut zones))).map_err(show));
    keep((StoredMap::check(bytes), StoredMap::most_bytes(black_box(0), black_box(0)), &walls));
}
