//! The keys of a map_server YAML.

use pivot_planner::{Place, Point};
use serde_json::Value;
use serde_saphyr::UserMessageFormatter;

use super::super::source::printable;
use super::super::units::{angle, millimetres};
use super::pixels::Shading;

const KEYS: [&str; 6] =
    ["image", "resolution", "origin", "negate", "occupied_thresh", "free_thresh"];
/// The keys that `--save` adds, which ROS ignores.
pub const DOCK: &str = "pivot_dock";
pub const KEEP_OUT: &str = "pivot_keep_out";

const RAW_AND_NEGATED: &str = "in raw mode ROS 1 applies `negate` and Nav2 ignores it: write \
    `negate: 0`, and invert the image if its floor is white";

/// How many of the keys of a map_server YAML stand in `text`.
pub fn keys_in(text: &str) -> usize {
    let is_key = |(at, key): (usize, &str)| {
        text[at + key.len()..].trim_start_matches(['"', '\'', ' ']).starts_with(':')
    };
    KEYS.iter().filter(|key| text.match_indices(**key).any(is_key)).count()
}

/// Nav2 takes a number in quotes too.
pub fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.parse().ok()).filter(|number| number.is_finite())
}

pub struct Keys(serde_json::Map<String, Value>);

impl Keys {
    pub fn new(text: &str) -> Result<Self, String> {
        // A saver writes 20 nodes, and people add lists of waypoints.
        let options = serde_saphyr::options! {
            budget: serde_saphyr::budget! { max_depth: 64, max_nodes: 50_000 },
            emit_comments: false,
            reject_non_finite_typeless_float: false,
            with_snippet: false,
        };
        // Text from a web page may have a space that does not break.
        let text = text.replace(":\u{A0}", ": ");
        let keys = serde_saphyr::from_str_with_options(&text, options).map(Self);
        let keys = keys.map_err(|error| error.render_with_formatter(&UserMessageFormatter));
        keys.map_err(|cause| format!("bad YAML: {}", printable(&cause)))
    }

    /// The value of `key`, which `parse` takes if it is as `expected`.
    pub fn read<'a, T>(
        &'a self,
        key: &str,
        expected: &str,
        parse: impl FnOnce(&'a Value) -> Option<T>,
    ) -> Result<T, String> {
        let value = self.0.get(key).ok_or_else(|| format!("the key `{key}` is missing"))?;
        parse(value).ok_or_else(|| {
            let found = serde_json::to_string(value).unwrap_or_default();
            let found: String = found.chars().take(40).collect();
            format!("`{key}` must be {expected}, not {}", printable(&found))
        })
    }

    pub fn image(&self) -> Result<&str, String> {
        self.file("image")
    }

    fn file(&self, key: &str) -> Result<&str, String> {
        self.read(key, "a file's name", |name| name.as_str().filter(|name| !name.is_empty()))
    }

    /// The YAML of the map's keep-out mask.
    pub fn keep_out(&self) -> Result<Option<&str>, String> {
        self.0.get(KEEP_OUT).map(|_| self.file(KEEP_OUT)).transpose()
    }

    pub fn dock(&self) -> Result<Option<Place>, String> {
        let place = |dock: &Value| {
            let [x, y, yaw] = &dock.as_array()?[..] else { return None };
            let [x, y] = [x, y].map(|at| Some(millimetres(number(at)?).ok()?.round() as i32));
            Some(Place::new(Point::new(x?, y?), angle(number(yaw)?.to_degrees() % 360.0)))
        };
        self.0
            .get(DOCK)
            .map(|_| self.read(DOCK, "[x, y, yaw] in metres and radians", place))
            .transpose()
    }

    pub fn shading(&self) -> Result<Shading, String> {
        let is_negated = self.read("negate", "0, 1, false or true", |negate| {
            let whole = number(negate).filter(|number| number.fract() == 0.0);
            negate.as_bool().or(whole.map(|number| number != 0.0))
        })?;
        let fraction = |value| number(value).filter(|number| (0.0..=1.0).contains(number));
        let occupied = self.read("occupied_thresh", "from 0 to 1", fraction)?;
        let free = self.read("free_thresh", "from 0 to `occupied_thresh`", |value| {
            fraction(value).filter(|&free| free <= occupied)
        })?;
        let known = |mode: &Value| {
            let mode = mode.as_str()?.to_lowercase();
            ["trinary", "scale", "raw"].into_iter().find(|&name| name == mode)
        };
        let mode = self.0.get("mode").map(|_| self.read("mode", "trinary, scale or raw", known));
        let mode = mode.unwrap_or(Ok("trinary"))?;
        if mode == "raw" && is_negated {
            return Err(RAW_AND_NEGATED.into());
        }
        let (is_raw, is_trinary) = (mode == "raw", mode == "trinary");
        Ok(Shading { is_negated, is_raw, is_trinary, free, occupied, is_mask: false })
    }
}
