//! Links each target for the machine that emulates it.

use std::path::PathBuf;
use std::{env, fs};

fn main() {
    let target = env::var("TARGET").expect("Cargo sets TARGET");
    let out = PathBuf::from(env::var("OUT_DIR").expect("Cargo sets OUT_DIR"));
    let is_riscv = target.starts_with("riscv");
    let memory = if is_riscv { "memory/virt.x" } else { "memory/mps2.x" };
    fs::copy(memory, out.join("memory.x")).expect("the memory map is in the package");

    println!("cargo::rerun-if-changed=memory");
    println!("cargo::rustc-link-search={}", out.display());
    if is_riscv {
        println!("cargo::rustc-link-arg-bins=-Tmemory.x");
    }
    if target.starts_with("thumbv6m") {
        fs::copy("memory/microbit.x", out.join("microbit.x")).expect("so are these limits");
        for test in ["selftest", "errand", "survey"] {
            println!("cargo::rustc-link-arg-bin={test}=-Tmicrobit.x");
        }
    }
    println!("cargo::rustc-link-arg-bins=-Tlink.x");
    println!("cargo::rustc-link-arg-bins=-Tdefmt.x");
}
