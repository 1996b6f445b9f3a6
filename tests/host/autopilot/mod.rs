//! The autopilot, from an unknown flat to a swept one.

mod drops;
mod exploring;
mod orders;
mod recording;
pub mod rig;

use pivot_planner::Status;
use rig::*;

#[test]
fn it_explores_saves_is_reset_elsewhere_sweeps_breaks_off_docks_and_finishes() {
    for seed in 0..2 {
        let mut home = Home::new(flat(), place(400, 1_200, 180), seed);
        home.pilot.explore(100).unwrap();
        home.pilot.teach_home(home.sim.odometry()).unwrap();
        home.finish(600, Status::Arrived);
        assert!(home.way_to_start() <= 30.0, "{}", home.way_to_start());
        let map: Vec<u8> = home.pilot.save().unwrap().collect();

        home.reset(place(8_000, 4_300, 70), seed + 10);
        home.pilot.load(&map).unwrap();
        home.pilot.sweep(300).unwrap();
        home.run_until(900, |home| home.pilot.cover().share() > 400);
        home.pilot.go_home().unwrap();
        home.finish(200, Status::Arrived);
        assert!(home.way_to_start() <= 15.0, "{}", home.way_to_start());
        let (sweep, share): (Vec<u8>, _) =
            (home.pilot.save_sweep().unwrap().collect(), home.pilot.cover().share());

        home.reset(home.sim.place(), seed + 20);
        home.pilot.load(&map).unwrap();
        home.pilot.load_sweep(&sweep).unwrap();
        home.pilot.resume_sweep().unwrap();
        home.run_until(120, |home| home.pilot.runs_tool());
        assert!(home.pilot.cover().share() + 10 >= share, "{:?}", home.pilot.cover());
        home.finish(1_500, Status::Arrived);
        assert!(home.pilot.cover().share() >= 970, "{:?}", home.pilot.cover());
    }
}
