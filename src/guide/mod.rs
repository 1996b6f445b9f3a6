//! The manual. Begin with [`start`].

macro_rules! pages {
    ($($page:ident)*) => {$(
        #[doc = include_str!(concat!(stringify!($page), ".md"))]
        pub mod $page {}
    )*};
}

pages!(start autopilot recording own_map mapper orders locator cover solve firmware c bodies two_cells slices design performance checks changelog);
