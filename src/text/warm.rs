//! Fetching text from memory ahead of its use.

/// Brings texts into the processor's cache. Asked for together, they come in a fraction of the time that each
/// would take when it is first needed.
#[inline]
pub fn warm<'t>(texts: impl IntoIterator<Item = &'t str>) {
    const CACHE_LINE: usize = 64;
    let touch = |sum, text: &str| text.as_bytes().chunks(CACHE_LINE).fold(sum, |sum, line| sum ^ line[0]);
    std::hint::black_box(texts.into_iter().fold(0, touch));
}
