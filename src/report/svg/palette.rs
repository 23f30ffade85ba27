//! Colours that colour-blind readers can distinguish. No picture relies on colour alone.

use std::fmt;

use crate::setup::Terrain;

/// Red, green and blue. It prints as `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Colour(u8, u8, u8);

pub(super) const fn hex(rgb: u32) -> Colour {
    Colour((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
}

/// The background.
pub(crate) const PAPER: Colour = hex(0xffffff);
/// Text.
pub(crate) const INK: Colour = hex(0x1c2430);
/// Secondary text.
pub(crate) const MUTED: Colour = hex(0x5b6675);
/// Axes and outlines.
pub(crate) const RULE: Colour = hex(0xc9ced6);
/// Grid lines and neutral areas.
pub(crate) const WASH: Colour = hex(0xeceef1);
/// The shaded range within the tolerance.
pub(crate) const BAND: Colour = hex(0xd3ebdf);
/// Hearts and diamonds.
pub(crate) const RED: Colour = hex(0xb8232f);
/// The back of a card.
pub(crate) const BACK: Colour = hex(0x51607a);

pub(crate) const BLUE: Colour = hex(0x0072b2);
pub(crate) const VERMILION: Colour = hex(0xd55e00);

/// Six of Okabe and Ito's colours, then five of Paul Tol's. In pairs, one side has the cool
/// colours and the other the warm ones.
pub(crate) const SERIES: [Colour; 11] = [
    BLUE,
    VERMILION,
    hex(0x009e73),
    hex(0xe69f00),
    hex(0xcc79a7),
    hex(0x56b4e9),
    hex(0x332288),
    hex(0x882255),
    hex(0x999933),
    hex(0x117733),
    hex(0xaa4499),
];

/// The colour of a seat, a side or an agent, by its index.
pub(crate) fn series(index: usize) -> Colour {
    SERIES[index % SERIES.len()]
}

/// They are pale, so that numbers and empires stand out on them.
pub(super) const TERRAINS: [(Terrain, Colour); 4] = [
    (Terrain::Snow, hex(0xfbfcfe)),
    (Terrain::Forest, hex(0xd3e6c3)),
    (Terrain::Desert, hex(0xf9efd2)),
    (Terrain::Water, hex(0xcbe1f2)),
];

/// A diverging scale, from orange at -1 through near white at 0 to blue at 1.
pub(crate) fn diverging(at: f64) -> Colour {
    let end = if at < 0.0 { hex(0xb84a00) } else { hex(0x08589e) };
    hex(0xf7f5f0).towards(end, at.abs())
}

impl Colour {
    /// Interpolates linearly to `other`, which a `fraction` of 1 reaches.
    pub(crate) fn towards(self, other: Self, fraction: f64) -> Self {
        let fraction = fraction.clamp(0.0, 1.0);
        let mix = |a: u8, b: u8| {
            (f64::from(a) * (1.0 - fraction) + f64::from(b) * fraction).round() as u8
        };
        Self(mix(self.0, other.0), mix(self.1, other.1), mix(self.2, other.2))
    }

    /// Black or white, whichever is easier to read on this colour.
    pub(crate) fn ink(self) -> Self {
        let linear = |channel: u8| libm::pow(f64::from(channel) / 255.0, 2.2);
        let luminance = 0.2126 * linear(self.0) + 0.7152 * linear(self.1) + 0.0722 * linear(self.2);
        if luminance > 0.28 { INK } else { PAPER }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.0, self.1, self.2)
    }
}
