//! The `solve` example: its reader in this process, and the program as a user runs it.

#[path = "../../../examples/solve/floor.rs"]
#[expect(dead_code, reason = "the program uses the rest")]
mod floor;
#[path = "../../../examples/solve/input/mod.rs"]
mod input;
#[path = "../../../examples/solve/made.rs"]
mod made;
#[path = "../../../examples/solve/ros/mod.rs"]
#[expect(unused_imports, reason = "the program uses the rest")]
mod ros;
#[path = "../../../examples/solve/source.rs"]
#[expect(dead_code, reason = "the program uses the rest")]
mod source;
#[path = "../../../examples/solve/stored.rs"]
#[expect(dead_code, reason = "the program uses the rest")]
mod stored;
#[path = "../../../examples/solve/units.rs"]
#[expect(dead_code, reason = "the program uses the rest")]
mod units;

mod bodies;
mod exploring;
mod forms;
mod header;
mod lead_in;
#[cfg(target_os = "linux")]
mod linux;
mod module;
mod pictures;
mod program;
mod reading;
mod recordings;
mod ros_maps;
mod samples;
mod saved_maps;
mod saving;
mod simulate;
mod sweeps;
mod zones;

use std::process::Command;
use std::sync::LazyLock;

/// `cargo test` has usually built the example already, and then this builds nothing.
static SOLVE: LazyLock<escargot::CargoRun> = LazyLock::new(|| {
    let features = if cfg!(feature = "defmt") { "std defmt" } else { "std" };
    let profile = if cfg!(debug_assertions) { "--profile=test" } else { "--release" };
    escargot::CargoBuild::new().example("solve").features(features).arg(profile).run().unwrap()
});

fn command(args: &str) -> Command {
    let mut command = SOLVE.command();
    command.args(args.split_whitespace()).env_remove("CLICOLOR_FORCE");
    command
}

struct Outcome {
    status: i32,
    out: String,
    err: String,
}

fn solve(args: &str, stdin: &str) -> Outcome {
    run(command(args), stdin)
}

fn run(command: Command, stdin: &str) -> Outcome {
    let output = assert_cmd::Command::from_std(command).write_stdin(stdin).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}
