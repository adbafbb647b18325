//! Files as a viewer shows them.

use std::io::Cursor;

use connect4_engine::Rules;

#[derive(Clone, PartialEq)]
pub struct Image {
    pub width: usize,
    pub height: usize,
    /// As `0xRRGGBB`.
    pub pixels: Vec<u32>,
}

pub fn colour(channels: &[u8]) -> u32 {
    u32::from_be_bytes([0, channels[0], channels[1], channels[2]])
}

pub fn png(file: &[u8]) -> Image {
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut bytes).unwrap();
    let pixels = bytes.chunks(info.color_type.samples()).map(colour).collect();
    Image { width: info.width as usize, height: info.height as usize, pixels }
}

/// Shows each frame to `view`, and gives their times in hundredths of a second.
pub fn gif(file: &[u8], mut view: impl FnMut(usize, &Image)) -> Vec<u16> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    options.check_frame_consistency(true);
    let mut decoder = options.read_info(file).unwrap();
    let (width, height) = (decoder.width().into(), decoder.height().into());
    let (mut screen, mut times) =
        (Image { width, height, pixels: vec![0; width * height] }, vec![]);
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        assert_eq!(frame.dispose, gif::DisposalMethod::Keep);
        for (y, line) in frame.buffer.chunks(4 * usize::from(frame.width)).enumerate() {
            let start = (y + usize::from(frame.top)) * width + usize::from(frame.left);
            for (x, pixel) in line.chunks(4).enumerate().filter(|(_, pixel)| pixel[3] > 0) {
                screen.pixels[start + x] = colour(pixel);
            }
        }
        view(times.len(), &screen);
        times.push(frame.delay);
    }
    times
}

/// Where a board's cells are in an image.
pub struct Grid<'i> {
    pub image: &'i Image,
    pub rows: usize,
    pub corner: [f32; 2],
    pub cell: f32,
}

impl<'i> Grid<'i> {
    /// The board fills the image, with an eighth of a cell around the cells and five eighths below.
    pub fn filling(image: &'i Image, rules: Rules) -> Self {
        let cell = (image.width as f32 / (rules.columns() as f32 + 0.25)).floor();
        Self { image, rows: rules.rows(), corner: [cell / 8.0; 2], cell }
    }

    /// The pixel that is `offset` cells from the centre of a cell.
    pub fn at(&self, [column, row]: [usize; 2], offset: [f32; 2]) -> u32 {
        let x = self.corner[0] + (column as f32 - 0.5 + offset[0]) * self.cell;
        let y = self.corner[1] + ((self.rows - row) as f32 + 0.5 + offset[1]) * self.cell;
        self.image.pixels[y as usize * self.image.width + x as usize]
    }

    /// Between the emblem and the rim, and off every line through the centre.
    pub fn disc(&self, place: [usize; 2]) -> u32 {
        self.at(place, [0.11, 0.27])
    }

    pub fn is_ringed(&self, place: [usize; 2]) -> bool {
        self.at(place, [0.16, -0.39]) == 0xffffff
    }

    /// A grid of samples over the whole cell.
    pub fn samples(&self, place: [usize; 2]) -> Vec<u32> {
        let steps = || (-24..=24).map(|step| step as f32 / 50.0);
        steps().flat_map(|y| steps().map(move |x| self.at(place, [x, y]))).collect()
    }
}
