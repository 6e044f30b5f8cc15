//! Draws the home screen's icon: the four tiles of the page's own, on its paper.

use anyhow::Result;

const PAPER: [u8; 3] = [0xfb, 0xf6, 0xed];
/// Each tile's direction from the centre, and its colour.
const TILES: [([f32; 2], [u8; 3]); 4] = [
    ([-1.0, -1.0], [0xf5, 0xbd, 0x7a]),
    ([1.0, -1.0], [0xbd, 0x45, 0x29]),
    ([-1.0, 1.0], [0x2b, 0x76, 0x67]),
    ([1.0, 1.0], [0xff, 0xc9, 0x33]),
];

#[derive(Clone, Copy)]
pub enum Outline {
    /// For systems that show the icon as it is.
    Rounded,
    /// For systems that cut their own shape from it. The tiles stay within the circle that every shape keeps.
    Square,
}

pub fn png(side: u16, outline: Outline) -> Result<Vec<u8>> {
    let pixels = (0..side).flat_map(|y| (0..side).flat_map(move |x| pixel([x, y], side.into(), outline)));
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, side.into(), side.into());
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels.collect::<Vec<_>>())?;
    writer.finish()?;
    Ok(file)
}

fn pixel(place: [u16; 2], side: f32, outline: Outline) -> [u8; 4] {
    let [x, y] = place.map(|along| f32::from(along) + 0.5 - side / 2.0);
    let (tile_side, opacity) = match outline {
        Outline::Rounded => (0.33 * side, coverage([x, y], side, 0.22 * side)),
        Outline::Square => (0.28 * side, 1.0),
    };
    let offset = 0.56 * tile_side;
    let mut colour = PAPER.map(f32::from);
    for ([across, down], tile) in TILES {
        let covered = coverage([x - across * offset, y - down * offset], tile_side, 0.27 * tile_side);
        for (channel, paint) in colour.iter_mut().zip(tile) {
            *channel += covered * (f32::from(paint) - *channel);
        }
    }
    [colour[0], colour[1], colour[2], 255.0 * opacity].map(|channel| channel.round() as u8)
}

/// How much of the pixel at this distance from a rounded square's centre lies inside it, from 0 to 1.
fn coverage(from_centre: [f32; 2], side: f32, radius: f32) -> f32 {
    let [x, y] = from_centre.map(|along| (along.abs() - (side / 2.0 - radius)).max(0.0));
    (radius + 0.5 - x.hypot(y)).clamp(0.0, 1.0)
}
