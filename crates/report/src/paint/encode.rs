//! PNG files with a palette: a third of the bytes to compress, for pictures that are mostly flat colour.

use std::cmp::Reverse;

use super::raster::Bitmap;

/// Colours that agree in this many bits of each channel count as one.
const BITS: usize = 5;
const PALETTE: usize = 256;

/// The pixels of nearly one colour.
#[derive(Clone, Copy, Default)]
struct Shade {
    pixels: u32,
    /// The colour of its longest run, so that flat areas keep their exact colour.
    colour: [u8; 3],
    longest_run: u32,
}

pub(super) fn png(bitmap: &Bitmap) -> Vec<u8> {
    let (palette, indices) = quantise(&bitmap.pixels);
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, bitmap.width as u32, bitmap.height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette.as_flattened());
    encoder.set_filter(png::Filter::NoFilter);
    encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&indices));
    written.expect("a picture with some pixels can be written to memory");
    file
}

/// The commonest shades, and the nearest of them to each pixel.
fn quantise(pixels: &[[u8; 3]]) -> (Vec<[u8; 3]>, Vec<u8>) {
    let mut shades = vec![Shade::default(); 1 << (3 * BITS)];
    let mut runs = Vec::new();
    for run in pixels.chunk_by(|a, b| a == b) {
        let key = run[0].iter().fold(0, |key, &channel| key << BITS | usize::from(channel) >> (8 - BITS));
        let (shade, length) = (&mut shades[key], run.len() as u32);
        shade.pixels += length;
        if length > shade.longest_run {
            (shade.colour, shade.longest_run) = (run[0], length);
        }
        runs.push((key, run.len()));
    }

    let mut used: Vec<_> = (0..shades.len()).filter(|&key| shades[key].pixels > 0).collect();
    used.sort_by_key(|&key| Reverse(shades[key].pixels));
    let palette: Vec<_> = used.iter().take(PALETTE).map(|&key| shades[key].colour).collect();
    let mut index_of = vec![0; shades.len()];
    for key in used {
        let nearest = (0..palette.len()).min_by_key(|&index| difference(palette[index], shades[key].colour));
        index_of[key] = nearest.unwrap_or_default() as u8;
    }

    let mut indices = Vec::with_capacity(pixels.len());
    for (key, length) in runs {
        indices.resize(indices.len() + length, index_of[key]);
    }
    (palette, indices)
}

fn difference(a: [u8; 3], b: [u8; 3]) -> u32 {
    a.into_iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flat_colours_stay_exact_among_thousands_of_others() {
        let flat = [200, 69, 44];
        let mut pixels: Vec<_> = (0..4000_u32).map(|n| [n * 7, n / 3, n * 13].map(|c| c as u8)).collect();
        pixels.extend([flat; 50]);
        let (palette, indices) = quantise(&pixels);
        assert_eq!((palette.len(), indices.len()), (PALETTE, pixels.len()));
        assert_eq!(palette[usize::from(indices[4020])], flat);
    }
}
