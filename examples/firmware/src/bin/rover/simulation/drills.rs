//! Things that go wrong on purpose. QEMU's option `-append NAME` runs one in place of the errand.

use core::sync::atomic::{AtomicBool, Ordering::SeqCst};

use drivers::CommandTimeout;
use embassy_futures::join::join;
use embassy_futures::select::{Either, select};
use embassy_time::{Instant, Timer};
use pivot_planner::{Point, Status, Target};

use super::simulator::Sector;
use super::{START, pass, wheels, with_world};
use crate::CHARGER;
use crate::robot::Robot;

static IS_CRASH_DUE: AtomicBool = AtomicBool::new(false);

/// Runs the drill that was asked for and ends the emulation, or returns if there is none.
pub async fn run(robot: &mut Robot) {
    let args = semihosting::experimental::env::args::<256>().expect("the program's path is short");
    let Some(name) = (&args).nth(1) else { return };
    let name = name.expect("a drill's name is text");
    defmt::info!("drill: {=str}", name);
    match name {
        "drop" => drop_an_order(robot).await,
        "hang" => at_speed(robot, hang).await,
        "panic" => at_speed(robot, || crash(|| panic!("this is a drill"))).await,
        "fault" => at_speed(robot, || crash(|| cortex_m::asm::udf())).await,
        "ambiguous" => look_around(robot).await,
        name => {
            panic!("{name} is none of the drills: ambiguous, drop, hang, panic and fault")
        }
    }
    pass()
}

/// Calls `mishap` while the robot drives under an order, and then drops that order.
async fn at_speed(robot: &mut Robot, mishap: fn()) {
    robot.start_at(START);
    let trigger = async {
        while wheels().0.min(wheels().1) < 150 {
            Timer::after_millis(10).await;
        }
        mishap();
    };
    if let Either::First(status) = select(robot.go_to(Target::at(CHARGER)), trigger).await {
        panic!("the order ended before the mishap: {status}");
    }
}

async fn drop_an_order(robot: &mut Robot) {
    at_speed(robot, || ()).await;
    Timer::after_millis(CommandTimeout::MILLISECONDS.into()).await;
    for _ in 0..70 {
        assert_eq!(wheels(), (0, 0), "the wheels drive on after their order was dropped");
        Timer::after_millis(10).await;
    }
    go_aside(robot).await;
}

/// The lidar sees only one side until the robot moves, so it must look around to find itself.
async fn look_around(robot: &mut Robot) {
    let hide = |sector| with_world(|world| world.sim.robot.scanner.blind = sector);
    hide(Some(Sector(90, 270)));
    let reveal = async {
        while wheels() == (0, 0) {
            assert!(Instant::now().as_secs() < 10, "it never looks around");
            Timer::after_millis(10).await;
        }
        hide(None);
    };
    join(robot.find_itself(), reveal).await;
    go_aside(robot).await;
}

async fn go_aside(robot: &mut Robot) {
    let aside = Point::new(START.at.x + 400, START.at.y + 300);
    assert_eq!(robot.go_to(Target::at(aside)).await, Status::Arrived);
    assert!(with_world(|world| world.distance_to(aside)) < 100, "the order went astray");
}

/// Keeps every task from running.
fn hang() {
    let start = Instant::now();
    while start.elapsed().as_millis() < CommandTimeout::MILLISECONDS.into() {}
    assert_eq!(wheels(), (0, 0), "the wheels drive on with no command");
}

fn crash(cause: fn()) {
    IS_CRASH_DUE.store(true, SeqCst);
    cause();
}

/// Ends the emulation, with status 0 if the crash was a drill and the wheels are braked.
pub fn judge_crash() -> ! {
    defmt::info!("it has crashed, with the wheels at {}", wheels());
    let has_passed = IS_CRASH_DUE.load(SeqCst) && wheels() == (0, 0);
    semihosting::process::exit(if has_passed { 0 } else { 1 })
}
