//! The benchmark of `Mapper`. Run it with `./measure mapper`.
#![no_std]
#![no_main]

#[path = "../body/buildings.rs"]
mod buildings;
mod hostile;
mod metered;
mod tours;

use chip::figure;
use chip::meter::Counter;
use pivot_planner::Mapper;

type House = Mapper<112, 187, 96>;
type Office = Mapper<320, 320, 288>;

#[chip::entry]
fn main() -> ! {
    let counter = &Counter::start();
    tours::houses(counter);
    tours::office(counter);
    hostile::inputs(counter);
    figure!(size_of::<House>(), "size/house");
    figure!(size_of::<Office>(), "size/office");
    firmware::pass()
}
