//! The WS2812B matrix, on the RMT. The usual driver crates block for the 2 ms that a frame takes,
//! which is long enough to miss a detent.

use esp_hal::Blocking;
use esp_hal::gpio::{Level, OutputPin};
use esp_hal::peripherals::RMT;
use esp_hal::rmt::{Channel, PulseCode, Rmt, Tx, TxChannelConfig, TxChannelCreator};
use esp_hal::time::Rate;

const BYTES: usize = 192;
/// A zero and a one, in ticks of 12.5 ns. The times suit both the first data sheet and version 5.
const BITS: [PulseCode; 2] = [
    PulseCode::new(Level::High, 28, Level::Low, 72),
    PulseCode::new(Level::High, 64, Level::Low, 47),
];
/// All of the RMT's memory, which then needs a refill every 120 µs.
const MEMORY_BLOCKS: u8 = 4;

pub struct Matrix {
    channel: Channel<'static, Blocking, Tx>,
    pulses: [PulseCode; 8 * BYTES + 1],
}

impl Matrix {
    pub fn new(rmt: RMT<'static>, pin: impl OutputPin + 'static) -> Self {
        let config = TxChannelConfig::default()
            .with_clk_divider(1)
            .with_idle_output(true)
            .with_idle_output_level(Level::Low)
            .with_memsize(MEMORY_BLOCKS);
        let rmt = Rmt::new(rmt, Rate::from_mhz(80)).expect("80 MHz is the RMT's own clock");
        let channel = rmt.channel0.configure_tx(&config).expect("no other channel is in use");
        Self { channel: channel.with_pin(pin), pulses: [PulseCode::end_marker(); _] }
    }

    /// Sends a frame, and calls `meanwhile` over and over. The pause until the next one latches it.
    pub fn send(&mut self, bytes: &[u8; BYTES], mut meanwhile: impl FnMut()) {
        for (byte, pulses) in bytes.iter().zip(self.pulses.chunks_exact_mut(8)) {
            for (bit, pulse) in pulses.iter_mut().rev().enumerate() {
                *pulse = BITS[usize::from(byte >> bit & 1)];
            }
        }
        meanwhile();
        // A frame that fails is made good by the next.
        if let Ok(mut sending) = self.channel.reborrow().transmit(&self.pulses) {
            while !sending.poll() {
                meanwhile();
            }
            sending.wait().ok();
        }
    }
}
