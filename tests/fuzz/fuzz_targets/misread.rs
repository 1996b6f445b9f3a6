//! The `solve` example's reader: a known board, in any form and amid any words, is read as that
//! board or refused. It never becomes another.
#![no_main]

#[path = "../../../examples/solve/floor.rs"]
#[expect(dead_code, reason = "the program uses the rest")]
mod floor;
#[path = "../../host/solve/forms.rs"]
#[expect(dead_code, reason = "the host tests use the rest")]
mod forms;
#[path = "../../../examples/solve/input/mod.rs"]
mod input;

#[derive(Debug, arbitrary::Arbitrary)]
enum Clutter {
    Known(u8),
    /// Words of the fuzzer's own, around a letter that keeps them from being a row.
    Words(String, String),
}

#[derive(Debug, arbitrary::Arbitrary)]
struct File {
    size: (u8, u8),
    blocked: u64,
    form: u8,
    above: Vec<Clutter>,
    below: Vec<Clutter>,
}

fn lines(clutter: &[Clutter]) -> String {
    let line = |clutter: &Clutter| match clutter {
        Clutter::Known(at) => forms::CLUTTER[usize::from(*at) % forms::CLUTTER.len()].into(),
        // Brackets could hold a second board, and `/*` could comment out the first.
        Clutter::Words(a, b) => format!("{a}z{b}").replace(|c| "\r\n[{(*".contains(c), ""),
    };
    clutter.iter().take(3).map(|clutter| line(clutter) + "\n").collect()
}

libfuzzer_sys::fuzz_target!(|file: File| {
    let (rows, cols) = (2 + file.size.0 % 7, 2 + file.size.1 % 7);
    let cell = |at: u8| if file.blocked >> at & 1 == 1 { '#' } else { '.' };
    let row = |row| (0..cols).map(|col| cell(8 * row + col)).chain(['\n']).collect::<String>();
    let drawing: String = (0..rows).map(row).collect();
    let forms = forms::forms(&drawing);
    let form = &forms[usize::from(file.form) % forms.len()];
    let text = format!("{}{form}\n{}", lines(&file.above), lines(&file.below));
    if let Ok(map) = input::read(&text, floor::Options::default()) {
        assert_eq!(map.floor.to_string(), drawing, "from\n{text}");
    }
});
