//! What the checks on a chip share. The logger, the handlers and the exit status are those of
//! `examples/firmware`.
//!
//! A benchmark *suite* is a program `src/bin/NAME` and a file `figures/NAME.toml`. The program
//! checks every answer, and prints each [`figure!`]. `./measure --help` describes the rest.
#![no_std]

pub mod meter;
pub mod slices;

#[cfg(target_arch = "arm")]
pub use cortex_m_rt::entry;
#[cfg(target_arch = "riscv32")]
pub use riscv_rt::entry;

/// Prints a number for `measure`, under a name given as to `format!`.
#[macro_export]
macro_rules! figure {
    ($value:expr, $($name:tt)*) => {
        defmt::println!("{}\t{}", defmt::Display2Format(&format_args!($($name)*)), $value)
    };
}

/// Prints the size of each type.
#[macro_export]
macro_rules! sizes {
    ($($name:ty),*) => {$($crate::figure!(size_of::<$name>(), "size/{}", stringify!($name));)*};
}
