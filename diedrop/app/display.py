"""The system's window and its pixels."""

import pygame

# These measure windows in points. `set_mode` cannot ask them for every pixel, and `Window` can only show all at once.
IN_POINTS = ("cocoa", "wayland")
_window: pygame.Window | None = None


def create(size: tuple[int, int], title: str, icon: pygame.Surface) -> None:
    global _window
    if pygame.display.get_driver() in IN_POINTS:
        _window = pygame.Window(title, size, resizable=True, allow_high_dpi=True)
        _window.set_icon(icon)
        _window.get_surface()  # which also sets the format that pictures are converted to
    else:
        _window = None
        pygame.display.set_caption(title)
        pygame.display.set_icon(icon)
        pygame.display.set_mode(size, pygame.RESIZABLE)


def surface() -> pygame.Surface:
    found = _window.get_surface() if _window else pygame.display.get_surface()
    assert found is not None
    return found


def area() -> int:
    """In pixels; 0 until there is a window."""
    return surface().width * surface().height if _window or pygame.display.get_surface() else 0


def density() -> float:
    """Pixels to one of the points in which the system gives the mouse's position: 2 on a Retina screen."""
    return surface().width / _window.size[0] if _window else 1


def show(patches: list[pygame.Rect]) -> None:
    if _window:
        _window.flip()
    else:
        pygame.display.update(patches)
