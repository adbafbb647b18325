"""Loads a script once, and reports what was skipped and what could play.

The report is a file of JSON lines. It tells of each statement as it begins, so that the host
knows which one to leave out if this process has to be killed.
"""

import json
import os
import re
import time
from typing import Any

from . import agents, bots, reach, stand_ins, statements
from .plan import Plan
from .script import Script, Skip, reason
from .statements import Statement

# What the script has skipped is listed up to here. The host shows fewer still.
MOST_LISTED = 200


class Rehearsal(Script):
    def __init__(self, plan: Plan, report: str) -> None:
        super().__init__(plan)
        self.report = os.open(report, os.O_WRONLY | os.O_CREAT | os.O_TRUNC)
        self.start = time.monotonic()
        self.running: list[str] = []

    def tell(self, **event: Any) -> None:
        os.write(self.report, json.dumps(event).encode() + b"\n")

    def begin(self, statement: Statement | None) -> None:
        self.running[:] = [*self.running, statement.key] if statement else self.running[:-1]
        key = self.running[-1] if self.running else None
        self.tell(running={"key": key, "seconds": time.monotonic() - self.start})

    def give_up(self, why: str) -> None:
        self.tell(stuck=why)
        os._exit(1)

    def perform(self) -> None:
        status, cause, offers, doubts = None, "", [agents.Offer(self.plan["agent"], 0)], []
        bot = reach.Reach(self.modules)
        try:
            loaded = bots.load(self)
            bot = reach.Reach(self.modules)
            if isinstance(loaded, bots.Call):
                doubts = loaded.course._doubts
                for module in self.modules:
                    for word in (*loaded.words, *loaded.course._uses):
                        bot.add_name(word, vars(module))
            elif loaded:
                bot.add_value(loaded.function)
                bot.add_name(self.plan["agent"] or "student", vars(self.module))
            else:
                offers = agents.offers(self.module, self.modules)
                for offer in offers:
                    bot.add_name(offer.name or "", vars(self.module))
                if not offers:
                    raise bots.NoBot(f"{self.plan['file']} has no function of an observation")
        except (bots.NoBot, statements.NotANotebook) as error:
            status, cause = "no-bot", str(error)
        except SyntaxError as error:
            status, cause = "start-failed", syntax_error(error)
        except Exception as error:
            status, cause = "start-failed", reason(error)
        if status == "no-bot" and (error_cell := next(filter(defines_agent, self.skips), None)):
            status, cause = "start-failed", f"{error_cell.statement.place}: {error_cell.why}"
        found = {
            "failure": status and [status, cause],
            "offers": offers,
            "doubts": doubts,
            "skipped": self.listed(bot),
            "insisted": self.insisted(bot),
            "known_skips": sorted({own.statement.key for own in self.skips}),
            "libraries": sorted(filter(is_library, bot.imports)),
            "written": bots.written_agent(self),
        }
        self.tell(found=found)

    def matters(self, skip: Skip, bot: reach.Reach) -> bool:
        return reach.matters(skip.statement, skip.names, bot, self.modules)

    def insisted(self, bot: reach.Reach) -> list[str]:
        """The block under `if __name__ == "__main__"` runs whole, or not at all."""
        needed = [own.statement for own in self.passed_over if self.matters(own, bot)]
        if any(own.is_guarded for own in needed):
            block = [own.statement for own in self.passed_over if own.statement.is_guarded]
            needed += [own for own in block if not self.plays_games(own)]
        return sorted({own.key for own in needed})

    def listed(self, bot: reach.Reach) -> list[dict[str, Any]]:
        skips = self.skips + [own for own in self.passed_over if own.why]
        # What scaffolding would have defined, so that its users are scaffolding too.
        missing: set[str] = set()
        listed = []
        for skip in sorted(skips, key=lambda own: own.order):
            matters = self.matters(skip, bot)
            lacks = isinstance(skip.cause, NameError) and skip.cause.name in missing
            is_scaffolding = (lacks or self.is_scaffolding(skip)) and not matters
            missing |= reach.names_bound(skip.statement) if is_scaffolding else set()
            listed.append(
                {
                    "place": skip.statement.place,
                    "text": shown(skip.statement.text),
                    "why": skip.why,
                    "is_scaffolding": is_scaffolding,
                    "matters": matters,
                }
            )
        return sorted(listed, key=lambda own: bool(own["is_scaffolding"]))[:MOST_LISTED]

    def is_scaffolding(self, skip: Skip) -> bool:
        pattern, text = self.plan["scaffolding"], skip.statement.text
        # A course that has its bot called has a game for people beside it.
        is_the_game = bool(self.plan["call"]) and skip.why in stand_ins.REFUSALS
        is_command = isinstance(skip.cause, stand_ins.NeedsAShell)
        is_matched = pattern and not skip.statement.is_definition and re.search(pattern, text)
        return bool(is_the_game or is_command or is_matched)


def is_library(module: str) -> bool:
    top = module.partition(".")[0]
    return bool(top) and not (os.path.exists(top) or os.path.exists(f"{top}.py"))


def defines_agent(skip: Skip) -> bool:
    """A cell with a slip in it, or a definition that fails, hides the agent that it holds."""
    return bool(re.search(r"\bdef +(\w*agent|\w+ *\(\s*_?obs)", skip.statement.text))


def shown(text: str) -> str:
    """Its first line, and a notebook's command as it was typed."""
    first, *rest = text.splitlines() or [""]
    first = re.sub(r"^get_ipython\(\)\.system\(.(.*).\)$", r"!\1", first)
    return first[:100] + (" ..." if rest or len(first) > 100 else "")


def syntax_error(error: SyntaxError) -> str:
    line = (error.text or "").strip()
    line += (
        "\nThat is Python 2, and bots run in Python 3." if "Missing parenth" in error.msg else ""
    )
    return f"{type(error).__name__} in {error.filename}, line {error.lineno}: {error.msg}\n{line}"
