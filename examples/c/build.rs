//! Writes `pivot.h` from `src`, with guards against a header and a library of different sizes.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=src");
    println!("cargo::rerun-if-changed=cbindgen.toml");
    let mut header = Vec::new();
    cbindgen::Builder::new()
        .with_config(cbindgen::Config::from_file("cbindgen.toml")?)
        .with_src("src/lib.rs")
        .generate()?
        .write(&mut header);
    let header = String::from_utf8(header)?;

    let (mut edits, mut built_for) = (Vec::new(), String::from("pivot_built_for"));
    let sizes = header.lines().filter_map(|line| line.strip_prefix("#define PIVOT_"));
    for (name, value) in sizes.filter_map(|size| size.split_once(' ')) {
        edits.push(format!("PIVOT_{name} != {value}"));
        if ["ROWS", "COLS", "RUNS", "LEGS"].contains(&name) {
            built_for += &format!("_{}_{name}", value.replace(|c: char| !c.is_alphanumeric(), "_"));
        }
    }
    println!("cargo::rustc-env=PIVOT_BUILT_FOR={built_for}");
    let header = header.replace("@EDITS@", &edits.join(" || \\\n    "));
    Ok(std::fs::write("pivot.h", header.replace("@BUILT_FOR@", &built_for))?)
}
