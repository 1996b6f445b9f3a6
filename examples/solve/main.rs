//! Plans or simulates a drive on a map from a file, and shows it. `--help` has the options.

mod advice;
mod answer;
mod args;
mod c;
mod chassis;
mod drive;
mod floor;
mod input;
mod json;
mod lead_in;
mod made;
mod memory;
mod pattern;
mod place;
mod polygon;
mod robot;
mod ros;
mod rust;
mod save;
#[path = "../simulator/mod.rs"]
mod simulator;
mod source;
mod stored;
mod svg;
mod text;
mod trip;
mod units;
mod zones;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use anstream::AutoStream;
use args::{Args, Format};
use clap::Parser;
use robot::Robot;
use source::Reader;
use trip::Trip;

const NO_ROUTE: u8 = 1;
const BAD_INPUT: u8 = 2;
const DRIVE_FAILED: u8 = 3;

fn main() -> ExitCode {
    let args = match Args::try_parse() {
        Ok(args) => args,
        // Printed plain, since it repeats arguments, and those may hold a terminal's escapes.
        Err(error) if error.use_stderr() => {
            let _ = write!(io::stderr(), "{error}");
            return BAD_INPUT.into();
        }
        Err(help) => help.exit(),
    };
    run(&args).unwrap_or_else(|message| {
        complain(&message);
        BAD_INPUT.into()
    })
}

fn run(args: &Args) -> Result<ExitCode, String> {
    args.check()?;
    if args.play {
        return play(args);
    }
    let read = zones::open(args)?;
    let map = read(args.options())?;
    args.check_map(&map)?;
    map.remarks.iter().chain(&map.doubt).for_each(|remark| complain(remark));
    if let Some(path) = args.save.as_ref().filter(|_| !args.explore) {
        complain(&save::write(&save::with_dock(map, args.dock)?, path)?);
        return Ok(ExitCode::SUCCESS);
    }
    let robot = Robot::new(&map, args)?;
    if let Some(dock) = map.dock.filter(|_| matches!(args.format, Format::Rust | Format::C)) {
        let (at, degrees) = (units::coordinates(dock.at), units::degrees_of(dock.angle));
        complain(&format!(
            "the map's dock is at {at},{degrees:.1}, which this --format does not hold"
        ));
    }
    if args.format == Format::Ascii {
        print(|out| write!(out, "{}", map.floor))?;
        return Ok(ExitCode::SUCCESS);
    } else if args.format == Format::Rust {
        print(|out| rust::write(out, &map, &robot, args))?;
        complain(&memory::report(&robot, &map));
        return Ok(ExitCode::SUCCESS);
    } else if args.format == Format::C {
        let scale = map.scale_for("--format c")?;
        print(|out| c::write(out, &map, scale, &robot, args))?;
        complain(&c::advice(&map.floor, &robot));
        return Ok(ExitCode::SUCCESS);
    }

    let trip = Trip::new(&map, &robot, args)?;
    if args.simulate {
        return simulate(&read, &trip, args);
    }
    let found = answer::plan(&trip, args)?;
    if !args.is_body() && trip.start.exact != trip.start.at {
        let centre = trip.place_like(trip.start, trip.start.at, trip.start.place.heading);
        complain(&format!("a two-cell robot stands on whole cells, so it starts on {centre}"));
    }
    print(|out| match args.format {
        Format::Json => json::write(out, &trip, found.as_ref(), args.nearest),
        Format::Svg => svg::write(out, &trip, found.as_ref()),
        _ => text::write(out, &trip, found.as_ref()),
    })?;
    let Some(found) = found else {
        let (start, goal) = (trip.start.place, trip.goal.place);
        complain(&format!("no route: the robot's moves do not lead from {start} to {goal}"));
        advice::tried(&read, &trip, args).inspect(|advice| complain(advice));
        complain("--nearest goes as near as it can");
        return Ok(NO_ROUTE.into());
    };
    found.shortfall(&trip).inspect(|remark| complain(remark));
    Ok(ExitCode::SUCCESS)
}

fn play(args: &Args) -> Result<ExitCode, String> {
    let (name, bytes) = source::load(args.map.as_deref())?;
    let (map, robot, drive) =
        drive::recorded::read(&bytes).map_err(|cause| format!("{name}: {cause}"))?;
    let pivot_planner::Place { at, angle } = drive.ticks[0].place;
    let start = place::Place::facing(place::Spot::Point(at), angle.degrees().into());
    show(&Trip::driven(&map, &robot, start)?, &drive, args)?;
    Ok(ExitCode::SUCCESS)
}

fn show(trip: &Trip<'_>, drive: &drive::Drive<'_>, args: &Args) -> Result<(), String> {
    print(|out| match args.format {
        Format::Json => drive::report::json(out, drive),
        Format::Svg => svg::write_drive(out, trip, drive),
        _ => drive::report::text(out, trip, drive),
    })
}

fn simulate(read: &Reader, trip: &Trip<'_>, args: &Args) -> Result<ExitCode, String> {
    let drive = drive::run(trip, args)?;
    show(trip, &drive, args)?;
    if let drive::Order::Explore(exploration) = &drive.order {
        exploration.gaps.iter().for_each(|gap| complain(gap));
        if let Some((map, path)) = exploration.map.as_ref().zip(args.save.as_ref()) {
            complain(&save::write(map, path)?);
        }
    }
    let Some(cause) = drive.failure else { return Ok(ExitCode::SUCCESS) };
    complain(&format!("the drive failed: {cause}"));
    if let drive::Order::Trip { reach: Some(_), .. } = drive.order {
        advice::tried(read, trip, args).inspect(|advice| complain(advice));
    }
    Ok(DRIVE_FAILED.into())
}

/// Standard output, which drops colours unless it is a terminal and `NO_COLOR` is unset.
type Output = BufWriter<AutoStream<io::Stdout>>;

/// A reader that stops reading, as `head` does, is not an error.
fn print(write: impl FnOnce(&mut Output) -> io::Result<()>) -> Result<(), String> {
    let mut out = BufWriter::new(anstream::stdout());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("standard output: {error}"))
        }
        _ => Ok(()),
    }
}

fn complain(message: &str) {
    for line in message.lines() {
        // If standard error is closed too, there is nobody left to tell.
        let _ = writeln!(io::stderr(), "solve: {line}");
    }
}
