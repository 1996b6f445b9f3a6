//! Each rule of ROS map_server's format, and the grid that is laid over its pixels.

use std::fs;
use std::path::{Path, PathBuf};

use fastrand::Rng;
use image::{DynamicImage, GrayImage, ImageBuffer, Luma, RgbaImage};
use pivot_planner::Point;

use super::floor::{Map, Options};
use super::source;

/// A folder with `map.pgm`, for one test.
pub struct Folder(pub PathBuf);

impl Folder {
    pub fn new(test: &str) -> Self {
        let path =
            Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{test}-{}", std::process::id()));
        fs::create_dir_all(&path).unwrap();
        Self(path)
    }

    pub fn greys(self, width: usize, greys: &[u8]) -> Self {
        let header = format!("P5\n# saved\n{width} {}\n255\n", greys.len() / width);
        fs::write(self.0.join("map.pgm"), [header.as_bytes(), greys].concat()).unwrap();
        self
    }

    pub fn drawn(self, drawing: &str) -> Self {
        let cells = drawing.lines().flat_map(|row| row.trim().bytes());
        let greys: Vec<_> = cells.map(|cell| if cell == b'#' { 0 } else { 254 }).collect();
        self.greys(drawing.lines().next().unwrap().trim().len(), &greys)
    }

    pub fn read(&self, changes: &[&str], options: Options) -> Result<Map, String> {
        source::read(yaml(changes).as_bytes(), &self.0.join("map.yaml"), options)
    }

    /// What each pixel of a one-row image is taken for, between two free ones.
    pub fn grounds(&self, changes: &[&str]) -> String {
        let blocked = |unknown_is_free| {
            let options = Options { unknown_is_free, ..Options::default() };
            self.read(changes, options).unwrap().floor.blocked
        };
        let signs = blocked(false).into_iter().zip(blocked(true));
        signs
            .map(|(cautious, bold)| {
                if bold {
                    '#'
                } else if cautious {
                    '?'
                } else {
                    '.'
                }
            })
            .collect()
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

/// As a saver writes it, but for `changes`. A change that is only a key removes it.
pub fn yaml(changes: &[&str]) -> String {
    let saved = [
        "image: map.pgm",
        "resolution: 0.05",
        "origin: [0, 0, 0]",
        "negate: 0",
        "occupied_thresh: 0.65",
        "free_thresh: 0.196",
    ];
    let key = |line: &str| line.split(':').next().map(String::from);
    let kept = saved.iter().filter(|line| changes.iter().all(|change| key(change) != key(line)));
    kept.chain(changes).filter(|line| line.contains(':')).map(|line| format!("{line}\n")).collect()
}

fn cell(size: u32) -> Options {
    Options { cell: Some(size), ..Options::default() }
}

#[test]
fn the_thresholds_part_free_unknown_and_blocked() {
    let folder = Folder::new("thresholds").greys(8, &[255, 206, 205, 90, 89, 0, 204, 255]);
    assert_eq!(folder.grounds(&[]), "..??##?.");
    assert_eq!(folder.grounds(&["mode: Scale"]), "..?####.");
    assert_eq!(folder.grounds(&["occupied_thresh: 1", "free_thresh: \"0.2\""]), "..??##?.");
}

#[test]
fn negate_is_a_number_or_a_boolean() {
    let folder = Folder::new("negate").greys(6, &[0, 49, 50, 165, 166, 0]);
    for negate in ["negate: 1", "negate: true", "negate: True", "negate: yes", "negate: ON"] {
        assert_eq!(folder.grounds(&[negate]), "..??#.");
    }
    let folder = folder.greys(3, &[255, 0, 255]);
    for negate in ["negate: false", "negate: no", "negate: Off"] {
        assert_eq!(folder.grounds(&[negate]), ".#.");
    }
}

#[test]
fn in_raw_mode_grey_is_the_occupancy_in_percent() {
    let folder = Folder::new("raw").greys(9, &[0, 19, 20, 65, 66, 100, 101, 255, 0]);
    assert_eq!(folder.grounds(&["mode: RAW"]), "..####??.");
}

#[test]
fn a_colour_is_its_darker_of_mean_and_luma_and_what_is_not_opaque_is_unknown() {
    let folder = Folder::new("colour");
    // By its luma the yellow would be free, and the green unknown. By its mean the violet would be unknown.
    let (white, yellow, green) = ([255; 4], [255, 255, 0, 255], [0, 255, 0, 255]);
    let pixels = [white, yellow, green, [160, 0, 200, 255], [255, 255, 255, 254], [0; 4], white];
    RgbaImage::from_raw(7, 1, pixels.concat()).unwrap().save(folder.0.join("map.png")).unwrap();
    assert_eq!(folder.grounds(&["image: map.png"]), ".?##??.");
}

#[test]
fn an_image_may_have_any_depth_and_an_absolute_path() {
    let folder = Folder::new("depth");
    let deep = ImageBuffer::<Luma<u16>, _>::from_raw(4, 1, vec![65535, 30000, 255, 65535]);
    DynamicImage::from(deep.unwrap()).save(folder.0.join("map.png")).unwrap();
    assert_eq!(folder.grounds(&["image: map.png"]), ".?#.");
    fs::write(folder.0.join("map.pgm"), "P2 4 1 15 15 8 0 15").unwrap();
    let image = format!("image: {}", folder.0.join("map.pgm").display());
    assert_eq!(Folder::new("elsewhere").grounds(&[&image]), ".?#.");
}

#[test]
fn the_top_row_is_north_and_the_board_is_cut_to_its_free_cells() {
    let folder = Folder::new("cut").drawn("#####\n##.##\n##..#\n#####\n#####");
    let map = folder.read(&["origin: [-1.0, 2.5, 0]"], Options::default()).unwrap();
    assert_eq!(map.floor.to_string(), ".#\n..\n");
    let scale = map.scale.unwrap();
    assert_eq!((scale.cell_size(), scale.top_left()), (50, Point::new(-900, 2700)));
    assert_eq!(map.remarks, [""; 0]);
}

#[test]
fn the_default_cell_is_the_resolution_rounded_up() {
    let folder = Folder::new("default-cell").drawn("...\n...");
    for (resolution, size) in [("0.0254", 26), ("0.05000000074505806", 50), ("1", 1000)] {
        let map = folder.read(&[&format!("resolution: {resolution}")], Options::default());
        assert_eq!(map.unwrap().scale.unwrap().cell_size(), size);
    }
}

/// The oracle tries every cell against every pixel, in tenths of a millimetre.
#[test]
fn a_cell_is_free_if_and_only_if_it_lies_wholly_on_free_pixels() {
    let (mut rng, mut folder, mut boards) = (Rng::with_seed(24), Folder::new("grid"), 0);
    for _ in 0..400 {
        let (width, height) = (rng.i32(1..12), rng.i32(1..12));
        let greys: Vec<_> =
            (0..width * height).map(|_| if rng.u8(..9) == 0 { 0 } else { 254 }).collect();
        folder = folder.greys(width as usize, &greys);
        let (pixel, size) =
            (rng.choice([250, 254, 500]).unwrap(), rng.choice([10, 25, 37, 50, 100]).unwrap());
        let [x, y] = [(); 2].map(|()| rng.i32(-999..999) * 10 + rng.choice([0, 0, -4, 3]).unwrap());
        let metres = |tenths| f64::from(tenths) / 1e4;
        let resolution = format!("resolution: {}", metres(pixel));
        let origin = format!("origin: [{}, {}, 0]", metres(x), metres(y));

        let is_free = |&(left, bottom): &(i32, i32)| {
            let overlaps = |cell, from| cell * 10 < from + pixel && from < (cell + size) * 10;
            // The image is moved to the nearest millimetre, and the grid lies on it.
            let [x, y] = [x, y].map(|at| (at + 5).div_euclid(10) * 10);
            let touches =
                |(col, up)| overlaps(left, x + col * pixel) && overlaps(bottom, y + up * pixel);
            let is_wall = |&(col, up): &(i32, i32)| {
                let is_inside = (0..width).contains(&col) && (0..height).contains(&up);
                !is_inside || greys[((height - 1 - up) * width + col) as usize] == 0
            };
            let pixels = (-1..=width).flat_map(|col| (-1..=height).map(move |up| (col, up)));
            let (walls, floor): (Vec<_>, Vec<_>) =
                pixels.filter(|&at| touches(at)).partition(is_wall);
            walls.is_empty() && !floor.is_empty()
        };
        let edges = |from: i32| (0..60).map(move |cells| (from + 5).div_euclid(10) + cells * size);
        let cells = edges(y).rev().flat_map(|bottom| edges(x).map(move |left| (left, bottom)));
        let expected: Vec<_> = cells.filter(is_free).collect();

        let Ok(Map { floor, scale, .. }) = folder.read(&[&resolution, &origin], cell(size as u32))
        else {
            assert_eq!(expected, []);
            continue;
        };
        let free = || floor.cells().filter(|&cell| floor.is_free(cell));
        let (rows, cols) = (|| free().map(|cell| cell.row), || free().map(|cell| cell.col));
        let sides = [rows().min(), cols().min(), rows().max(), cols().max()];
        assert_eq!(sides, [0, 0, floor.rows - 1, floor.cols - 1].map(Some), "a margin is left");

        let corner = scale.unwrap().top_left();
        let found = free().map(|cell| {
            (corner.x + i32::from(cell.col) * size, corner.y - i32::from(cell.row + 1) * size)
        });
        assert_eq!(found.collect::<Vec<_>>(), expected, "{resolution}, {origin}, cell {size}");
        boards += 1;
    }
    assert!(boards > 200);
}

#[test]
fn a_board_past_the_limit_says_which_cell_would_fit() {
    let folder = Folder::new("limit").greys(1100, &[254; 3300]);
    for size in [50, 1] {
        let refusal = folder.read(&[], cell(size)).unwrap_err();
        assert!(refusal.ends_with("1,024 a side; --cell 0.054 would fit"), "{refusal}");
    }
    assert_eq!(folder.read(&[], cell(54)).unwrap().floor.cols, 1018);
    // Only what is left after the cut counts.
    let folder = folder.greys(1100, &[[205; 76].as_slice(), &[254; 1024]].concat());
    assert_eq!(folder.read(&[], cell(50)).unwrap().floor.cols, 1024);
    let folder = folder.greys(1, &[[254; 1024].as_slice(), &[205; 76]].concat());
    assert_eq!(folder.read(&[], cell(50)).unwrap().floor.rows, 1024);
}

#[test]
fn an_image_alone_has_a_cell_for_each_pixel() {
    let read = |width, greys: &[u8], options| {
        let mut png = std::io::Cursor::new(Vec::new());
        let image = GrayImage::from_raw(width, greys.len() as u32 / width, greys.into()).unwrap();
        image.write_to(&mut png, image::ImageFormat::Png).unwrap();
        source::read(png.get_ref().as_slice(), Path::new(""), options)
    };
    let map = read(3, &[0, 206, 205, 0, 0, 0], Options::default()).unwrap();
    assert_eq!((map.floor.to_string().as_str(), map.scale.is_none()), ("#.#\n###\n", true));
    let map = read(3, &[0, 206, 205, 0, 0, 0], cell(200)).unwrap();
    assert_eq!((map.floor.cols, map.scale.unwrap().top_left()), (3, Point::new(0, 400)));

    let map = read(1024, &[[0].as_slice(), &[254; 1023]].concat(), Options::default()).unwrap();
    assert_eq!((map.floor.cols, map.remarks.len()), (1024, 0));
    let refusal = read(1025, &[254; 1025], Options::default()).unwrap_err();
    assert!(refusal.contains("1025x1 pixels, past the size limit"), "{refusal}");
    let map = read(1025, &[[0].as_slice(), &[254; 1024]].concat(), cell(10)).unwrap();
    assert_eq!((map.floor.cols, map.scale.unwrap().top_left()), (1024, Point::new(10, 10)));
    assert!(map.remarks[0].starts_with("cut the image"));
}

#[test]
fn a_yaml_and_a_board_are_told_apart() {
    let folder = Folder::new("apart").drawn(".#.");
    let read =
        |text: &str| source::read(text.as_bytes(), &folder.0.join("map.yaml"), Options::default());
    for text in [
        &format!("#\n#\n{}", yaml(&[])),
        &yaml(&[]).replace(": ", ":\u{A0}"),
        &format!("\u{FEFF}{}", yaml(&[]).replace('\n', "\r\n")),
        r#"{"resolution": 0.05, "origin": [0, 0, 0], "data": [[0, 100, 0]]}"#,
        "P2 garage\n.#.",
    ] {
        assert_eq!(read(text).unwrap().floor.to_string(), ".#.\n", "{text}");
    }
}

#[test]
fn what_is_wrong_is_refused_quickly_and_by_name() {
    let folder = Folder::new("refusals").drawn("..\n..");
    fs::write(folder.0.join("huge.pgm"), "P5 8001 8000 255 ").unwrap();
    fs::write(folder.0.join("short.pgm"), "P5 9 9 255 abc").unwrap();
    fs::write(folder.0.join("text.pgm"), "words").unwrap();
    let mut cases = vec![
        ("image: lost.pgm", "lost.pgm: No such file".into()),
        ("image: \"\\e[2J\"", r"\u{1b}[2J: ".into()),
        ("image: huge.pgm", "8001x8000 is outside the size limit".into()),
        ("image: short.pgm", "damaged or cut short".into()),
        ("image: text.pgm", "not a PGM, PNG or BMP".into()),
        ("resolution: 0", "`resolution` must be metres a pixel".into()),
        ("resolution: 0,05", "not \"0,05\"".into()),
        ("resolution: .nan", "`resolution` must be".into()),
        ("origin: [0, 0]", "`origin` must be [x, y, yaw]".into()),
        ("origin: [1e30, 0, 0]", "`origin` must be".into()),
        ("origin: [0, 0", "bad YAML".into()),
        ("negate: maybe", "`negate` must be 0, 1, false or true".into()),
        ("negate: 1", "no pixel is free".into()),
        ("occupied_thresh: 65", "`occupied_thresh` must be from 0 to 1, not 65".into()),
        ("free_thresh: 0.7", "`free_thresh` must be from 0 to `occupied_thresh`".into()),
        ("mode: binary", "`mode` must be trinary, scale or raw".into()),
    ];
    let keys = ["image", "resolution", "origin", "negate", "occupied_thresh", "free_thresh"];
    cases.extend(keys.map(|key| (key, format!("the key `{key}` is missing"))));
    for (change, refusal) in cases {
        let counted = allocation_counter::measure(|| {
            let found = folder.read(&[change], Options::default()).unwrap_err();
            assert!(found.contains(&refusal), "{change}: {found}");
        });
        assert!(counted.bytes_max < 1 << 20, "{change}: {}", counted.bytes_max);
    }
    assert!(folder.read(&[], cell(150)).unwrap_err().contains("try a finer --cell"));
}
