"""diedrop's throws against those recorded from PyBullet and MuJoCo. `python -m benchmarks.realism`"""

from collections import defaultdict

import numpy as np

from benchmarks.scenes import compared, recorded

THROWS = 4000
# Figures are off by a share of the 3D engines' value, or by millimetres, or by percentage points.
KINDS = {"scatter": "{:.0%}", "carry": "{:.0f} mm", "settle": "{:.0%}", "share": "{:.1%}"}


def main():
    sets, misses = defaultdict(list), []
    for title, entry in recorded().items():
        for name, ours, low, high, agrees in compared(entry, THROWS):
            kind, nearest = name.split("_")[0], min(max(ours, low), high)
            off = abs(ours - nearest) / (nearest if kind in ("scatter", "settle") else 1)
            sets[entry["set"]].append((title, kind, off, agrees))
            if not agrees:
                theirs = f"{low:g}" if low == high else f"{low:g} to {high:g}"
                misses.append(f"- {title}: {name} is {ours:g}, against {theirs}")
    print("| Scenes | Figures that agree | Scatter | Carry | Time to rest | Out, moved, tipped |")
    print("|---|---|---|---|---|---|")
    for name, rows in sets.items():
        titles, kinds, offs, agreed = map(np.array, zip(*rows, strict=True))
        cells = [f"{name} ({len(set(titles))})", f"{agreed.sum()} of {len(rows)}"]
        for kind, form in KINDS.items():
            cells.append(f"{form.format(offs[kinds == kind].mean())}, {form.format(offs[kinds == kind].max())}")
        print(f"| {' | '.join(cells)} |")
    print("", *misses, sep="\n")


if __name__ == "__main__":
    main()
