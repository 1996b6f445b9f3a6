//! The map and the sweep outlast a power cut. The mock flash fails any test that writes while a motor runs.

use vacuum::store::RANGE;

use crate::floor::DOCK;
use crate::mock::{EXPLORED, Mock};

fn share(mock: &Mock) -> u32 {
    mock.vacuum.pilot().cover().share()
}

#[test]
fn a_sweep_pauses_to_save_and_is_finished_after_a_power_cut() {
    let mut mock = Mock::new(&EXPLORED, DOCK);
    mock.order("sweep", 5, "saved");
    mock.wait(20);
    assert!(mock.vacuum.hardware.runs_brush && !mock.vacuum.hardware.floor.sim.is_at_rest());
    mock.order("zone 9000 9000 9500 9500", 5, "saved");
    mock.expect(125, "saved");
    let saved = share(&mock);
    mock.wait(10);
    assert!(saved > 300 && share(&mock) > saved, "{saved}");

    let mut mock = mock.restarted();
    mock.expect(1, "a sweep to continue");
    mock.order("continue", 30, "ok");
    mock.wait(20);
    assert!(share(&mock) + 10 >= saved);
    mock.expect(600, "arrived");
    assert!(share(&mock) >= 970);
    mock.expect(100, "arrived");
    assert!(mock.vacuum.hardware.floor.switches().is_charging);
    mock.restarted().expect(1, "ready, with a map\r");
}

#[test]
fn a_power_cut_at_any_point_of_a_save_leaves_all_that_was_or_all_that_is() {
    let mut mock = Mock::new(&EXPLORED, DOCK);
    mock.order("sweep", 5, "saved");
    mock.wait(40);
    mock.order("cancel", 5, "saved");
    let (mut olds, mut news, mut has_erased) = (0, 0, false);
    // These saves go once round the whole flash.
    for round in 0..14 {
        let (old, before) = (mock.memory(), mock.flash.power.get());
        let (bytes, zone) = (
            mock.flash.bytes.borrow().clone(),
            format!("zone {0} 0 {1} 90", 100 * round, 100 * round + 90),
        );
        mock.order(&zone, 5, "saved");
        let (new, work) = (mock.memory(), before - mock.flash.power.get());
        assert_ne!(old, new);
        has_erased |= work > 32_768;
        // The marks of pages and the headers of items are at the ends of each piece of that work.
        let marks =
            [0, work / 2, 32_768, work].into_iter().flat_map(|it| it.saturating_sub(10)..it + 14);
        for power in (0..work).step_by(1_999).chain(marks).filter(|&it| it < work) {
            let mut cut = Mock::new(&bytes, DOCK);
            cut.flash.power.set(power);
            cut.order(&zone, 5, "the flash has failed");
            let mut next = cut.restarted();
            next.expect(1, "a sweep to continue");
            assert!(
                next.memory() == old || next.memory() == new,
                "round {round}, {power} of {work}"
            );
            *if next.memory() == old { &mut olds } else { &mut news } += 1;
            next.order(&zone, 5, "saved");
            assert!(next.restarted().memory() == new, "round {round}, {power} of {work}");
        }
    }
    assert!(olds > 100 && news > 100 && has_erased, "{olds} and {news}");
}

#[test]
fn a_bit_that_flips_in_the_newest_map_does_not_cost_its_zone() {
    let mut mock = Mock::new(&EXPLORED, DOCK);
    mock.order("zone 0 0 500 500", 5, "saved");
    let last = mock.flash.bytes.borrow().iter().rposition(|&it| it != 0xFF).unwrap();
    mock.flash.bytes.borrow_mut()[last - 1_000] ^= 1;
    assert!(mock.restarted().memory() == mock.memory());
}

#[test]
fn flash_that_is_past_mending_is_no_reason_to_explore_until_it_is_forgotten() {
    let mut mock = Mock::new(&vec![0; EXPLORED.len()], DOCK);
    mock.expect(1, "error: the flash has failed");
    mock.order("explore", 1, "error: a new map would lack the keep-out zones");
    mock.order("forget", 5, "saved");
    mock.restarted().order("explore", 1, "ok");
}

#[test]
fn the_old_map_stays_until_a_new_one_is_finished_or_it_is_forgotten() {
    let mut mock = Mock::new(&EXPLORED, DOCK);
    let old = mock.memory();
    mock.order("explore", 1, "ok");
    mock.wait(10);
    mock.order("cancel", 1, "ok");
    mock.wait(5);
    assert!(mock.restarted().memory() == old);
    mock.order("forget", 5, "saved");
    mock.restarted().expect(1, "with no map");
}

/// Robots have such bytes, so they are never written again. A new major version of `sequential-storage` may not read them.
#[test]
fn the_first_version_of_the_flash_still_opens() {
    let mut bytes = include_bytes!("../../data/stored/version-1.flash").to_vec();
    bytes.resize(RANGE.len(), 0xFF);
    let mut mock = Mock::new(&bytes, DOCK);
    mock.expect(1, "ready, with a map and a sweep to continue");
    let pilot = mock.vacuum.pilot();
    assert!(pilot.home().is_some() && pilot.map().unwrap().zones().is_some() && share(&mock) > 50);
}
