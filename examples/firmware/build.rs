//! Links each target for the machine that emulates it.

use std::path::PathBuf;
use std::{env, fs};

fn main() {
    let target: String = env::var("TARGET").expect("Cargo sets TARGET");
    let out: PathBuf = env::var("OUT_DIR").expect("Cargo sets OUT_DIR").into();
    let is_riscv: bool = target.starts_with("riscv");
    let memory: &str = match target.as_str() {
        "thumbv6m-none-eabi" => "memory/microbit.x",
        _ if is_riscv => "memory/sifive-e.x",
        _ => "memory/mps2.x",
    };
    fs::copy(memory, out.join("memory.x")).expect("the memory map is in the package");

    println!("cargo::rerun-if-changed=memory");
    println!("cargo::rustc-link-search={}", out.display());
    if is_riscv {
        println!("cargo::rustc-link-arg-bins=-Tmemory.x");
    }
    println!("cargo::rustc-link-arg-bins=-Tlink.x");
    println!("cargo::rustc-link-arg-bins=-Tdefmt.x");
}
