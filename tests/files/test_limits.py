import subprocess
import sys

import pytest

from diedrop.grid import Grid, load_grid

LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 15))
MERGES = "a0: &a0 {x: 1}\n" + "".join(f"a{n}: &a{n} {{<<: [{', '.join([f'*a{n - 1}'] * 9)}]}}\n" for n in range(1, 9))
TOO_MUCH = {
    "1 MB": "#" * 1_000_001,
    "20 deep": "name: " + "[" * 400_000,
    "limit of 20 deep": "a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}]\n" for n in range(1, 30)),
    "100,000 values": LAUGHS,
    "of 100,000 values": MERGES,
    "4 MB of text": f"name: &a {'x' * 500_000}\nlayout: [{'*a, ' * 50_000}]",
    "not set above": "name: &a [*a]",
    "not 27 by 1": "layout: " + ". " * 27,
    "not 1 by 41": "layout: |\n" + "  .\n" * 41,
    "250 regions": "regions:\n" + "".join(f"  R{n}: {{circle: [9, 9, 9]}}\n" for n in range(251)),
    "1,000 entries": f"regions: {{R: {{polygon: {[[n / 10, n * n / 1e4] for n in range(1001)]}}}}}",
    "at most 600": "sheet: [100000, 100000]",
    "at most 10,000": "techniques: {T: {cost: 99999999999999999999}}",
}
UNDER_A_CAP = """
import resource, sys
from diedrop import DiedropError, load_grid
resource.setrlimit(resource.RLIMIT_DATA, (500_000_000,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (30,) * 2)
for file in sys.argv[1:]:
    try:
        load_grid(file)
        print("accepted")
    except DiedropError as error:
        print(str(error).splitlines()[0])
"""


def test_each_limit_is_refused_under_a_memory_cap(tmp_path, monkeypatch):
    pytest.importorskip("resource")
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    files = [tmp_path / f"{number}.yaml" for number in range(len(TOO_MUCH))]
    for file, text in zip(files, TOO_MUCH.values(), strict=True):
        file.write_text(text)
    said = subprocess.run([sys.executable, "-c", UNDER_A_CAP, *files], capture_output=True, text=True, check=True)
    for limit, refusal in zip(TOO_MUCH, said.stdout.splitlines(), strict=True):
        assert limit in refusal


def test_a_grid_at_every_limit_loads(tmp_path):
    regions = {f"Spot {n}": {"circle": [9, 9, 9]} for n in range(249)}
    regions["Bowl"] = {"polygon": [[n / 10, n * n / 1e4] for n in range(1000)]}
    techniques = {"T": {"cost": 10_000, "damage": 10_000}}
    data = {"sheet": [600, 600], "techniques": techniques, "layout": [["T"] * 26] * 40, "regions": regions}
    (tmp_path / "big.yaml").write_text(str(data))
    grid = load_grid(tmp_path / "big.yaml")
    assert grid == Grid.from_data(data)
    assert grid.cells[grid.locate(580, 585)].name == "Z40"
