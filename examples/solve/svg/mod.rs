//! The answer as one self-contained picture. A unit is a cell, with its centre on whole numbers.
//!
//! The picture brings its own background, so it looks the same on a light page and a dark one.
//! Without animation it shows the robot on its start, the trail, and the robot's outline at the end.

mod figure;
mod films;
mod motion;

use std::fmt::Write as _;
use std::io::{self, Write};

use motion::Motion;
use pivot_planner::Scale;
use svg::Document;
use svg::node::element::{Circle, Group, Path, Rectangle, SVG, Text, Title, Use};

use crate::answer::{self, Found, Way};
use crate::drive::{Drive, Order};
use crate::floor::Floor;
use crate::simulator::{Obstacle, Shape};
use crate::text::summary;
use crate::trip::Trip;
use crate::units::{self, At, centre};

const WALL: &str = "#5c6675";
const FLOOR: &str = "#f7f5f0";
const PALE_BLUE: &str = "#cfe3fb";
const BLUE: &str = "#1763c6";
const ORANGE: &str = "#d9480f";
const AMBER: &str = "#e0a526";
const RED: &str = "#f0716a";
const VIOLET: &str = "#b7a2d9";

/// A robot of fewer pixels than this gets a ring around it, and a close-up that follows it.
const SMALL_ROBOT: f32 = 32.0;
/// The close-up's side, in pixels.
const CLOSE_UP: f32 = 280.0;
/// The height of a caption's line, and the most that one of its letters is wide, in pixels.
const LINE: f32 = 22.0;
const LETTER: f32 = 8.0;

/// What a picture shows besides the map.
struct Story {
    title: String,
    /// The lines under the map.
    caption: Vec<String>,
    motion: Motion,
    /// The cells to shade, in each colour.
    shades: Vec<(Vec<bool>, &'static str)>,
    /// What lies on those, under the trail.
    films: Vec<Group>,
    obstacles: Vec<Group>,
    goal: Option<At>,
}

pub fn write(out: &mut impl Write, trip: &Trip<'_>, found: Option<&Found>) -> io::Result<()> {
    let (start, goal, motion) = (trip.start.place, trip.goal.place, Motion::new(trip, found));
    let title = match found {
        Some(found) => format!("{} from {start} towards {goal}", summary(trip, found)),
        None => format!("No route from {start} to {goal}"),
    };
    let shade = match found {
        // A body's trail is enough, unless it is too long to draw.
        Some(Found { way: Way::Legs(_), .. }) if motion.trail.is_some() => None,
        Some(found) => Some(found.swept(trip)),
        None => Some(answer::reach(trip)),
    };
    let shades = Vec::from_iter(shade.map(|cells| (cells, PALE_BLUE)));
    let (caption, obstacles, goal) = (Vec::new(), Vec::new(), Some(centre(trip.goal_cells()[1])));
    draw(out, trip, &Story { title, caption, motion, shades, films: Vec::new(), obstacles, goal })
}

pub fn write_drive(out: &mut impl Write, trip: &Trip<'_>, drive: &Drive<'_>) -> io::Result<()> {
    let (start, summary) = (trip.start.place, drive.summary());
    let mut story = Story {
        title: format!("From {start} to {}: {summary}", trip.goal.place),
        caption: [summary].into_iter().chain(drive.failure.clone()).collect(),
        motion: Motion::of_drive(drive),
        shades: Vec::new(),
        films: Vec::new(),
        obstacles: drive.obstacles.iter().map(|it| obstacle(it, drive.scale)).collect(),
        goal: None,
    };
    match &drive.order {
        Order::Trip { goal, reach } => {
            story.goal = Some(units::at(drive.scale, *goal));
            story.shades.extend(reach.clone().map(|cells| (cells, PALE_BLUE)));
        }
        Order::Sweep(sweep) => {
            story.title = format!("From {start}: {}", sweep.summary());
            story.caption.extend([sweep.summary(), "The tool missed what is red.".into()]);
            story.shades = vec![(sweep.swept.clone(), PALE_BLUE), (sweep.missed.clone(), RED)];
        }
        Order::Explore(exploration) => {
            story.title = format!("From {start}: {}", drive.summary());
            story.caption.push("The robot has mapped what is blue.".into());
            story.films = films::growth(&story.motion, trip.floor(), &exploration.mapped_at);
        }
        Order::Recorded(sights) => {
            story.title = format!("From {start}: {}", drive.summary());
            story
                .caption
                .push("Echoes are red. Point at a dot to see the status that began there.".into());
            story.shades = vec![(sights.echoes.clone(), RED)];
            story.films = films::rays(&story.motion, drive, &sights.turns);
            story.obstacles.push(films::changes(drive));
        }
    }
    draw(out, trip, &story)
}

fn draw(out: &mut impl Write, trip: &Trip<'_>, story: &Story) -> io::Result<()> {
    let (floor, motion) = (trip.floor(), &story.motion);
    // Pixels a cell, and the cells of wall around the map.
    let zoom = (720.0 / (f32::from(floor.cols.max(floor.rows)) + 0.6)).clamp(1.0, 48.0);
    let border = (6.0 / zoom).max(0.3);
    let [width, height] = [floor.cols, floor.rows].map(|side| f32::from(side) + 2.0 * border);
    let span = figure::span(trip.robot);
    let is_small = span * zoom < SMALL_ROBOT;

    // The close-up stands to the right, so that it hides nothing.
    let side = CLOSE_UP / zoom;
    let above = match is_small {
        true => [width + side + border, height.max(side + 2.0 * border)],
        false => [width, height],
    };
    let corner = -0.5 - border;
    let key = trip.map.zones().map(|_| "The robot keeps out of what is violet.");
    let caption: Vec<_> = story.caption.iter().map(String::as_str).chain(key).collect();
    let letters = caption.iter().map(|line| line.len()).max().unwrap_or(0) as f32;
    let size = [
        above[0].max(letters * LETTER / zoom + 2.0 * border),
        above[1] + caption.len() as f32 * LINE / zoom,
    ];
    let ground = Rectangle::new().set("x", corner).set("y", corner).set("rx", border);
    let mut picture = Document::new()
        .set("role", "img")
        .set("width", (size[0] * zoom).round())
        .set("height", (size[1] * zoom).round())
        .set("viewBox", (corner, corner, size[0], size[1]))
        .add(Title::new(&story.title))
        .add(ground.set("width", size[0]).set("height", size[1]).set("fill", WALL))
        .add(scene(trip, story, zoom).set("id", "scene"));
    for (line, words) in caption.into_iter().enumerate() {
        // Browsers draw text badly at a size of less than a unit, so it is scaled from pixels.
        let at = format!("translate(-.5 {}) scale({})", corner + above[1], 1.0 / zoom);
        let text = Text::new(words).set("transform", at).set("y", 13.0 + line as f32 * LINE);
        let text = text.set("font-family", "sans-serif").set("font-size", 14);
        picture = picture.add(text.set("fill", FLOOR));
    }

    // Rings and the trail keep a size that can be seen, however small the cells are.
    let ring = |radius: f32, colour| {
        let circle = Circle::new().set("r", radius / zoom).set("stroke-width", 2.0 / zoom);
        circle.set("fill", "none").set("stroke", colour)
    };
    if is_small {
        let around_robot = ring(SMALL_ROBOT / 2.0 + 2.0, BLUE);
        let close_up = close_up(motion, 5.0 * span.max(2.0));
        let close_up = close_up.set("x", corner + width).set("y", -0.5);
        // A sweep's trail is everywhere, and so wide a line would hide what it missed.
        if let Some(goal) = story.goal {
            picture = trail(motion, BLUE, 1.5 / zoom).into_iter().fold(picture, Document::add);
            picture = picture.add(on(goal, ring(7.0, ORANGE)));
        }
        picture = picture
            .add(motion.follow(1.0).add(around_robot))
            .add(close_up.set("width", side).set("height", side));
    }
    writeln!(out, "{picture}")
}

/// All that is drawn to scale.
fn scene(trip: &Trip<'_>, story: &Story, zoom: f32) -> Group {
    let (floor, motion) = (trip.floor(), &story.motion);
    let free: Vec<_> = floor.blocked.iter().map(|blocked| !blocked).collect();
    let mut scene = Group::new().add(area(floor, &free, FLOOR));
    if trip.map.zones().is_some() {
        let zones: Vec<_> = floor.cells().map(|cell| trip.map.is_kept_out(cell)).collect();
        scene = scene.add(area(floor, &zones, VIOLET));
    }
    for (cells, colour) in &story.shades {
        scene = scene.add(area(floor, cells, colour));
    }
    scene = story.films.iter().cloned().fold(scene, Group::add);
    if zoom >= 8.0 {
        scene = scene.add(grid_lines(floor));
    }
    let line = 0.045 * figure::span(trip.robot);
    let width = figure::width(trip.robot).filter(|_| trip.has_goal);
    let track = width.and_then(|width| trail(motion, PALE_BLUE, width));
    scene = track.into_iter().chain(trail(motion, BLUE, line)).fold(scene, Group::add);
    scene = story.obstacles.iter().cloned().fold(scene, Group::add);
    if let Some(end) = &motion.end {
        scene = scene.add(figure::outline(trip.robot).set("transform", end.as_str()));
    }
    let dot = Circle::new().set("r", (0.12 * figure::span(trip.robot)).max(0.22));
    let ring = dot.clone().set("fill", "none").set("stroke", BLUE).set("stroke-width", line);
    if let Some(goal) = story.goal {
        scene = scene.add(on(goal, dot.set("fill", ORANGE)));
    }
    scene.add(on(motion.frames[0].anchor, ring)).add(motion.carry().add(figure::solid(trip.robot)))
}

fn obstacle(obstacle: &Obstacle, scale: Scale) -> Group {
    let cells = |length: u32| length as f32 / scale.cell_size() as f32;
    let ([row, col], angle) = (units::at(scale, obstacle.at), units::degrees_of(-obstacle.angle));
    let at = format!("translate({col:.2} {row:.2}) rotate({angle:.1})");
    let group = Group::new().set("transform", at).set("fill", AMBER);
    match obstacle.shape {
        Shape::Disc { radius } => group.add(Circle::new().set("r", cells(radius))),
        Shape::Box { length, width } => {
            let [length, width] = [length, width].map(cells);
            let sides = Rectangle::new().set("width", length).set("height", width);
            group.add(sides.set("x", -length / 2.0).set("y", -width / 2.0))
        }
    }
}

fn trail(motion: &Motion, colour: &str, width: f32) -> Option<Path> {
    let path = Path::new().set("d", motion.trail.as_deref()?).set("fill", "none");
    let path = path.set("stroke-linejoin", "round").set("stroke-linecap", "round");
    Some(path.set("stroke", colour).set("stroke-width", width))
}

/// A window of `cells` a side onto the scene, with the robot in its middle.
fn close_up(motion: &Motion, cells: f32) -> SVG {
    let half = cells / 2.0;
    let frame = Rectangle::new().set("x", -half).set("y", -half).set("fill", "none");
    let frame = frame.set("width", cells).set("height", cells);
    SVG::new()
        .set("viewBox", (-half, -half, cells, cells))
        .add(motion.follow(-1.0).add(Use::new().set("href", "#scene")))
        .add(frame.set("stroke", BLUE).set("stroke-width", 6.0 * cells / CLOSE_UP))
}

fn on([row, col]: At, circle: Circle) -> Circle {
    circle.set("cx", col).set("cy", row)
}

/// Paints the `cells` that are set. A run along a row is one stroke, of a few bytes.
fn area(floor: &Floor, cells: &[bool], colour: &str) -> Path {
    let mut data = String::new();
    for (row, cells) in cells.chunks(floor.cols.into()).enumerate() {
        let mut gap = 0;
        data.extend(cells.contains(&true).then(|| format!("M-.5 {row}")));
        for run in cells.chunk_by(|a, b| a == b) {
            match run[0] {
                true => write!(data, "m{gap} 0h{}", run.len()).expect("a string takes all"),
                false => gap = run.len(),
            }
        }
    }
    Path::new().set("d", data).set("stroke", colour).set("shape-rendering", "crispEdges")
}

fn grid_lines(floor: &Floor) -> Path {
    let across = (1..floor.rows).map(|row| format!("M-.5 {}.5h{}", row - 1, floor.cols));
    let down = (1..floor.cols).map(|col| format!("M{}.5-.5v{}", col - 1, floor.rows));
    let lines = Path::new().set("d", across.chain(down).collect::<String>());
    lines.set("stroke", WALL).set("stroke-opacity", 0.18).set("stroke-width", 0.03)
}
