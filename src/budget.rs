//! How a call keeps its work within a bound.

use core::cell::Cell;

/// The work that a call may do, in estimated instructions of a Cortex-M0.
///
/// Each loop whose length depends on a map or a scan spends from it, and has a safe way to stop
/// early. It lives on the stack for one call, and is shared by all that the call does.
pub(crate) struct Budget {
    limit: i32,
    spent: Cell<i32>,
}

impl Budget {
    pub(crate) const fn new(limit: i32) -> Self {
        Self { limit, spent: Cell::new(0) }
    }

    #[inline(always)]
    pub(crate) fn spend(&self, work: i32) {
        self.spent.set(self.spent.get() + work);
    }

    #[inline(always)]
    pub(crate) fn spent(&self) -> i32 {
        self.spent.get()
    }

    /// It is negative once a last step has run over.
    #[inline(always)]
    pub(crate) fn left(&self) -> i32 {
        self.limit - self.spent.get()
    }

    #[inline(always)]
    pub(crate) fn is_spent(&self) -> bool {
        self.left() <= 0
    }
}
