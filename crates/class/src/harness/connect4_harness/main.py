"""The arguments are `serve PLAN`, `rehearse PLAN REPORT` or `program FILE`."""

import json
import os
import sys

from . import older


def main() -> None:
    older.install()
    mode, argument, *rest = sys.argv[1:]
    if mode == "program":
        import runpy

        sys.argv[:], sys.path[0] = [argument], os.getcwd()
        runpy.run_path(argument, run_name="__main__")
        return
    from . import serve

    plan = json.loads(argument)
    sys.argv[:] = [plan["file"]]
    if mode == "serve":
        serve.Server(plan).serve()
    else:
        from . import rehearse

        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        serve.reseed(0)
        rehearse.Rehearsal(plan, *rest).perform()
    # A thread that the script has left running must not keep the process.
    sys.stderr.flush()
    os._exit(0)
