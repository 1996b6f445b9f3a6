//! What differs on a core that has neither unaligned loads nor bit reversal, such as a Cortex-M0
//! or RV32. It moves a tile's words a byte at a time.

/// Arm cores have both from the Cortex-M3 up, and those are the ones with atomics. It is false on a
/// 16-bit chip too, where the table would take RAM. It is true on x86, so that the host's tests
/// cover this way and the emulated Cortex-M3 covers the other.
pub(super) const IS_BYTEWISE: bool = !cfg!(any(
    all(target_arch = "arm", target_has_atomic = "ptr"),
    target_arch = "aarch64",
    target_pointer_width = "16"
));

#[expect(clippy::indexing_slicing, reason = "only the compiler runs it")]
static REVERSED: [u8; 256] = {
    let (mut table, mut byte) = ([0; 256], 0);
    while byte < 256 {
        table[byte] = (byte as u8).reverse_bits();
        byte += 1;
    }
    table
};

/// The 32 bits of `bytes` from last to first. The table adds two instructions to each byte's load,
/// where shifts and masks would add five.
#[inline(always)]
#[expect(clippy::indexing_slicing, reason = "the table has an entry for every byte")]
pub(super) fn reversed(bytes: &[u8; 4]) -> u32 {
    if IS_BYTEWISE {
        let [a, b, c, d] = bytes;
        let byte = |byte: &u8| u32::from(REVERSED[usize::from(*byte)]);
        byte(a) << 24 | byte(b) << 16 | byte(c) << 8 | byte(d)
    } else {
        u32::from_le_bytes(*bytes).reverse_bits()
    }
}
