//! Writes `pivot.h` from `src`.

fn main() {
    println!("cargo::rerun-if-changed=src");
    println!("cargo::rerun-if-changed=cbindgen.toml");
    cbindgen::Builder::new()
        .with_config(cbindgen::Config::from_file("cbindgen.toml").expect("cbindgen.toml is valid"))
        .with_src("src/lib.rs")
        .generate()
        .expect("cbindgen can read src/lib.rs")
        .write_to_file("pivot.h");
}
