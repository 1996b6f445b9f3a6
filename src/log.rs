//! Logging through defmt. A log call needs a global logger at link time, and a host has none, so
//! the calls exist only on bare-metal targets.

/// `log!(debug, "format", args..)`, at any of defmt's levels.
macro_rules! log {
    ($level:ident, $($line:tt)*) => {
        #[cfg(all(feature = "defmt", target_os = "none"))]
        defmt::$level!($($line)*);
    };
}

pub(crate) use log;
