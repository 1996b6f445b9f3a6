//! A body's directions begin on the point that the user gave.

use fastrand::Rng;
use geo::{ConvexHull, Distance, Euclidean, MultiPoint, Point, Rect};
use serde_json::Value;

use super::bodies::{BAY, CART, OPEN};
use super::solve;

fn directions(args: &str, map: &str) -> String {
    solve(args, map).out.split_once("# blocked\n\n").expect(args).1.into()
}

#[test]
fn in_the_open_the_first_leg_starts_on_the_point() {
    let trip = "--cell 0.1 --radius 0.05 --from-xy 0.11,0.17,e --to-xy 0.55,0.15";
    assert_eq!(directions(trip, OPEN), "turn 2.6 degrees right\ndrive 0.44 m to 0.55,0.15\n");
    assert_eq!(
        directions(&format!("{trip} --grid-legs"), OPEN),
        "drive 0.04 m to 0.15,0.17\nturn 90 degrees right\ndrive 0.02 m to 0.15,0.15\n\
         turn 90 degrees left\ndrive 0.4 m to 0.55,0.15\n"
    );
    assert!(solve(&format!("{trip} --format svg"), OPEN).out.contains("\"translate(0.6 3.8) "));
}

#[test]
fn before_a_door_it_lines_up_first() {
    let door = "....#....\n.........\n.........\n.........\n....#....";
    assert_eq!(
        directions("--cell 0.1 --radius 0.15 --from-xy 0.15,0.299,e --to-xy 0.75,0.25", door),
        "turn 90 degrees right\ndrive 0.049 m to 0.15,0.25\n\
         turn 90 degrees left\ndrive 0.6 m to 0.75,0.25\n"
    );
}

#[test]
fn with_no_room_to_turn_it_keeps_its_heading_or_refuses() {
    let trip = |y| format!("{CART} --from-xy 0.17,{y},w --to-xy 0.65,0.45");
    let backed_out = directions(&trip(0.255), BAY);
    assert!(backed_out.starts_with("drive 0.28 m backward to 0.45,0.255\nturn "), "{backed_out}");
    let aisle: String = BAY.lines().map(|row| row[..1].repeat(50) + row + "\n").collect();
    let far = directions(&format!("{CART} --from-xy 0.17,0.255,w --to-xy 5.65,0.45"), &aisle);
    assert!(far.starts_with("drive 5.28 m backward to 5.45,0.255\n"), "{far}");
    // Its side would be 10 mm into the wall.
    let outcome = solve(&trip(0.27), BAY);
    assert_eq!((outcome.status, outcome.out.as_str()), (2, ""));
    assert!(outcome.err.contains("try --from-xy 0.15,0.25,west"), "{}", outcome.err);
}

/// The legs are driven by their turns and distances alone, and `geo` measures the room that is left.
#[test]
#[ignore = "slow: run it with -- --ignored"]
fn from_any_point_the_legs_touch_nothing_and_end_on_the_goal() {
    let (mut rng, mut driven) = (Rng::with_seed(26), 0);
    for _ in 0..400 {
        let blocked: Vec<_> = (0..144).map(|_| rng.u8(..25) == 0).collect();
        let row = |row: &[bool]| {
            row.iter().map(|&wall| if wall { "#" } else { "." }).collect::<String>() + "\n"
        };
        let map: String = blocked.chunks(12).rev().map(row).collect();
        let cells = (-1..13).flat_map(|x: i32| (-1..13).map(move |y: i32| [x, y]));
        let walls: Vec<_> = cells
            .filter(|&[x, y]| x.min(y) < 0 || x.max(y) > 11 || blocked[(12 * y + x) as usize])
            .map(|cell| cell.map(|at| f64::from(at) / 10.0))
            .map(|[x, y]| Rect::new((x, y), (x + 0.1, y + 0.1)).to_polygon())
            .collect();
        let (body, long, wide, padding) = rng
            .choice([
                ("--radius 0.11", 0.0, 0.0, 0.11),
                ("--padding 0.01 --footprint [[0.13,0.02],[0.13,-0.02],[-0.13,-0.02],[-0.13,0.02]]", 0.13, 0.02, 0.01),
            ])
            .unwrap();
        let [x, y] = [(); 2].map(|()| f64::from(rng.u32(100..1100)) / 1000.0);
        let goal = [(); 2].map(|()| f64::from(rng.u32(1..11) * 100 + 50) / 1000.0);
        let (heading, mut angle) =
            rng.choice([("e", 0.0), ("n", 90.0), ("w", 180.0), ("s", 270.0_f64)]).unwrap();
        let grid = if rng.bool() { "--grid-legs" } else { "" };
        let args = format!(
            "--cell 0.1 {body} {grid} --from-xy {x},{y},{heading} --to-xy {},{}",
            goal[0], goal[1]
        );
        let outcome = solve(&format!("{args} --format json"), &map);
        let answer: Value = serde_json::from_str(&outcome.out).unwrap_or_default();
        let Some(legs) = answer["legs"].as_array().filter(|legs| !legs.is_empty()) else {
            continue;
        };

        // Turns and distances are printed to 0.1 degree and 1 mm.
        let (mut at, slack) = (Point::new(x, y), 0.003);
        for leg in legs {
            let [turn, distance] = ["turn", "distance"].map(|key| leg[key].as_f64().unwrap());
            angle += turn;
            let ahead = Point::new(angle.to_radians().cos(), angle.to_radians().sin());
            let (left, to) = (Point::new(-ahead.y(), ahead.x()), at + ahead * distance);
            let offsets = [(long, wide), (long, -wide), (-long, wide), (-long, -wide)];
            let corners = [at, to].map(|end| {
                offsets.map(|(x, y)| end + ahead * x + left * (y + f64::signum(y) * 1e-6))
            });
            let swept = MultiPoint::new(corners.concat()).convex_hull();
            let circle = if turn == 0.0 { 0.0 } else { f64::hypot(long, wide) + padding };
            for wall in &walls {
                assert!(Euclidean.distance(&swept, wall) > padding - slack, "{args}\n{map}{leg}");
                assert!(Euclidean.distance(&at, wall) > circle - slack, "{args}\n{map}{leg}");
            }
            assert!(grid.is_empty() || turn % 90.0 == 0.0, "{args}\n{map}{leg}");
            at = to;
        }
        assert!(Euclidean.distance(at, Point::from(goal)) < slack, "{args}\n{map}");
        driven += 1;
    }
    assert!(driven > 80, "{driven}");
}
