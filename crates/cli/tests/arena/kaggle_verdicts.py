"""Holds `connect4 check --kaggle` to the real kaggle-environments. The argument is the binary."""

import multiprocessing
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from kaggle_environments import make

FIRST = "obs.board.index(0)"


def agent(answer, before=""):
    return f"{before}\ndef agent(obs, config):\n    return {answer}\n"


AGENTS = {
    "plain": agent(FIRST),
    "one_argument": f"def act(obs):\n    return {FIRST}\n",
    "prints": agent(f"print('thinking') or {FIRST}"),
    "copies_its_observation": agent("type(obs)(**obs).board.index(0)"),
    "imports_a_helper": agent(FIRST, "import helper"),
    "imports_a_helper_late": agent(f"__import__('helper') and {FIRST}"),
    "helper_last": agent(FIRST) + "def score(a, b, c):\n    return 0\n",
    "numpy_integer": agent(f"numpy.int64({FIRST})", "import numpy"),
    "float": agent(f"float({FIRST})"),
    "bool": agent(f"{FIRST} and {FIRST} or False"),
    "text": agent(f"str({FIRST})"),
    "none_for_column_0": agent(f"{FIRST} or None"),
    "none_always": agent("None"),
    "full_column": agent("3"),
    "counts_from_1": agent("7"),
    "negative": agent("-1"),
    "raises": agent("{}[obs.mark]"),
    "syntax_error": "def agent(obs, config)\n",
    "byte_order_mark": "\ufeff" + agent(FIRST),
    "own_file": agent(FIRST, "here = __file__"),
    "main_block": agent(FIRST) + "if __name__ == '__main__':\n    raise SystemExit\n",
    "slow_once": agent(
        f"obs.step == 2 and not os.path.exists(SEEN) and wait() or {FIRST}",
        "import os, time\nSEEN = f'seen-{os.getpgrp()}'\n"
        "def wait():\n    open(SEEN, 'w')\n    time.sleep(2.5)",
    ),
    "empty": "",
}


def passes_on_kaggle(path):
    """As Kaggle tries a new agent: against itself, and then in either seat."""
    for players in ([path, path], [path, "random"], ["random", path]):
        try:
            states = make("connectx").run(players)[-1]
        except Exception:
            return False
        if any(state.status != "DONE" for state in states):
            return False
    return True


binary, verdicts = Path(sys.argv[1]).resolve(), {}
# Our agents must find NumPy as Kaggle's do.
os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    for name, code in AGENTS.items():
        os.mkdir(name)
        path = Path(folder, name, "main.py")
        path.write_text(code, encoding="utf-8")
        path.with_name("helper.py").write_text("")
        # A new process, since Kaggle's runner keeps what an agent has imported.
        with multiprocessing.get_context("fork").Pool(1) as pool:
            theirs = pool.apply(passes_on_kaggle, [str(path)])
        ours = subprocess.run([binary, "check", "--kaggle", "--games=2", path], capture_output=True)
        assert ours.returncode == (0 if theirs else 1), (name, theirs, ours)
        verdicts[name] = theirs
assert verdicts["plain"] and not verdicts["numpy_integer"]
print(f"Kaggle agrees on {len(verdicts)} agents, of which {sum(verdicts.values())} pass")
