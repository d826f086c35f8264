"""What holds unless a user says otherwise. This module imports nothing, so `--help` can show these at once."""

DIE_SIZE = 16  # mm, the edge of a d6
HEIGHT = 200  # mm above the sheet at which a hand opens
WOBBLE = 15  # mm, a person's or a bot's error of aim, as one standard deviation
SPEED_ERROR = 0.08  # their error in a throw's velocity, as a share of its speed. It is assumed, not measured
ATTACK = 6  # dice
DEFENCE = 4  # dice
DEFENCE_STYLE = "best"
THROWS = 10_000  # in a batch
YAML = (".yaml", ".yml")  # the endings of the files that people write
