//! Reflexes: the moves that come before any order's own, whatever that order is.
//!
//! ```text
//! back_off  from what it has touched, or from what holds it
//! peer      turns to find out whether the front of the lidar is covered
//! escape    leaves a keep-out zone
//! ```

mod back_off;
mod escape;
mod peer;

pub(super) use back_off::BackOff;
pub(super) use escape::Escape;
pub(super) use peer::Peer;
