//! The flight recorder.

use pivot_planner::{Autopilot, Event, Recording, RecordingError, Status, Target};

use super::rig::*;

/// The times of the ticks in `bytes`, and the number of gaps.
fn read(bytes: &[u8]) -> (Vec<u32>, u32) {
    let (mut times, mut gaps) = (Vec::new(), 0);
    Recording::new(bytes)
        .read(|event| match event {
            Event::Tick(tick) => times.push(tick.now),
            Event::Gap => gaps += 1,
            _ => {}
        })
        .unwrap();
    (times, gaps)
}

fn replay(bytes: &[u8]) -> Result<u32, RecordingError> {
    Box::<Pilot>::default().replay(Recording::new(bytes))
}

fn recording(seed: u64) -> Home {
    let mut home = Home::new(flat(), place(400, 1_200, 180), seed);
    CARD.take();
    home.pilot.record(Some(to_card));
    home.pilot.explore(100).unwrap();
    home
}

#[test]
fn a_whole_recording_gives_the_same_commands_and_map_in_14_kb_a_second() {
    let mut home = recording(1);
    home.pilot.teach_home(home.sim.odometry()).unwrap();
    home.finish(600, Status::Arrived);
    home.pilot.sweep(300).unwrap();
    home.wait(20);
    home.pilot.go_to(Target::at(home.on_map(3_000, 3_000))).unwrap();
    home.wait(5);
    home.pilot.go_home().unwrap();
    home.finish(100, Status::Arrived);

    let (bytes, mut twin) = (CARD.take(), Box::<Pilot>::default());
    assert_eq!(twin.replay(Recording::new(&bytes)), Ok(home.sim.now / 50));
    assert!(twin.save().unwrap().eq(home.pilot.save().unwrap()));
    assert!(
        bytes.len() <= 14 * home.sim.now as usize,
        "{} bytes in {} ms",
        bytes.len(),
        home.sim.now
    );
}

#[test]
fn a_reader_gets_past_what_is_cut_off_lost_or_damaged() {
    let mut home = recording(2);
    home.wait(5);
    let bytes = CARD.take();
    let (times, gaps) = read(&bytes);
    assert_eq!((times.len(), gaps), (100, 0));

    for at in (1_500..bytes.len() - 1_500).step_by(1_999) {
        let (head, tail) = (read(&bytes[..at]).0, read(&bytes[at..]).0);
        assert!(
            times.starts_with(&head) && times.ends_with(&tail) && head.len() + tail.len() >= 99
        );
        assert_eq!(replay(&bytes[..at]), Ok(head.len() as u32));
        assert_eq!(replay(&bytes[at..]), Err(RecordingError::NotWhole(0)));

        let mut flipped = bytes.clone();
        flipped[at] ^= 0x10;
        for spoilt in [flipped, [&bytes[..at], &bytes[at + 40..]].concat()] {
            let (left, gaps) = read(&spoilt);
            assert!(
                (98..100).contains(&left.len())
                    && gaps == 1
                    && left.iter().all(|it| times.contains(it))
            );
            assert_eq!(replay(&spoilt), Err(RecordingError::NotWhole(head.len() as u32)));
        }
    }
}

#[test]
fn what_is_no_recording_of_this_autopilot_is_refused_with_the_cause() {
    recording(3).wait(1);
    let bytes = CARD.take();
    let other = Autopilot::<20, 20>::new().replay(Recording::new(&bytes));
    assert_eq!(other, Err(RecordingError::OtherType([104, 104, 64])));
    assert_eq!(replay(b""), Err(RecordingError::NotARecording));
    assert_eq!(
        replay(b"PPR\x02 and what a later version writes"),
        Err(RecordingError::OtherVersion(2))
    );
}

#[test]
fn a_recording_of_version_1_still_reads() {
    let (mut rays, mut statuses) = (0, Vec::new());
    let bytes = include_bytes!("../../data/stored/version-1.prec");
    let take = |event: Event<'_>| match event {
        Event::Chassis(chassis) => assert_eq!(chassis, CHASSIS),
        Event::Rays(_, packet) => rays += packet.len(),
        Event::Tick(tick) => statuses.push(tick.status),
        _ => panic!("{event:?}"),
    };
    Recording::new(bytes).read(take).unwrap();
    assert_eq!(read(bytes), ((1..=20).map(|it| it * 50).collect(), 0));
    assert_eq!((rays, statuses[0], statuses[19]), (4_500, Status::Driving, Status::Turning));
}
