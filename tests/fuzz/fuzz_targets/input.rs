//! The `solve` example's reader: no text makes it panic, or gets to the terminal unescaped.
#![no_main]

#[path = "../../../examples/solve/floor.rs"]
#[expect(dead_code, reason = "the program uses the rest")]
mod floor;
#[path = "../../../examples/solve/input/mod.rs"]
mod input;

libfuzzer_sys::fuzz_target!(|text: &str| match input::read(text, floor::Options::default()) {
    Ok(floor::Map { floor, .. }) => {
        assert_eq!(floor.blocked.len(), usize::from(floor.rows) * usize::from(floor.cols));
        assert!(!floor.blocked.is_empty());
    }
    Err(refusal) => assert!(!refusal.replace('\n', "").contains(char::is_control)),
});
