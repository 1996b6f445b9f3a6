//! Gives the library the sizes in `pivot.h`, or those in the environment, and the comments on that header's
//! enums, which are their texts.

use std::error::Error;
use std::path::PathBuf;

/// Each size, with the least that it may be. None may be over 1,024.
const SIZES: [(&str, usize); 7] = [
    ("MAP_ROWS", 1),
    ("MAP_COLS", 1),
    ("KEYFRAMES", 0),
    ("ROWS", 1),
    ("COLS", 1),
    ("RUNS", 1),
    ("LEGS", 1),
];

fn main() -> Result<(), Box<dyn Error>> {
    #[cfg(feature = "header")]
    write_header()?;
    println!("cargo::rerun-if-changed=pivot.h");
    let header = std::fs::read_to_string("pivot.h")?.replace('\r', "");
    let out = PathBuf::from(std::env::var("OUT_DIR")?);

    let (mut constants, mut built_for) = (String::new(), String::from("pivot_built_for"));
    println!("cargo::rustc-check-cfg=cfg(has_keyframes)");
    for (name, least) in SIZES {
        let size = size(&header, &format!("PIVOT_{name}"), least)?;
        constants += &format!("pub const PIVOT_{name}: usize = {size};\n");
        built_for += &format!("_{size}_{name}");
        match (name, size) {
            ("KEYFRAMES", 1) => return Err("PIVOT_KEYFRAMES must be 0, or from 2 to 1024".into()),
            ("KEYFRAMES", 2..) => println!("cargo::rustc-cfg=has_keyframes"),
            _ => {}
        }
    }
    println!("cargo::rustc-env=PIVOT_BUILT_FOR={built_for}");
    std::fs::write(out.join("sizes.rs"), constants)?;
    for name in ["PivotStatus", "PivotState", "PivotCause", "PivotLocatorStatus", "PivotCoverState"]
    {
        std::fs::write(out.join(name), texts(&header, name).ok_or(name)?)?;
    }
    Ok(())
}

#[cfg(feature = "header")]
fn write_header() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=src");
    println!("cargo::rerun-if-changed=cbindgen.toml");
    let config = cbindgen::Config::from_file("cbindgen.toml")?;
    cbindgen::Builder::new()
        .with_config(config)
        .with_src("src/lib.rs")
        .generate()?
        .write_to_file("pivot.h");
    Ok(())
}

fn size(header: &str, name: &str, least: usize) -> Result<usize, String> {
    println!("cargo::rerun-if-env-changed={name}");
    let given = std::env::var(name).ok();
    let default = || header.lines().find_map(|line| line.strip_prefix(&format!("#define {name} ")));
    let text = given.as_deref().or_else(default).unwrap_or_default();
    let size = text.parse().ok().filter(|size| (least..=1_024).contains(size));
    size.ok_or(format!("{name} must be a number from {least} to 1024, and is {text}"))
}

/// The number and the comment of each value of an enum, as a Rust array.
fn texts(header: &str, name: &str) -> Option<String> {
    let (_, rest) = header.split_once(&format!("\nenum {name}\n"))?;
    let values = rest.split_once("{\n")?.1.split_once("};")?.0;
    let (mut list, mut comment, mut number) = (String::new(), String::new(), -1);
    for line in values.lines().map(str::trim) {
        if let Some(words) = line.strip_prefix("//") {
            comment += words;
            continue;
        }
        number = match line.trim_end_matches(',').split_once(" = ") {
            Some((_, given)) => given.parse().ok()?,
            None => number + 1,
        };
        list += &format!("({number}, c{:?}),", comment.strip_prefix(' ')?);
        comment.clear();
    }
    Some(format!("[{list}]"))
}
