//! Fetching memory ahead of its use. Asked for together, its lines come in a fraction of the time that each would
//! take when it is first needed.

const CACHE_LINE: usize = 64;
/// More would leave the cache before it is used.
const MAX_LINES: usize = 256;

/// Brings the start of each text into the processor's cache.
#[inline]
pub fn warm<'t>(texts: impl IntoIterator<Item = &'t str>) {
    texts.into_iter().for_each(|text| warm_lines(text.as_bytes(), |byte| u32::from(*byte)));
}

/// `read` takes any part of an item.
#[inline]
pub fn warm_lines<T>(items: &[T], read: impl Fn(&T) -> u32) {
    let lines = items.chunks(CACHE_LINE / size_of::<T>()).take(MAX_LINES);
    std::hint::black_box(lines.fold(0, |sum, line| sum ^ read(&line[0])));
}
