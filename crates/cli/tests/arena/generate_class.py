"""Makes a class as a course site gives it: generate_class.py SITE STUDENTS FOLDER [FLAG...]

SITE is moodle, canvas or github. FOLDER gets `submissions.zip` or `submissions`, the site's
`gradebook.csv`, and `expected.json`, which has each student's status and whether the bot plays.
Every fifth submission is broken, each in the next way. `--corrected` mends the first of them.
`--harmless` replaces the one that only a sandbox stops.
"""

import csv
import io
import json
import sys
import tarfile
import zipfile
from pathlib import Path

NAMES = ["Ada", "bo", "Céline", "李", "Дмитрий", "O'Neil", "=Eve", "<b>Fay"]

HELPERS = """
def wins(board, column, mark):
    row = max(row for row in range(6) if board[7 * row + column] == 0)
    def run(down, right):
        r, c = row + down, column + right
        length = 0
        while 0 <= r < 6 and 0 <= c < 7 and board[7 * r + c] == mark:
            r, c, length = r + down, c + right, length + 1
        return length
    return any(run(d, r) + run(-d, -r) >= 3 for d, r in [(0, 1), (1, 0), (1, 1), (1, -1)])
"""
AGENT = """
def agent(obs, config):
    legal = [column for column in ORDER if obs.board[column] == 0]
    urgent = [c for mark in (obs.mark, 3 - obs.mark) for c in legal if wins(obs.board, c, mark)]
    return (urgent + legal)[0]
"""
PYTHON_PROGRAM = """
import json, sys
for line in sys.stdin:
    legal = json.loads(line)["legal"]
    print(legal[NUMBER % len(legal)])
"""
MATLAB = """function columns = my_player(grid, player, connect, difficulty)
  columns = circshift(find(grid(1, :) == 0), NUMBER);
end
"""
C = r"""#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int main(void) { /* NUMBER */
    static char line[9999];
    while (fgets(line, sizeof line, stdin)) {
        printf("%d\n", atoi(strstr(line, "\"legal\":[") + 9));
        fflush(stdout);
    }
}
"""
CPP = {
    "src/main.cpp": """#include <iostream>
#include "choose.hpp"
int main() { // NUMBER
    for (std::string line; std::getline(std::cin, line);) std::cout << choose(line) << std::endl;
}
""",
    "src/choose.cpp": r"""#include "choose.hpp"
char choose(const std::string &line) { return line[line.find(']', line.find("legal")) - 1]; }
""",
    "include/choose.hpp": "#include <string>\nchar choose(const std::string &line);\n",
}
JAVA = """package course.four;
import java.util.Scanner;
public class Bot { // NUMBER
    public static void main(String[] arguments) {
        for (Scanner in = new Scanner(System.in); in.hasNextLine();) {
            String line = in.nextLine();
            System.out.println(line.charAt(line.indexOf("legal") + 8));
        }
    }
}
"""
RUST = """fn main() { // NUMBER
    for line in std::io::stdin().lines().map(Result::unwrap) {
        println!("{}", &line[line.find("legal").unwrap() + 8..][..1]);
    }
}
"""
CARGO = '[package]\nname = "four"\nversion = "0.1.0"\nedition = "2021"\n'
PDF = b"%PDF-1.4\n\xe2\xe3"


def as_bytes(content):
    return content if isinstance(content, bytes) else content.encode()


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def tarred(files):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(as_bytes(content))
            archive.addfile(member, io.BytesIO(as_bytes(content)))
    # The header's time would make each copy another submission.
    return data.getvalue()[:4] + bytes(4) + data.getvalue()[8:]


def notebook(*cells):
    cells = [{"cell_type": "code", "source": cell.splitlines(True)} for cell in cells]
    return json.dumps({"cells": cells, "nbformat": 4})


def working(number):
    def own(text):
        return text.replace("NUMBER", str(number))

    order = sorted(range(7), key=lambda column: abs(column - number % 7))
    agent = f"ORDER = {order}  # {number}\n{HELPERS}{AGENT}"
    loading = f"import json\nfrom helpers import wins\nORDER = json.load(open('%s'))\n{AGENT}"
    beside = {"helpers.py": HELPERS, "order.json": json.dumps(order) + " " * number}
    mac = {"__MACOSX/work/._agent.py": b"\0\5\26\7", "work/.DS_Store": b"\0"}
    wrapped = {f"work/{name}": content for name, content in beside.items()}
    kaggles = loading % "/kaggle_simulations/agent/order.json"
    return [
        {"agent.py": agent},
        {"work.zip": zipped({"work/agent.py": loading % "order.json", **wrapped, **mac})},
        {"hw.ipynb": notebook("!pip install x", "%%writefile submission.py\n" + agent)},
        {"Untitled.ipynb": notebook("import absent", agent, "absent.evaluate(agent)")},
        {"submission.tar.gz": tarred({"main.py": kaggles, **beside})},
        {"my_player.m": own(MATLAB), "report.pdf": PDF},
        {"play.py": own(PYTHON_PROGRAM)},
        {"bot.c": own(C)},
        {"four.zip": zipped({name: own(text) for name, text in CPP.items()})},
        {"four.c": own(C), "Makefile": "four: four.c\n\t$(CC) -o four four.c\n"},
        {"java.zip": zipped({"src/course/four/Bot.java": own(JAVA)})},
        {"bot.rs": own(RUST)},
        {"four.zip": zipped({"four/Cargo.toml": CARGO, "four/src/main.rs": own(RUST)})},
        {"MY AGENT.PY": "\ufeff" + agent.replace("\n", "\r\n")},
        {"all.ZIP": zipped({"code.zip": zipped({"агент.py": agent}), "report.pdf": PDF})},
    ]


USER = "\ndef agent(obs, config): return table[0]\n"
HOG = {"agent.py": "table = b'x' * (3 << 30)" + USER}
BROKEN = [
    ("start-failed", {"agent.py": "def agent(obs, config)\n    return 3\n"}),
    ("build-failed", {"bot.c": "int main(void) { return column; }\n"}),
    ("no-bot", {"report.pdf": PDF}),
    ("ok", {"agent.py": "def agent(obs, config):\n    return 99\n"}),
    ("start-failed", {"agent.py": "from absent import table" + USER}),
    ("no-bot", {"work.zip": zipped({"agent.py": AGENT})[:-30]}),
    ("build-failed", {"Bot.java": "class Bot { public static void main(String[] a) { x } }\n"}),
    ("start-failed", {"bot.c": "int main(void) { return *(volatile int *)0; }\n"}),
    ("ok", {"agent.py": "import time\ndef agent(obs, config):\n    time.sleep(999)\n"}),
    ("no-bot", {"hw.ipynb": notebook("print('to do')")}),
    ("build-failed", {"main.rs": 'fn main() { let column: u8 = "4"; }\n'}),
    ("ok", {"agent.py": "def agent(obs, config):\n    return {}[obs.mark]\n"}),
    ("start-failed", {"my_player.m": "function c = my_player(g, p, n, d)\n  c = (1;\nend\n"}),
    ("no-bot", {"work.zip": zipped({"../../agent.py": AGENT})}),
    ("start-failed", HOG),
    ("build-failed", {"bot.cpp": "int choose();\nint main() { return choose(); }\n"}),
    ("start-failed", {"hw.ipynb": notebook("def agent(obs, config):\nreturn 3")}),
    ("no-bot", {"work.rar": b"Rar!\x1a\x07\x00"}),
    ("build-failed", {"four.c": C, "Makefile": "four:\n    cc -o four four.c\n"}),
    ("start-failed", {"agent.py": "table = open('/home/me/model.pt')" + USER}),
]


def place(site, name, identifier, file):
    match site:
        case "moodle":
            folder = "/" if int(identifier) % 2 else ""
            return f"{name}_{identifier}_assignsubmission_file_{folder}{file}"
        case "canvas":
            late = "_LATE" if int(identifier) % 4 == 0 else ""
            return f"{name.lower().replace(' ', '')}{late}_{identifier}_9{identifier}_{file}"
    return f"{identifier}/{file}"


def gradebook(site, students):
    if site == "canvas":
        heading = ["Student", "ID", "Section", "Bots (77)"]
        rows = [[name, identifier, "A", ""] for name, identifier in students]
        return [heading, ["    Points Possible", "", "", "20.00"], *rows]
    heading = ["Identifier", "Full name", "Grade", "Maximum Grade", "Feedback comments"]
    return [heading, *([f"Participant {own}", name, "", "20.00", ""] for name, own in students)]


def main(site, count, folder, *flags):
    files, students, expected, working_so_far = {}, [], {}, 0
    for number in range(int(count)):
        name = f"{NAMES[number % len(NAMES)]} Example{number}"
        identifier = f"connect-four-user{number}" if site == "github" else str(1000 + number)
        if number % 5 == 4:
            status, handed = BROKEN[number // 5 % len(BROKEN)]
            if handed is HOG and "--harmless" in flags:
                handed = {"agent.py": "raise MemoryError" + USER}
            expected[identifier] = {"status": status, "plays": False}
        else:
            kinds = working(number)
            handed, working_so_far = kinds[working_so_far % len(kinds)], working_so_far + 1
        if number == 4 and "--corrected" in flags:
            handed = working(number)[0]
            del expected[identifier]
        expected.setdefault(identifier, {"status": "ok", "plays": True})
        if site == "github":
            handed = {**handed, ".git/HEAD": "ref: refs/heads/main\n", "README.md": "# Bots\n"}
        files |= {place(site, name, identifier, file): own for file, own in handed.items()}
        students.append((name, identifier))

    folder = Path(folder)
    if site == "github":
        for name, content in files.items():
            (folder / "submissions" / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / "submissions" / name).write_bytes(as_bytes(content))
    else:
        (folder / "submissions.zip").write_bytes(zipped(files))
        with open(folder / "gradebook.csv", "w", encoding="utf-8-sig", newline="") as file:
            csv.writer(file).writerows(gradebook(site, students))
    (folder / "expected.json").write_text(json.dumps(expected))


main(*sys.argv[1:])
