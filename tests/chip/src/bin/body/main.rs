//! The benchmark of `BodyPlanner`. Run it with `./measure body`.
#![no_std]
#![no_main]

mod baseline;
mod bounds;
mod buildings;
mod race;

use buildings::Plan;
use chip::meter::Counter;
use chip::{figure, sizes};
use fastrand::Rng;
use pivot_planner::{Body, BodyPlanner, Cell, Cols, Heading, Pose, Width};
use race::{Totals, race};
use testkit::bodies::Size;

/// Robots of the sizes of a vacuum cleaner, a TurtleBot and an outdoor rover.
const ROUND: Size = Size { cell: 100, corner: (0, 0), padding: 175 };
const SMALL: Size = Size { cell: 100, corner: (205, 153), padding: 25 };
const LARGE: Size = Size { cell: 100, corner: (343, 259), padding: 25 };

#[chip::entry]
fn main() -> ! {
    let (counter, mut totals) = (&Counter::start(), Totals::default());
    let arena = Plan { room: 400, door: 0, sparseness: 1000, piece: (7, 7) };
    let hall = Plan { room: 100, door: 20, sparseness: 2000, piece: (25, 25) };
    let house = Plan { room: 60, door: 9, sparseness: 500, piece: (12, 12) };
    let depot = Plan { room: 400, door: 0, sparseness: 700, piece: (14, 14) };
    let warehouse = Plan { room: 600, door: 0, sparseness: 3000, piece: (120, 16) };
    let office = Plan { room: 70, door: 10, sparseness: 700, piece: (10, 10) };
    trips::<102, 109>(counter, &mut totals, "arena-109", arena, [ROUND, LARGE]);
    trips::<146, 146>(counter, &mut totals, "hall-146", hall, [SMALL, LARGE]);
    trips::<112, 187>(counter, &mut totals, "house-187", house, [ROUND, SMALL]);
    trips::<150, 300>(counter, &mut totals, "depot-300", depot, [SMALL, LARGE]);
    trips::<500, 300>(counter, &mut totals, "warehouse-500", warehouse, [SMALL, LARGE]);
    trips::<472, 567>(counter, &mut totals, "office-567", office, [SMALL, LARGE]);
    figure!(totals.slowest_leg, "slowest-leg");
    figure!(totals.stack, "stack/plan-and-legs");
    figure!(totals.stack_in_slices, "stack/slices-and-legs");

    bounds::slices(counter);
    bounds::growth(counter, SMALL);
    bounds::questions(counter, SMALL);
    sizes!(Body, BodyPlanner<32>, BodyPlanner<64>, BodyPlanner<100>, BodyPlanner<256>);
    sizes!(BodyPlanner<112, 187>, BodyPlanner<472, 567>);
    firmware::pass()
}

/// Eight trips that have a route, between random places that are not close together.
#[inline(never)]
fn trips<const N: usize, const M: usize>(
    counter: &Counter,
    totals: &mut Totals,
    name: &str,
    plan: Plan,
    sizes: [Size; 2],
) where
    Cols<M>: Width,
{
    let mut rng = Rng::with_seed(N as u64);
    let (board, mut number) = (plan.draw::<N, M>(&mut rng), 1);
    while number <= 8 {
        let [from, to] = [(); 2].map(|()| Cell::new(rng.u16(..N as u16), rng.u16(..M as u16)));
        let trip = (sizes[number % 2], Pose::new(from, Heading::ALL[usize::from(rng.u8(..4))]), to);
        let is_far = from.row.abs_diff(to.row) + from.col.abs_diff(to.col) > 30;
        number += usize::from(is_far && race((counter, totals), (name, number), &board, trip));
    }
}
