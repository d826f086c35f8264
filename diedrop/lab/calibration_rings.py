"""The bands of the calibration sheet, which is both printed and simulated."""

RADII = (30.0, 50.0, 70.0, 90.0)  # mm; the last keeps clear of the dice that gather along the walls
BANDS = "ABCDE"  # from the middle out; the last is everything beyond the rings, in the tray or not
DROPS = 20


def band_words() -> list[str]:
    inner = [f"{low:g} to {high:g} mm" for low, high in zip((0, *RADII), RADII, strict=False)]
    return [*inner, f"beyond {RADII[-1]:g} mm"]
