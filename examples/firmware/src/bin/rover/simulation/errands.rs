//! Where the robot is sent, and what goes wrong on the way.

use glam::Vec2;
use pivot_planner::Point;

use super::World;
use super::floor::{Block, point};
use crate::robot::Outcome;

pub struct Errand {
    pub name: &'static str,
    pub goal: Point,
    /// It is tried at each tick until it says that it has happened.
    pub mishap: fn(&mut World) -> bool,
    pub outcome: Outcome,
    /// The place where the robot must end, to within a cell.
    pub end: Point,
}

const BEDROOM: Point = Point::new(8_950, 5_850);
const SOFA: Point = Point::new(50, 50);
const HALL: Point = Point::new(5_050, 2_550);
const STUDY: Point = Point::new(5_450, 1_050);

pub static ERRANDS: [Errand; 4] = [
    Errand::to("to the bedroom", BEDROOM, box_ahead),
    Errand::to("back to the sofa", SOFA, bump),
    Errand::to("to the hall", HALL, bag_alongside),
    Errand {
        outcome: Outcome::StoppedShort,
        end: Point::new(5_450, 2_150),
        ..Errand::to("to the study", STUDY, shut_door)
    },
];

impl Errand {
    const fn to(name: &'static str, goal: Point, mishap: fn(&mut World) -> bool) -> Self {
        Self { name, goal, mishap, outcome: Outcome::Arrived, end: goal }
    }
}

fn box_ahead(world: &mut World) -> bool {
    drop_on_a_diagonal(world, "a box turns up ahead", 1_300.0, Vec2::new(900.0, 0.0), 150)
}

/// The robot would miss it, but has no room to turn beside it.
fn bag_alongside(world: &mut World) -> bool {
    drop_on_a_diagonal(world, "a bag lands alongside", 1_000.0, Vec2::new(200.0, 300.0), 80)
}

/// Once the robot is east of `x` and at speed on a diagonal, puts a square at `offset` from it.
fn drop_on_a_diagonal(world: &mut World, what: &str, x: f32, offset: Vec2, half: i32) -> bool {
    let is_due = world.at.x > x && world.is_at_speed() && world.facing.abs().min_element() > 0.2;
    if is_due {
        let centre = point(world.at + world.facing.rotate(offset));
        world.put(what, Block { centre, half_size: Point::new(half, half) });
    }
    is_due
}

/// Shoves it sideways, to 30 mm from the hall's north wall.
fn bump(world: &mut World) -> bool {
    let is_due = world.at.x < 6_150.0 && world.is_at_speed();
    if is_due {
        (world.at.y, world.facing) = (3_020.0, Vec2::NEG_X);
        assert!(world.floor.touches(&world.outline(40.0)), "the wall is not within its padding");
        world.log("it is bumped into its padding");
    }
    is_due
}

fn shut_door(world: &mut World) -> bool {
    let door = Block { centre: Point::new(5_450, 1_825), half_size: Point::new(500, 25) };
    world.put("the study's door is shut", door);
    true
}
