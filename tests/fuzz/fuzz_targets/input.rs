//! The `solve` example's reader: whatever it accepts is a floor that it reads back the same.
#![no_main]

#[path = "../../../examples/solve/floor.rs"]
#[expect(dead_code, reason = "the program uses the rest")]
mod floor;
#[path = "../../../examples/solve/input/mod.rs"]
mod input;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match input::read(bytes) {
    Ok((floor, _)) => {
        assert_eq!(floor.blocked.len(), usize::from(floor.rows) * usize::from(floor.cols));
        assert_eq!(input::read(floor.to_string().as_bytes()).unwrap().0, floor);
    }
    Err(refusal) => assert!(!refusal.to_string().contains(char::is_control)),
});
