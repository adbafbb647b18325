"""Writes the code of a notebook as files, without running it.

The arguments are the notebook, and any names that the course gives its function. Cells that
start with `%%writefile` are written as they say. Otherwise the agent is written to
`notebook_agent.py`, with only the statements that it needs, so that nothing is trained or played.
"""

import ast
import json
import re
import sys
from pathlib import Path

WRITEFILE = re.compile(r"\s*%%(?:write)?file +(-a +|--append +)?(.+)\n?")
MAGIC = re.compile(r"^( *)[!%](?=[A-Za-z%]).*", re.MULTILINE)
AGENT = re.compile(r"^def +((my_?)?agent *\(|\w+ *\(\s*_?obs)", re.MULTILINE)
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def cells_of(path: str) -> list[str]:
    try:
        cells = json.loads(Path(path).read_bytes())["cells"]
        return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, KeyError, TypeError) as error:
        sys.exit(f"it is not a notebook: {error}")


def write_files(cells: list[str]) -> bool:
    """Says whether one of the files is an agent."""
    files: dict[str, str] = {}
    for cell in cells:
        if found := WRITEFILE.match(cell):
            name = Path(found[2].strip().strip("'\"")).name
            files[name] = (files.get(name, "") if found[1] else "") + cell[found.end() :] + "\n"
    for name, text in files.items():
        Path(name).write_text(text, encoding="utf-8")
    return any(name.endswith(".py") and AGENT.search(text) for name, text in files.items())


def statements_of(cells: list[str]) -> list[ast.stmt]:
    statements = []
    for number, cell in enumerate(cells, 1):
        try:
            if not WRITEFILE.match(cell):
                statements += ast.parse(MAGIC.sub(r"\1pass", cell), f"code cell {number}").body
        except SyntaxError as error:
            if AGENT.search(cell):
                sys.exit(f"SyntaxError: {error}")
    return statements


def names_set(statement: ast.stmt) -> set[str]:
    """The names that a statement binds, or whose objects it may change."""
    if isinstance(statement, DEFINITIONS):
        return {statement.name}
    names = set()
    for node in ast.walk(statement):
        if isinstance(node, ast.alias):
            names.add(node.asname or node.name.split(".")[0])
        elif isinstance(node, DEFINITIONS):
            names.add(node.name)
        elif isinstance(getattr(node, "ctx", None), ast.Store):
            names |= root_of(node)
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            is_method = isinstance(node.value.func, ast.Attribute)
            names |= root_of(node.value.func) if is_method else set()
    return names


def root_of(node: ast.AST) -> set[str]:
    while isinstance(node, (ast.Attribute, ast.Subscript)):
        node = node.value
    return {node.id} if isinstance(node, ast.Name) else set()


def names_read(statement: ast.stmt) -> set[str]:
    """A function's arguments and variables are its own, though a cell may use the same names."""
    if isinstance(statement, ast.ClassDef):
        header = [ast.Expr(part) for part in statement.bases + statement.decorator_list]
        return set().union(*map(names_read, [*header, *statement.body]))
    nodes = list(ast.walk(statement))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    own = {node.id for node in names if isinstance(node.ctx, ast.Store)}
    own |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    for node in nodes:
        if isinstance(node, ast.Global):
            own -= set(node.names)
        elif isinstance(node, ast.arguments):
            own -= {name for default in node.defaults for name in root_of(default)}
    if isinstance(statement, (ast.Assign, ast.AugAssign, ast.AnnAssign)):
        own = set()
    return {node.id for node in names} - own


def needed(statements: list[ast.stmt], agent: str) -> list[ast.stmt]:
    names, kept = {agent, "*"}, set[int]()
    sets = [names_set(statement) for statement in statements]
    while new := [place for place, own in enumerate(sets) if place not in kept and own & names]:
        kept.update(new)
        names.update(*(names_read(statements[place]) for place in new))
    return [statements[place] for place in sorted(kept)]


def agent_among(statements: list[ast.stmt]) -> str:
    """The last function that is named as an agent, or else the last that no other one calls."""
    functions = [node for node in statements if isinstance(node, ast.FunctionDef)]
    called = set().union(*(names_read(node) - {node.name} for node in functions))
    for is_agent in (
        lambda node: node.name in sys.argv[2:],
        lambda node: node.name in ("agent", "my_agent"),
        lambda node: node.name not in called and AGENT.match(ast.unparse(node)),
        lambda node: node.name not in called and len(node.args.args) == 2,
    ):
        if found := list(filter(is_agent, functions)):
            return found[-1].name
    sys.exit("it has no %%writefile cell and no function of an observation")


def main() -> None:
    cells = cells_of(sys.argv[1])
    if write_files(cells):
        return
    statements = statements_of(cells)
    agent = agent_among(statements)
    code = [ast.unparse(statement) for statement in needed(statements, agent)]
    # The last callable of a file is the one that plays.
    code.append(f"notebook_agent = {agent}\n")
    Path("notebook_agent.py").write_text("\n\n".join(code), encoding="utf-8")


if __name__ == "__main__":
    main()
