//! The operations of [`Cpu`](super::Cpu) in plain Rust.

const ONES: u64 = 0x0101_0101_0101_0101;
const HIGHS: u64 = ONES << 7;

/// For each byte, the places of its set bits.
const PLACES: [[u8; 8]; 256] = {
    let mut places = [[0; 8]; 256];
    let mut entry = 0;
    while entry < 256 * 8 {
        let (byte, place) = (entry / 8, entry % 8);
        if byte >> place & 1 == 1 {
            places[byte][(byte & ((1usize << place) - 1)).count_ones() as usize] = place as u8;
        }
        entry += 1;
    }
    places
};

/// Broadword select: prefix sums of the bytes' popcounts find the byte without a branch.
#[inline(always)]
pub(super) fn nth_bit(set: u64, skipped: u32) -> u32 {
    let pairs = set - (set >> 1 & (0x55 * ONES));
    let nibbles = (pairs & (0x33 * ONES)) + (pairs >> 2 & (0x33 * ONES));
    let prefix_sums = ((nibbles + (nibbles >> 4)) & (0x0F * ONES)).wrapping_mul(ONES);
    let is_beyond = !(((u64::from(skipped) * ONES) | HIGHS) - prefix_sums) & HIGHS;
    let shift = is_beyond.trailing_zeros() & 56;
    let left = skipped - u32::from((prefix_sums << 8 >> shift) as u8);
    shift + u32::from(PLACES[usize::from((set >> shift) as u8)][left as usize & 7])
}

#[inline(always)]
pub(super) fn cells_where(mut cells: u64, test: impl Fn(usize) -> bool) -> u64 {
    let mut kept = 0;
    // There are seldom more than three cells, and a fixed number spares an unpredictable branch.
    loop {
        for _ in 0..3 {
            let lowest = cells & cells.wrapping_neg();
            kept |= lowest & u64::from(test(cells.trailing_zeros() as usize % 64)).wrapping_neg();
            cells ^= lowest;
        }
        if cells == 0 {
            return kept;
        }
    }
}

#[inline(always)]
pub(super) fn with_values(cells: u64, values: &[u8; 64], wanted: u64) -> u64 {
    cells_where(cells, |cell| wanted.wrapping_shr(values[cell].into()) & 1 == 1)
}

#[inline(always)]
pub(super) fn highest(mut cells: u64, kinds: &[u8; 64], scores: &[u8; 16]) -> (u64, u8) {
    let (mut best, mut top) = (0, 0);
    while cells != 0 {
        let cell = cells.trailing_zeros();
        let score = scores[usize::from(kinds[cell as usize]) % 16];
        best = if score > top { 0 } else { best } | u64::from(score >= top) << cell;
        top = top.max(score);
        cells &= cells - 1;
    }
    (best, top)
}
