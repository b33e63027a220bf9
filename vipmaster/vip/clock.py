"""Time on a VIP: machine cycles, the CDP1861's interrupt, and the two timers that it drives.

The interrupt changes nothing but the clock, the timers and Q, and what it costs is known ahead.
So spending A cycles and then B is the same as spending A + B, and any span takes constant time.
"""

FRAME_RATE = 60
FRAME = 3668  # 262 lines of 14 cycles
DELAY_TICK = 8
SOUND_TICK = 4


class Clock:
    """Between calls, every interrupt that was due has been served: `cycles` < `due`."""

    __slots__ = ("cycles", "delay", "display_on", "due", "frame", "interrupt", "q", "sound")

    def __init__(self, first_interrupt: int, interrupt: int) -> None:
        self.interrupt = interrupt  # What one costs, with both timers at zero.
        self.cycles = 0
        self.frame = 0
        self.due = first_interrupt
        self.delay = 0
        self.sound = 0
        self.q = False
        self.display_on = True

    def spend(self, work: int) -> None:
        """Give the program `work` cycles, and serve the interrupts that fall in them."""
        self.cycles += work
        while self.cycles >= self.due:
            self._serve_interrupts()

    def idle(self) -> None:
        """The 1802's IDL: sleep until the next interrupt has been served."""
        self.spend(max(2, self.due - self.cycles))

    def work_until(self, cycle: int) -> int:
        """The least that must be spent for the clock to reach `cycle`."""
        work = cycle - self.cycles
        if cycle <= self.due or not self.display_on:
            return work
        # All interrupts before `cycle` but the last take their whole time from the program.
        whole, into_last = divmod(cycle - self.due, FRAME)
        delay, sound = self.delay, self.sound
        work -= self.interrupt * whole
        work -= DELAY_TICK * (delay if delay < whole else whole)
        work -= SOUND_TICK * (sound if sound < whole else whole)
        last = self.interrupt + DELAY_TICK * (delay > whole) + SOUND_TICK * (sound > whole)
        return work - (into_last if into_last < last else last)

    def turns_until(self, cycle: int, each: int) -> int:
        """How many turns of a loop that takes `each` cycles start before `cycle`."""
        return -(-self.work_until(cycle) // each)

    def near_picture_edge(self) -> bool:
        """EF1, which the CDP1861 raises for four lines around each end of the picture."""
        since_frame_start = (self.cycles - self.due) % FRAME
        return (since_frame_start + 30) % FRAME < 56 or 0 <= since_frame_start - 1762 < 56

    def _serve_interrupts(self) -> None:
        """Serve the interrupts that are due, as far as they all cost the same."""
        late = self.cycles - self.due
        if self.display_on:
            delay, sound = self.delay, self.sound
            cost = self.interrupt + (DELAY_TICK if delay else 0) + (SOUND_TICK if sound else 0)
            count = late // (FRAME - cost) + 1
            if count > 1:
                count = min(count, delay or count, sound or count)
            self.cycles += count * cost
            self.q = sound != 0
            if delay:
                self.delay = delay - count
            if sound:
                self.sound = sound - count
        else:
            count = late // FRAME + 1
        self.frame += count
        self.due += count * FRAME
