"""Runs cells as Jupyter's users expect, with no package beyond Pyodide itself."""

import ast
import builtins
import json
import linecache
import re
import rlcompleter
import sys
import types
from typing import Any, Callable, NoReturn

from pyodide.code import CodeRunner

from .outputs import Outputs
from .packages import fetch_imports

_MATPLOTLIB_MAGIC = re.compile(r"^%matplotlib\b.*$", re.MULTILINE)


def _no_input(_prompt: str = "") -> NoReturn:
    raise EOFError("input() is not available in this notebook. Put the value in a cell.")


def _compile(code: str, filename: str) -> CodeRunner:
    linecache.cache[filename] = (len(code), None, code.splitlines(keepends=True), filename)
    try:
        return CodeRunner(code, filename=filename, flags=ast.PyCF_ALLOW_TOP_LEVEL_AWAIT).compile()
    except SyntaxError as error:
        if (error.text or "").lstrip().startswith(("%", "!")):
            error.add_note("This Python has no magics and no shell. To get a package, import it.")
        raise


class Shell:
    def __init__(self, publish: Callable[[str], None], package_address: str) -> None:
        self._outputs = Outputs(publish)
        self._package_address = package_address
        # Cells run in a real module, so that pickle and dataclasses find what they define.
        sys.modules["__main__"] = types.ModuleType("__main__")
        self._names = vars(sys.modules["__main__"])
        sys.stdout = self._outputs.stdout
        sys.stderr = self._outputs.stderr
        builtins.display = self._outputs.display
        builtins.input = _no_input

    async def run(self, code: str, count: int) -> bool:
        self._outputs.begin_cell()
        ok = True
        result = None
        try:
            result = await self._evaluate(_MATPLOTLIB_MAGIC.sub("", code), count)
            if result is not None:
                self._names["_"] = result
                self._outputs.result(result, count)
        except BaseException as error:
            ok = False
            self._outputs.error(error)
        try:
            if figures := sys.modules.get("separatrix_kernel.figures"):
                figures.show_open_figures(skip=result)
        except Exception as error:
            ok = False
            self._outputs.error(error)
        self._outputs.flush()
        return ok

    async def _evaluate(self, code: str, count: int) -> Any:
        runner = _compile(code, f"<cell {count}>")
        await fetch_imports(code, self._package_address, self._outputs.stderr.write)
        if "IPython" in code:
            self._take_over_ipython_display()
        return await runner.run_async(self._names)

    def _take_over_ipython_display(self) -> None:
        """Outside its own shell, IPython's `display` would print every value as plain text."""
        try:
            import IPython.display
        except ImportError:
            return
        IPython.display.display = self._outputs.display

    def complete(self, word: str) -> str:
        """List, as JSON, the names that complete the part of `word` after its last dot."""
        completer = rlcompleter.Completer(self._names)
        matches = completer.attr_matches(word) if "." in word else completer.global_matches(word)
        return json.dumps(sorted({match.rpartition(".")[2].rstrip("(): ") for match in matches}))
