"""Fetches the packages that a cell imports."""

import importlib.util
import sys
from typing import Callable

import pyodide_js
from pyodide.code import find_imports

SETTING = "SEPARATRIX_PYTHON_PACKAGES_URL"


def _is_installed(name: str) -> bool:
    return name in sys.modules or importlib.util.find_spec(name) is not None


async def fetch_imports(code: str, address: str, report: Callable[[str], None]) -> None:
    """Fetch the missing packages. A failure is only reported, since the cell may catch it."""
    missing = {name.partition(".")[0] for name in find_imports(code)}
    missing = {name for name in missing if not _is_installed(name)}
    if not missing:
        return
    faults: list[str] = []
    await pyodide_js.loadPackagesFromImports(
        code, messageCallback=lambda _message: None, errorCallback=faults.append
    )
    if faults:
        names = ", ".join(sorted(name for name in missing if not _is_installed(name)))
        report(
            f"{names or 'A package'} could not be fetched from {address} ({faults[-1]}).\n"
            f"If this browser cannot reach that address, the server's administrator can set "
            f"{SETTING} to a mirror.\n"
        )
