//! `--explore`: when each cell of the true floor came on to the robot's map.

use pivot_planner::{Place, Scale};

use super::Pilot;
use crate::floor::{Floor, Map};
use crate::made;
use crate::units::coordinates;

#[derive(Default)]
pub struct Exploration {
    /// For each cell, the milliseconds from which the robot's map has had it as free.
    pub mapped_at: Vec<Option<u32>>,
    /// Where the map ends although the floor goes on, in words.
    pub gaps: Vec<String>,
    /// The map that it has made. Its origin is the start.
    pub map: Option<Map>,
}

impl Exploration {
    /// Compares the `pilot`'s map with the true `floor`, on which it began at `start`.
    pub fn look(
        &mut self,
        pilot: &Pilot,
        (floor, scale): (&Floor, Scale),
        start: Place,
        time: u32,
    ) {
        self.mapped_at.resize(floor.blocked.len(), None);
        let Some((map, origin)) = pilot.map().zip(pilot.start_place()) else { return };
        for (cell, since) in floor.cells().zip(&mut self.mapped_at).filter(|it| floor.is_free(it.0))
        {
            let on_map = map.scale().cell_at(origin.to_outer(start.to_inner(scale.centre(cell))));
            *since =
                on_map.is_ok_and(|it| !map.walls().is_blocked(it)).then(|| since.unwrap_or(time));
        }
    }

    pub fn take_report(&mut self, pilot: &Pilot, start: Place) {
        self.map = pilot.map().and_then(|map| made::cut(&map));
        let Some(origin) = pilot.start_place() else { return };
        for gap in pilot.gaps() {
            let at = coordinates(start.to_outer(origin.to_inner(gap.at)));
            self.gaps.push(format!("the map ends at {at}, since {}", gap.cause));
        }
    }

    pub fn mapped(&self) -> Vec<bool> {
        self.mapped_at.iter().map(Option::is_some).collect()
    }

    pub fn square_metres(&self, scale: Scale) -> f64 {
        let cells = self.mapped_at.iter().flatten().count() as f64;
        (cells * f64::from(scale.cell_size()).powi(2) / 1e4).round() / 100.0
    }
}
