//! The palette.

use std::fmt;

use serde::{Serialize, Serializer};

/// A colour, perhaps translucent. The named ones stay distinct under the common kinds of colour blindness.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Colour {
    pub(crate) rgb: [u8; 3],
    pub(crate) opacity: f32,
}

impl Colour {
    /// Text, and marks that belong to neither side.
    pub const INK: Self = Self::hex(0x22262b);
    /// Lesser text.
    pub const MUTED: Self = Self::hex(0x5d6570);
    /// Draws, baselines and whatever is not the point.
    pub const GREY: Self = Self::hex(0x98a0a8);
    /// Grid lines.
    pub const RULE: Self = Self::hex(0xe1e4e7);
    /// The background.
    pub const WHITE: Self = Self::hex(0xffffff);
    /// A target.
    pub const TARGET: Self = Self::hex(0x00896b);
    /// Data that belongs to neither side.
    pub const NEUTRAL: Self = Self::hex(0x5b5185);
    /// A second such colour.
    pub const ACCENT: Self = Self::hex(0xe09b1a);

    /// The colour of a side, in every chart, map and page.
    pub const fn side(side: usize) -> Self {
        Self::hex(if side == 0 { 0xc8452c } else { 0x1c69a8 })
    }

    pub(crate) const fn hex(value: u32) -> Self {
        let [_, red, green, blue] = value.to_be_bytes();
        Self { rgb: [red, green, blue], opacity: 1.0 }
    }

    /// The same colour, letting the ground show through.
    pub(crate) const fn faded(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    /// A share of the way to another colour.
    pub fn towards(self, other: Self, share: f32) -> Self {
        let mix = |from: u8, to: u8| (f32::from(from) * (1.0 - share) + f32::from(to) * share).round() as u8;
        Self { rgb: std::array::from_fn(|channel| mix(self.rgb[channel], other.rgb[channel])), ..self }
    }

    /// White or ink, whichever reads better on this colour.
    pub(crate) fn contrasting(self) -> Self {
        let [red, green, blue] = self.rgb.map(f32::from);
        if 0.3 * red + 0.59 * green + 0.11 * blue < 140.0 { Self::WHITE } else { Self::INK }
    }
}

/// As CSS writes it.
impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.rgb;
        write!(f, "#{red:02x}{green:02x}{blue:02x}{:02x}", (self.opacity * 255.0).round() as u8)
    }
}

impl Serialize for Colour {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
