//! The manual.

#[doc = include_str!("navigator.md")]
pub mod navigator {}

#[doc = include_str!("locator.md")]
pub mod locator {}

#[doc = include_str!("real_map.md")]
pub mod real_map {}

#[doc = include_str!("motion.md")]
pub mod motion {}

#[doc = include_str!("firmware.md")]
pub mod firmware {}

#[doc = include_str!("drives.md")]
pub mod drives {}

#[doc = include_str!("control_loop.md")]
pub mod control_loop {}

#[doc = include_str!("stuck.md")]
pub mod stuck {}

#[doc = include_str!("c.md")]
pub mod c {}

#[doc = include_str!("small_chips.md")]
pub mod small_chips {}

#[doc = include_str!("solve.md")]
pub mod solve {}

#[doc = include_str!("search.md")]
pub mod search {}

#[doc = include_str!("drive_search.md")]
pub mod drive_search {}

#[doc = include_str!("performance.md")]
pub mod performance {}

#[doc = include_str!("checks.md")]
pub mod checks {}

#[doc = include_str!("changelog.md")]
pub mod changelog {}
