//! `--cover`: a simulated sweep, as JSON, as text and as a picture.

use super::simulate::{ROUND, drive, number, room, ticks};
use super::solve;

const SWEEP: &str = "--simulate --from-xy 1,1,east --cover 0.4";
/// The room's east half.
const AREA: &str = "--area [[2,0],[4,0],[4,2.4],[2,2.4]]";

/// The centre of each of the room's cells, row after row.
fn centres() -> impl Iterator<Item = (f64, f64)> {
    (0..24 * 40).map(|cell| (0.05 + 0.1 * f64::from(cell % 40), 2.35 - 0.1 * f64::from(cell / 40)))
}

#[test]
fn it_sweeps_an_area_and_reports_what_the_tool_truly_passed_over() {
    let zone = "--keep-out [[3.5,0],[4,0],[4,0.6],[3.5,0.6]]";
    let args = format!("{ROUND} {SWEEP} {AREA} {zone} --obstacle 2.9,1.4,0.2,0.2");
    let (status, answer) = drive(&args);
    assert_eq!((status, &answer["done"]), (0, &true.into()));
    assert!((0.9..=1.0).contains(&number(&answer, "share")) && number(&answer, "clearance") > 0.0);

    let ticks = ticks(&answer);
    let sign = |(x, y): (f64, f64)| match () {
        () if x < 2.0 || (x - 2.9).abs().max((y - 1.4).abs()) < 0.1 || x > 3.5 && y < 0.6 => ' ',
        () if ticks.iter().any(|tick| (tick[1] - x).hypot(tick[2] - y) < 0.200_001) => '*',
        () => '!',
    };
    let signs: String = centres().map(sign).collect();
    let [swept, missed] = ['*', '!'].map(|sign| signs.matches(sign).count());
    assert!(missed > 0 && swept > 8 * missed, "{swept} and {missed}");
    let stated = ["swept", "missed"].map(|key| (100.0 * number(&answer, key)).round() as usize);
    assert_eq!(stated, [swept, missed]);

    // It does not stand for long to survey the program's large board.
    let first_move = ticks.iter().find(|tick| tick[1..] != ticks[0][1..]).unwrap();
    assert!(first_move[0] < 5.0, "{first_move:?}");

    let text = solve(&args, &room()).out;
    let lines: Vec<_> = text.lines().collect();
    let percent = format!("swept {:.1}% ", 100.0 * number(&answer, "share"));
    assert!(lines[0].starts_with("done in ") && lines[1].starts_with(&percent), "{text}");
    for (drawn, sign) in lines[3..27].concat().chars().zip(signs.chars()) {
        // An obstacle is drawn half a cell larger than it is.
        assert!(drawn == sign || drawn == 'o' || sign == ' ' && !"*!".contains(drawn), "{text}");
    }
    assert!(
        text.contains("! missed") && !text.contains('G') && text.ends_with(" done\n"),
        "{text}"
    );

    let svg = solve(&format!("{args} --format svg"), &room()).out;
    let document = roxmltree::Document::parse(&svg).unwrap();
    let cells = |colour| {
        let paths = document.descendants().filter(|node| node.attribute("stroke") == Some(colour));
        let runs = paths.flat_map(|path| path.attribute("d").unwrap().split('h').skip(1));
        runs.map(|run| run.split(['m', 'M']).next().unwrap().parse::<usize>().unwrap())
            .sum::<usize>()
    };
    assert_eq!([cells("#cfe3fb"), cells("#f0716a")], [swept, missed]);
    assert!(svg.contains(lines[1]));
}

#[test]
#[ignore = "slow: run it with -- --ignored"]
fn each_control_changes_the_sweep() {
    let plain = drive(&format!("{ROUND} {SWEEP} {AREA}")).1;
    for flag in ["--lanes-at -45", "--overlap 0.2", "--edge-laps 2", "--tool-at -0.1,0.05"] {
        let (status, answer) = drive(&format!("{ROUND} {SWEEP} {AREA} {flag}"));
        assert!(status == 0 && ticks(&answer) != ticks(&plain), "{flag}");
        assert!(number(&answer, "swept") > 0.9 * number(&plain, "swept"), "{flag}");
    }
    let [left, right] = ["left", "right"]
        .map(|side| ticks(&drive(&format!("{ROUND} {SWEEP} {AREA} --edges-on {side}")).1));
    assert!(left != right);
}

#[test]
fn a_room_that_is_shut_off_is_left_and_exits_with_3() {
    let (status, answer) =
        drive(&format!("{ROUND} {SWEEP} --off-in-transit --obstacle 2,1.2,0.1,2.4"));
    assert_eq!((status, &answer["done"]), (3, &false.into()));
    assert!((3.5..4.8).contains(&number(&answer, "left")), "{}", answer["left"]);
    assert!((0.0..1.5).contains(&number(&answer, "out_of_reach")));
}

#[test]
fn a_sweep_with_no_floor_in_reach_is_shown_and_exits_with_3() {
    let (status, answer) = drive(&format!("{ROUND} {SWEEP} --area [[0,2.2],[0.3,2.2],[0,2.4]]"));
    assert_eq!((status, &answer["done"]), (3, &false.into()));
    assert_eq!(answer["cause"], "the robot can reach no floor to sweep");
}

#[test]
fn a_bad_sweep_is_refused_with_the_cause() {
    let teeth: Vec<_> = (0..32).map(|x| format!("[0.{x:02},{}]", 1 + x % 2)).collect();
    for (args, cause) in [
        ("--from-xy 1,1,east --cover 0.4".into(), "--simulate"),
        (format!("--simulate {AREA}"), "--cover"),
        (format!("{SWEEP} --overlap 70"), "three quarters"),
        (format!("{SWEEP} --tool-at 70,0"), "within 2 m"),
        (format!("{SWEEP} --tool-at 0.1"), "two numbers"),
        ("--simulate --edge-laps 2".into(), "--cover"),
        (format!("{SWEEP} --to-xy 2,1"), "cannot be used with"),
        (format!("{SWEEP} --area [[0,0],[1,0],[0,1],[1,1]]"), "edges must not cross"),
        (format!("{SWEEP} --area [{},[1,0]]", teeth.join(",")), "at most 32 corners"),
        ("--simulate --from-xy 1,1,east --cover 400".into(), "from 1 to 30 cells wide"),
        (
            "--simulate --from-xy 0.1,2.3,east --cover 0.4".into(),
            "the start 0.1,2.3,east is blocked",
        ),
    ] {
        let outcome = solve(&format!("{ROUND} {args}"), &room());
        assert_eq!((outcome.status, outcome.out.as_str()), (2, ""), "{args}");
        assert!(outcome.err.contains(cause), "{args}: {}", outcome.err);
    }
}
