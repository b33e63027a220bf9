"""The machine's model: the memory map, display size and costs that an interpreter sets."""

from dataclasses import dataclass

from vipmaster.vip.clock import FRAME

WIDTH = 64
ROW_BYTES = WIDTH // 8


# Compared by identity, which makes it a cheap key for the cache of decoded opcodes.
@dataclass(frozen=True, slots=True, repr=False, eq=False)
class Model:
    """Addresses are those of a 4 KiB VIP, and costs are in machine cycles."""

    height: int
    program_start: int
    program_end: int
    stack_top: int
    work_area: int
    v0: int
    display_page: int
    first_interrupt: int
    interrupt_cycles: int  # with both timers at zero
    interrupt_routine: int
    clear_opcode: int
    clear_cycles: int
    sprite_setup: int  # before DXYN waits, with no rows
    sprite_row: int  # for each row drawn, unless it is in the last byte of the line
    sprite_finish: int
    sprite_finish_unclipped: int  # in place of that, if the bottom row was not reached

    def __repr__(self) -> str:
        return f"<Model {self.display}>"

    def __reduce__(self) -> tuple[object, ...]:
        return model_for, (self.display,)

    @property
    def display(self) -> str:
        """The display's size as `--display` takes it, such as "64x32"."""
        return f"{WIDTH}x{self.height}"

    @property
    def display_bytes(self) -> int:
        return ROW_BYTES * self.height

    def frame_start(self, frame: int) -> int:
        """The cycle at which a frame after the first starts."""
        return self.first_interrupt + FRAME * (frame - 1)

    def frame_at(self, cycle: int) -> int:
        """The frame in which a cycle falls."""
        return (cycle - self.first_interrupt) // FRAME + 1


# RCA's interpreter.
ONE_PAGE = Model(
    height=32,
    program_start=0x200,
    program_end=0xEA0,
    stack_top=0xECF,
    work_area=0xED0,
    v0=0xEF0,
    display_page=0x0F,
    first_interrupt=1512,
    interrupt_cycles=1832,  # 1024 of DMA and 808 of the processor's
    interrupt_routine=0x8146,
    clear_opcode=0x00E0,
    clear_cycles=3118,
    sprite_setup=132,
    sprite_row=50,
    sprite_finish=24,
    sprite_finish_unclipped=28,
)

# The same, as Andy Modla and Jef Winsor patched it in VIPER 1.03. Their display routine takes
# 0200-025F, and the second page of pixels pushes the stack and the registers down a page.
TWO_PAGE = Model(
    height=64,
    program_start=0x260,
    program_end=0xDA0,
    stack_top=0xDCF,
    work_area=0xDD0,
    v0=0xDF0,
    display_page=0x0E,
    first_interrupt=2984,
    interrupt_cycles=1840,
    interrupt_routine=0x0206,
    clear_opcode=0x0230,
    clear_cycles=5186,
    sprite_setup=138,
    sprite_row=62,
    sprite_finish=26,
    sprite_finish_unclipped=28,
)

MODELS = {model.display: model for model in (ONE_PAGE, TWO_PAGE)}


def model_for(display: object) -> Model:
    """The model with a display of this size, such as "64x64"."""
    if isinstance(display, str):
        name = display.strip().lower().replace("\N{MULTIPLICATION SIGN}", "x")
        if name in MODELS:
            return MODELS[name]
    raise ValueError(f"the display is {' or '.join(MODELS)}, not {display!r:.40}")
