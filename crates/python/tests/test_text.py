import pytest
from networks import SMALL

from connect4 import Game, IllegalAnswer, Player, TextPlayer, grade, tournament


@pytest.mark.parametrize(
    ("reply", "number"),
    [
        ("4", 4),
        (" **4**.\n", 4),
        ("Column four", 4),
        ("column #12", 12),
        ("I'll drop my disc in the 4th column.", 4),
        ("The second column", 2),
        ("I play the second column from the right.", None),
        ("I play the third or fourth column.", None),
        ("My first thought is 5", 5),
        ("Move 6: column 3", 3),
        ("0", 0),
        ("-1", -1),
        ('{"column": 3, "reason": "it stops 4 in a row"}', 3),
        ('{"reason": "columns 2 and 6 are weak", "move": 3}', 3),
        ("In Connect 4, player 1 should take the middle: column 5.", 5),
        ("They threaten column 2 and column 6 is full, so I'll play in column 2.", 2),
        ("I choose column 3 to stop the threat in column 5.", 3),
        ("I play 3. If I play 5, you play 5 and win.", 3),
        ("I play 3. My opponent will then play 4.", 3),
        ("I won't play 3, I will play 6", 6),
        ("I play 2. Wait, that loses! I play 7.", 7),
        ("Answer: 6\nNext time I would play 1.", 6),
        ("I could play 1.\n**Final answer:**\n\n5\n\nThen I play 2.", 5),
        ("The answer is $\\boxed{7}$", 7),
        ("1. Look for wins.\n2. Look for blocks.\n\nI pick column 5", 5),
        ("<think>Answer: 1? No.</think>3", 3),
        ("<think>I play 1, or perhaps", None),
        ("Answer: 3 or 4", None),
        ("Columns 3, 4 and 5 look good.", None),
        ("Both 2 here and 6 there are fine", None),
        ("Do not play 4.", None),
        ("1 2 3 4 5 6 7", None),
        ("0.4", None),
        ("This one is hard.", None),
        ("9" * 40, None),
        ("\ud800", None),
        ("", None),
    ],
)
def test_the_column_is_read_unless_it_is_in_doubt(reply, number):
    assert TextPlayer.read_column(reply) == number


def test_the_prompt_holds_all_that_a_player_needs():
    def reader(prompt):
        board = "\n".join(line for line in prompt.splitlines() if set(line) <= set(". XO"))
        game = Game(board.strip(), SMALL)
        assert f"You are {'XO'[game.to_move - 1]}," in prompt
        return f"Let me see. Answer: {perfect(game) + 1}"

    perfect = Player("perfect", SMALL)
    report = grade(TextPlayer(reader), SMALL, positions=40)
    assert (report.player, report.perfect, report.illegal) == ("reader", 1, 0)


def test_illegal_answers_are_counted_apart_from_bad_ones():
    replies = iter(["1", "2", "8", "no idea", "4"])
    player = TextPlayer(lambda prompt: next(replies))
    report = grade(player, positions=["12121"] * 4 + ["444444"])
    assert (report.kept_outcome, report.illegal) == (0.2, 3)
    assert {row["kind"]: row["count"] for row in report.errors} == {"missed-block": 1, "illegal": 3}
    assert (player.replies, player.illegal, player.unreadable) == (5, 3, 1)
    result = tournament([TextPlayer(lambda prompt: "pass"), "random"], games=2)
    assert [game["end"] for game in result.games] == ["illegal"] * 2


def test_a_retry_says_what_was_wrong_and_a_fallback_comes_last():
    prompts = []

    def stubborn(prompt):
        prompts.append(prompt)
        return "4"

    with pytest.raises(IllegalAnswer, match="column 4 is full"):
        TextPlayer(stubborn, prompt=lambda game: game.position, retries=1)("444444")
    assert prompts[0] == "444444" and "column 4 is full. Choose one of 1, 2, 3, 5" in prompts[1]
    player = TextPlayer(stubborn, fallback=lambda game: 6)
    assert (player("444444"), player.illegal) == (6, 1)
