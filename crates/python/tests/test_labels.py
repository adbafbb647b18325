import os
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pyarrow.parquet as pq
import pytest

from connect4 import Game, Rules, Solver, label, sample_positions

SMALL = Rules(columns=5, rows=4)
POSITIONS = sample_positions(250, SMALL, seed=1)


def test_samples_are_distinct_and_seeded():
    positions = sample_positions(3000, plies=(3, 20), seed=4)
    games = [Game(position) for position in positions]
    boards = {min(game.grid().tobytes(), game.grid()[:, ::-1].tobytes()) for game in games}
    assert len(boards) == 3000
    assert {game.ply for game in games} == set(range(3, 21))
    assert not any(game.is_over for game in games)
    assert sample_positions(50, plies=(3, 20), seed=4) == positions[:50]
    assert sample_positions(50, plies=(3, 20), seed=5) != positions[:50]


def test_asking_for_more_positions_than_there_are():
    # Two discs can lie in 49 ways, of which one is its own mirror image.
    with pytest.raises(ValueError, match="found only 25 distinct"):
        sample_positions(26, plies=(2, 2))
    with pytest.raises(ValueError, match="within 0 to 41"):
        sample_positions(1, plies=(8, 42))


def test_rows_hold_the_solvers_scores(tmp_path, capsys):
    folder, solver = label(POSITIONS, tmp_path, SMALL, part_size=100), Solver(SMALL)
    assert "250/250" in capsys.readouterr().err
    assert len(list(folder.glob("*.parquet"))) == 3
    assert pd.read_parquet(folder).position.tolist() == POSITIONS
    for row in pq.read_table(folder).to_pylist():
        game = Game(row["position"], SMALL)
        assert [row[f"score_{column}"] for column in range(5)] == solver.score_columns(game)
        assert (row["score"], row["ply"]) == (solver.score(game), game.ply)
        assert row["best_column"] == solver.best_columns(game)[0]
        assert (row["grid"], row["to_move"]) == (game.grid().ravel().tolist(), game.to_move)


def test_resuming_redoes_only_missing_and_damaged_parts(tmp_path):
    whole = pq.read_table(label(POSITIONS, tmp_path, SMALL, part_size=100))
    kept, lost, torn = sorted(tmp_path.glob("*.parquet"))
    lost.unlink()
    torn.write_bytes(torn.read_bytes()[:100])
    before = kept.stat()
    assert pq.read_table(label(POSITIONS, tmp_path, SMALL, part_size=100)) == whole
    assert (kept.stat().st_ino, kept.stat().st_mtime_ns) == (before.st_ino, before.st_mtime_ns)


def test_a_folder_of_version_1_resumes(tmp_path):
    folder = shutil.copytree(Path(__file__).parent / "labels-version-1", tmp_path / "labels")
    label(["445533", "55466554422442623"], folder, part_size=1)
    assert pd.read_parquet(folder).score.tolist() == [18, 0]


def test_a_folder_of_estimates_of_version_1_resumes(tmp_path):
    folder = shutil.copytree(Path(__file__).parent / "estimates-version-1", tmp_path / "labels")
    label(["55", "121212"], folder, Rules(columns=9, rows=9), think=0.05, part_size=1)
    table = pd.read_parquet(folder)
    assert (table.proved[0], table.position.tolist(), table.estimate[1]) == (
        False,
        ["55", "121212"],
        1,
    )


def test_other_work_is_left_alone(tmp_path):
    label(POSITIONS[:5], tmp_path / "labels", SMALL)
    with pytest.raises(ValueError, match="holds other labels: positions_sha256"):
        label(POSITIONS[5:10], tmp_path / "labels", SMALL)
    with pytest.raises(FileExistsError, match="other files"):
        label(POSITIONS, tmp_path, SMALL)


def test_bad_positions_are_refused_before_any_work(tmp_path):
    with pytest.raises(ValueError, match=r"positions\[1\]: the game is over"):
        label(["4", "1212121"], tmp_path / "labels")
    assert not any(tmp_path.iterdir())


KILLED = """
import os, sys, connect4
os.fsync = lambda _: os._exit(9)
connect4.label(["445533", "4455"], sys.argv[1], part_size=1)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it relies on /proc and on locks")
def test_the_drafts_of_killed_runs_are_cleared_and_no_others(tmp_path: Path) -> None:
    import fcntl

    def kill_a_run() -> None:
        assert subprocess.run([sys.executable, "-c", KILLED, tmp_path], check=False).returncode == 9
        assert len(list(tmp_path.glob(".*"))) == 1

    kill_a_run()
    label(["445533", "4455"], tmp_path, part_size=1)
    (tmp_path / "part-00000001.parquet").unlink()
    kill_a_run()
    running = tmp_path / f".part-00000000.parquet.{os.getppid()}"
    elsewhere = tmp_path / ".part-00000000.parquet.999999999"
    kept = {running, elsewhere, tmp_path / ".notes.999999999"}
    for path in kept:
        path.touch()
    with elsewhere.open() as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        label(["445533", "4455"], tmp_path, part_size=1)
    assert set(tmp_path.glob(".*")) == kept


def test_what_is_not_proved_in_time_is_marked_as_an_estimate(tmp_path):
    rules = Rules(columns=9, rows=9)
    positions = ["55", "121212", "5555555554"]
    table = pd.read_parquet(label(positions, tmp_path, rules, think=0.05, progress=False))
    assert not table.proved[0] and pd.isna(table.score[0]) and abs(table.estimate[0]) < 1
    assert (table.best_column[1], table.estimate[1], table.estimate_0[1]) == (0, 1, 1)
    assert table.proved.tolist() == table.score.notna().tolist()
    assert pd.isna(table.estimate_4[2]) and table.estimate_3.notna().all()
    with pytest.raises(ValueError, match="format is connect4-estimates"):
        label(positions, tmp_path, rules)
    with pytest.raises(ValueError, match="lines of four"):
        label(positions[:1], tmp_path / "five", Rules(connect=5), think=0.05)
    assert not (tmp_path / "five").exists()


def test_with_time_enough_the_estimates_are_the_exact_labels(tmp_path):
    rules = Rules(columns=5, rows=4)
    positions = sample_positions(20, rules)
    exact = pd.read_parquet(label(positions, tmp_path / "exact", rules, progress=False))
    timed = pd.read_parquet(label(positions, tmp_path / "timed", rules, think=60, progress=False))
    assert timed.proved.all() and timed[exact.columns].equals(exact)


def test_estimates_are_made_on_ray_too(cluster, tmp_path):
    rules = Rules(columns=9, rows=9)
    label(["55", "121212"], tmp_path, rules, think=0.05, progress=False, backend="ray")
    table = pd.read_parquet(tmp_path)
    assert not table.proved[0] and table.estimate[1] == 1
