"""Turns a game controller's events into presses of the arrows and the space bar."""

from collections.abc import Iterator

import pygame

EVENTS = frozenset(
    getattr(pygame, f"JOY{name}")
    for name in (
        "AXISMOTION",
        "HATMOTION",
        "BUTTONDOWN",
        "BUTTONUP",
        "DEVICEADDED",
        "DEVICEREMOVED",
    )
)
_AXES = {0: ("left", "right"), 1: ("up", "down")}
# The face buttons all fire. PlayStation and Switch controllers report their cross as buttons too.
_BUTTONS = dict.fromkeys(range(4), "space") | {11: "up", 12: "down", 13: "left", 14: "right"}
_DEAD_ZONE = 0.5


class GameController:
    def __init__(self) -> None:
        self._devices: dict[int, pygame.joystick.JoystickType] = {}  # Only open ones send events.
        self._held: dict[tuple[int, str, int], str] = {}  # By device, and by stick or button.

    def moves(self, event: pygame.event.Event) -> Iterator[tuple[str, bool]]:
        """Each control that this event moves, and whether it goes down."""
        before = set(self._held.values())
        self._take(event)
        after = set(self._held.values())
        yield from ((name, False) for name in sorted(before - after))
        yield from ((name, True) for name in sorted(after - before))

    def _take(self, event: pygame.event.Event) -> None:
        match event.type:
            case pygame.JOYDEVICEADDED:
                self._open(event.device_index)
            case pygame.JOYDEVICEREMOVED:
                self._devices.pop(event.instance_id, None)
                self._held = {
                    at: name for at, name in self._held.items() if at[0] != event.instance_id
                }
            case pygame.JOYAXISMOTION if event.axis in _AXES:
                self._lean((event.instance_id, "stick", event.axis), event.value)
            case pygame.JOYHATMOTION:
                self._lean((event.instance_id, "hat", 0), event.value[0])
                self._lean((event.instance_id, "hat", 1), -event.value[1])
            case pygame.JOYBUTTONDOWN if event.button in _BUTTONS:
                self._held[event.instance_id, "button", event.button] = _BUTTONS[event.button]
            case pygame.JOYBUTTONUP:
                self._held.pop((event.instance_id, "button", event.button), None)

    def _lean(self, axis: tuple[int, str, int], value: float) -> None:
        self._held.pop(axis, None)
        if abs(value) > _DEAD_ZONE:
            self._held[axis] = _AXES[axis[2]][value > 0]

    def _open(self, index: int) -> None:
        try:
            device = pygame.joystick.Joystick(index)
        except pygame.error:  # It has gone again, or may not be opened.
            return
        self._devices[device.get_instance_id()] = device
