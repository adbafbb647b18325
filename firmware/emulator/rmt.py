"""Channel 0 of the RMT, and the WS2812B matrix that listens to it.

A pulse is read from memory at the moment when it is due, so a late refill spoils the frame.
"""

from dataclasses import dataclass

CONFIG, CLEAR, THRESHOLD, MEMORY = 0x16010, 0x16044, 0x16058, 0x16400
BLOCK_WORDS = 48
START = 1
ENDED, PASSED_THRESHOLD = 1, 1 << 8
CYCLES_PER_TICK = 2
TICK_NS = 12.5
# For a zero and a one: the least and most nanoseconds high, and then low. A bit must suit both.
FIRST_SHEET = [((250, 550), (700, 1000)), ((650, 950), (300, 600))]
VERSION_5_SHEET = [((220, 380), (580, 1000)), ((580, 1000), (580, 1000))]
SHORTEST_BIT_TICKS = 100


@dataclass
class Frame:
    start: int
    data: bytes


class Rmt:
    STATUS = 0x16038
    REGISTERS = range(0x16000, 0x17000)

    def __init__(self) -> None:
        self.status = 0
        self.frames: list[Frame] = []
        self._memory = [0] * (4 * BLOCK_WORDS)
        self._words = 0
        self._threshold = 0
        self._start = 0
        self._bits: list[int] = []
        self._next_pulse: int | None = None

    def write(self, offset: int, value: int, now: int) -> int:
        """Takes a write to a register, and gives what it then reads as."""
        if offset >= MEMORY:
            self._memory[(offset - MEMORY) // 4] = value
        elif offset == CLEAR:
            self.status &= ~value
        elif offset == THRESHOLD:
            self._threshold = value & 0x1FF
        elif offset == CONFIG and value & START:
            self._words = (value >> 16 & 7) * BLOCK_WORDS
            self._start, self._next_pulse, self._bits = now, now, []
            return value & ~START
        return value

    def next_event(self) -> int | None:
        """The soonest that the status may next change, if a frame is on its way."""
        if self._next_pulse is None or self.status:
            return self._next_pulse
        pulses = -(len(self._bits) + 1) % self._threshold
        return self._next_pulse + pulses * SHORTEST_BIT_TICKS * CYCLES_PER_TICK

    def run_until(self, now: int) -> None:
        while self._next_pulse is not None and self._next_pulse <= now:
            word = self._memory[len(self._bits) % self._words]
            high, low = word & 0x7FFF, word >> 16 & 0x7FFF
            if high == 0:
                self._end_frame()
                return
            self._bits.append(bit_of(word, high, low))
            self._next_pulse += (high + low) * CYCLES_PER_TICK
            if len(self._bits) % self._threshold == 0:
                self.status |= PASSED_THRESHOLD

    def _end_frame(self) -> None:
        number = int("".join(map(str, self._bits)), 2)
        self.frames.append(Frame(self._start, number.to_bytes((len(self._bits) + 7) // 8, "big")))
        self.status |= ENDED
        self._next_pulse = None


def bit_of(word: int, high: int, low: int) -> int:
    is_high_then_low = word & 0x8000_8000 == 0x8000
    for bit in 0, 1:
        ranges = [*FIRST_SHEET[bit], *VERSION_5_SHEET[bit]]
        times = zip(ranges, [high * TICK_NS, low * TICK_NS] * 2, strict=True)
        if is_high_then_low and all(least <= time <= most for (least, most), time in times):
            return bit
    raise RuntimeError(f"the pulse {word:#010x} is no WS2812B bit")
