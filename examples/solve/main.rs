//! Plans a route on a map from a file, and shows it. `--help` has the options.

mod args;
mod floor;
mod input;
mod json;
mod svg;
mod text;
mod trip;

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Read, Write};
use std::process::ExitCode;

use anstream::AutoStream;
use args::{Args, Format};
use clap::Parser;
use floor::Floor;
use trip::Trip;

const NO_ROUTE: u8 = 1;
const BAD_INPUT: u8 = 2;

fn main() -> ExitCode {
    run(&Args::parse()).unwrap_or_else(|message| {
        complain(&message);
        BAD_INPUT.into()
    })
}

fn run(args: &Args) -> Result<ExitCode, String> {
    let floor = read(args)?;
    if args.format == Format::Ascii {
        print(|out| write!(out, "{floor}"))?;
        return Ok(ExitCode::SUCCESS);
    }

    let trip = Trip::new(&floor, args)?;
    let found = trip.plan();
    print(|out| match args.format {
        Format::Json => json::write(out, found.as_ref()),
        Format::Svg => svg::write(out, &trip, found.as_ref()),
        _ => text::write(out, &trip, found.as_ref()),
    })?;
    if found.is_some() {
        return Ok(ExitCode::SUCCESS);
    }
    let start = args::Place::from(trip.start);
    complain(&format!("no route: the robot's moves do not lead from {start} to {}", trip.goal));
    Ok(NO_ROUTE.into())
}

fn read(args: &Args) -> Result<Floor, String> {
    let (name, source): (String, Box<dyn Read>) = match &args.map {
        Some(path) if path.as_os_str() != "-" => {
            let name = path.display().to_string();
            let file = File::open(path).map_err(|error| format!("{name}: {error}"))?;
            (name, Box::new(file))
        }
        None if io::stdin().is_terminal() => {
            return Err("name a map's file, or pipe one in; --help has examples".into());
        }
        _ => ("standard input".into(), Box::new(io::stdin())),
    };
    let (floor, remark) = input::read(source).map_err(|refusal| format!("{name}: {refusal}"))?;
    if let Some(remark) = remark {
        complain(&format!("{name}: {remark}"));
    }
    Ok(floor)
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
