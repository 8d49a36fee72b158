"""Positions in brief: "p2; R 0,0; B 5; 2:R; 8:BB" is the phase, the land and the ships."""

from hypothesis import strategies as st

from goosekit import gold


def read(text):
    """The board, with the crew that the text shows, and the position."""
    phase, *parts = text.split("; ")
    land = [[int(s) for s in p[2:].split(",") if s != "-"] for p in parts if ":" not in p]
    ships = dict(part.split(":") for part in parts if ":" in part)
    aboard = {int(berth): ["RB".index(r) for r in riders] for berth, riders in ships.items()}
    board = gold.load().replace(crew=len(land[0]) + "".join(ships.values()).count("R"))
    return board, gold.position(board, *land, aboard=aboard, phase=int(phase[1:]))


@st.composite
def boards(draw, crew=3):
    ships = draw(st.integers(1, 4))
    berths = ships * draw(st.integers(-(-6 // ships), 6))
    a, b, c, d, octopus, rock = draw(st.permutations(range(berths)))[:6]
    end = draw(st.integers(2, 6))
    return gold.Board(
        gold=end + draw(st.integers(9, 11)),
        berths=berths,
        ships=ships,
        home_piers={draw(st.integers(1, end)): a, end: b},
        island_piers={end + 1: c, end + draw(st.integers(1, 3)): d},
        octopus=draw(st.sampled_from([octopus, None])),
        rock=draw(st.sampled_from([rock, None])),
        seats=draw(st.integers(1, 3)),
        crew=draw(st.integers(1, crew)),
        whole_crew=draw(st.booleans()),
    )
