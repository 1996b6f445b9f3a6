//! The checksum of the stored formats.

/// CRC-32 as in zlib, of the bytes that gave `sum` and then of `bytes`.
pub(crate) fn crc(sum: u32, bytes: &[u8]) -> u32 {
    let step = |sum: u32, _| sum >> 1 ^ 0xEDB8_8320 & (sum & 1).wrapping_neg();
    !bytes.iter().fold(!sum, |sum, &byte| (0..8).fold(sum ^ u32::from(byte), step))
}

/// The same for little-endian `words` alone.
pub(crate) fn crc_of_words(words: &[u32]) -> u32 {
    words.iter().fold(0, |sum, word| crc(sum, &word.to_le_bytes()))
}
