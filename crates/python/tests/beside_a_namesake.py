"""Runs `connect4_rs` where another `connect4/` hides our name, as in alpha-zero-general.

It needs only NumPy. Given the address of a Ray instance, it tries the extras too.
"""

import multiprocessing
import os
import pickle
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path


def place_of_connect4():
    return find_spec("connect4").origin


def network(observations, masks):
    return masks, [0.0] * len(masks)


def use_the_core():
    import connect4_rs as c4

    things = [
        c4.Game("4453"),
        c4.Player("greedy"),
        c4.Solver(memory_mb=2),
        c4.BatchEnv(2),
        c4.IllegalAnswer("none"),
        c4.Search(network),
        c4.batched(network),
        c4.TextPlayer(str),
        c4.self_play(network, 1, simulations=2),
        c4.tournament(["random", "greedy"], games=2),
        c4.grade("greedy", positions=["12121"]),
        c4.grade_values(network, positions=["12121"]),
    ]
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(place_of_connect4) == place_of_connect4()
        twins = pool.apply(pickle.loads, [pickle.dumps(things)])
        assert pool.map(c4.Solver().score, [c4.Game("445533")]) == [18]
    assert list(map(type, twins)) == list(map(type, things))


def use_the_extras(address):
    import gymnasium
    import ray

    import connect4_rs.pettingzoo

    pickle.loads(pickle.dumps(connect4_rs.pettingzoo.env())).reset()
    for name in "connect4_rs.gymnasium:ConnectFour-v0", "ConnectFour-v0":
        pickle.loads(pickle.dumps(gymnasium.make(name, opponent="random").unwrapped)).reset()

    ray.init(address, runtime_env={"env_vars": {"PYTHONPATH": os.pathsep.join(sys.path)}})
    assert ray.get(ray.remote(place_of_connect4).remote()) == place_of_connect4()
    players = [lambda game: game.legal_columns[0], "random"]
    assert len(connect4_rs.tournament(players, games=2, backend="ray").games) == 2
    assert len(connect4_rs.self_play(network, 2, simulations=2, backend="ray").games) == 2
    with tempfile.TemporaryDirectory() as folder:
        connect4_rs.label(["445533"], folder, backend="ray")
        assert any(Path(folder).glob("*.parquet"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as project:
        namesake = Path(project, "connect4/__init__.py")
        namesake.parent.mkdir()
        namesake.write_text("raise SystemExit('the other connect4 was imported')")
        sys.path.insert(0, project)
        assert place_of_connect4() == str(namesake)
        use_the_core()
        if len(sys.argv) > 1:
            use_the_extras(sys.argv[1])
