"""Runs one program against the wall clock."""

from vipmaster.app.context import Context
from vipmaster.app.debug_driver import DebugDriver
from vipmaster.app.debugging import attach
from vipmaster.app.drivers import Driver, PlainDriver
from vipmaster.app.pace import FrameClock
from vipmaster.debugger import Debugger
from vipmaster.game.match import Playable
from vipmaster.game.program import Program
from vipmaster.vip import FRAME_RATE
from vipmaster.vip.input.keypad_driver import run_until


class LiveProgram:
    """Its `driver` runs the frames: plainly at first, and under the debugger once that is open."""

    def __init__(self, program: Program, context: Context) -> None:
        self.program = program
        self.context = context
        self.driver: Driver = PlainDriver(self._run_frame)
        self._clock = FrameClock()

    @property
    def playable(self) -> Playable:
        return self.program

    @property
    def debug_driver(self) -> DebugDriver | None:
        return self.driver if isinstance(self.driver, DebugDriver) else None

    @property
    def speed(self) -> int:
        """How many times faster than a VIP it runs."""
        return 1

    @property
    def buzzing(self) -> bool:
        silent = self.context.preferences.muted or self._is_stopped or self.speed > 1
        return self.program.machine.buzzing and not silent

    def toggle_pause(self) -> None:
        (self.driver.resume if self.driver.paused else self.driver.pause)()

    def press(self, key: int) -> None:
        """Take a keypad key that will be lifted later."""
        self.program.keypad.press(key)

    def tap(self, key: int) -> None:
        """Take a keypad key from a keyboard that reports no releases."""
        self.program.keypad.tap(key)

    def advance(self, seconds: float) -> None:
        """Let this much of the host's time pass."""
        if self._is_stopped:
            self.driver.use_spare_time()
            return
        speed = self.speed
        for _ in range(self._clock.frames_in(seconds) * speed):
            self.driver.run_frame()
            if self._is_stopped or self.speed != speed:
                break

    def run_until_idle(self, seconds: float = 0.0) -> None:
        """Run at full speed until the program asks for a key, or for two seconds of its time."""
        keypad = self.program.keypad
        keypad.run_frame()
        run_until(lambda: keypad.idle, keypad.run_frame, 2 * FRAME_RATE - 1)

    def start_debugging(self, earlier: DebugDriver | None = None) -> DebugDriver:
        """Hand the driving to a debugger, which gets the breakpoints of an `earlier` one."""
        paused = self.driver.paused
        self.driver = driver = DebugDriver(self._attach(), self.context.texts("debugger.welcome"))
        if earlier:
            driver.debugger.points = earlier.debugger.points
            driver.debugger.displays = earlier.debugger.displays
        if not paused:
            driver.resume()
        return driver

    def close(self) -> None:
        """Wait for any work in the background."""

    @property
    def _is_stopped(self) -> bool:
        return self.driver.paused or bool(self.driver.fault)

    def _run_frame(self) -> None:
        self.program.keypad.run_frame()

    def _attach(self) -> Debugger:
        return attach(self.program, real_time=True)
