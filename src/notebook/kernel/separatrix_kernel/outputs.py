"""Turns what a cell prints, returns and raises into nbformat's outputs."""

import base64
import io
import json
import traceback
from typing import Any, Callable

# An endless loop that prints would otherwise freeze the page that has to stop it.
MAX_OUTPUTS = 5000
MAX_TEXT_LENGTH = 1_000_000

_REPRESENTATIONS = {
    "_repr_html_": "text/html",
    "_repr_markdown_": "text/markdown",
    "_repr_latex_": "text/latex",
    "_repr_svg_": "image/svg+xml",
    "_repr_png_": "image/png",
    "_repr_jpeg_": "image/jpeg",
}


def mime_bundle(value: Any) -> dict[str, Any]:
    """Collect every form that `value` offers through IPython's `_repr_…_` methods."""

    def offered(method: str) -> Any:
        content = getattr(value, method)() if hasattr(type(value), method) else None
        return content[0] if isinstance(content, tuple) else content

    forms = {mime: offered(method) for method, mime in _REPRESENTATIONS.items()}
    if hasattr(type(value), "_repr_mimebundle_"):
        bundle = value._repr_mimebundle_(include=None, exclude=None)
        forms |= (bundle[0] if isinstance(bundle, tuple) else bundle) or {}
    return {
        mime: base64.b64encode(content).decode() if isinstance(content, bytes) else content
        for mime, content in {"text/plain": repr(value)[:MAX_TEXT_LENGTH], **forms}.items()
        if content is not None
    }


class Stream(io.TextIOBase):
    """Stands in for stdout or stderr, and passes text on by the line."""

    encoding = "utf-8"

    def __init__(self, name: str, outputs: "Outputs") -> None:
        self.name = name
        self._outputs = outputs
        self._buffer = io.StringIO()

    def writable(self) -> bool:
        return True

    def write(self, text: str) -> int:
        self._buffer.write(text)
        if "\n" in text or "\r" in text or self._buffer.tell() > MAX_TEXT_LENGTH:
            self.flush()
        return len(text)

    def flush(self) -> None:
        text = self._buffer.getvalue()
        self._buffer = io.StringIO()
        if text:
            self._outputs.print(self.name, text)


class Outputs:
    def __init__(self, publish: Callable[[str], None]) -> None:
        self._publish = publish
        self.stdout = Stream("stdout", self)
        self.stderr = Stream("stderr", self)
        self.begin_cell()

    def begin_cell(self) -> None:
        self._outputs_left = MAX_OUTPUTS
        self._text_left = MAX_TEXT_LENGTH
        self._cut_off = False

    def flush(self) -> None:
        self.stdout.flush()
        self.stderr.flush()

    def print(self, name: str, text: str) -> None:
        self._send_if_room(output_type="stream", name=name, text=text[: max(0, self._text_left)])
        self._text_left -= len(text)
        if self._text_left < 0:
            self._cut_off_rest()

    def display(self, *values: Any) -> None:
        """Show each value in its richest form."""
        self.flush()
        for value in values:
            self._send_if_room(output_type="display_data", data=mime_bundle(value), metadata={})

    def result(self, value: Any, count: int) -> None:
        self.flush()
        data = mime_bundle(value)
        self._send(output_type="execute_result", data=data, metadata={}, execution_count=count)

    def error(self, error: BaseException) -> None:
        self.flush()
        # The traceback leaves out the kernel's own calls, which come before the cell's.
        entry = error.__traceback__
        while entry and not entry.tb_frame.f_code.co_filename.startswith("<cell"):
            entry = entry.tb_next
        text = "".join(traceback.format_exception(type(error), error, entry))
        name = type(error).__name__
        self._send(output_type="error", ename=name, evalue=str(error), traceback=text.splitlines())

    def _send_if_room(self, **output: Any) -> None:
        self._outputs_left -= 1
        if self._outputs_left < 0:
            self._cut_off_rest()
        if not self._cut_off:
            self._send(**output)

    def _cut_off_rest(self) -> None:
        if not self._cut_off:
            text = "This cell's output is too long, and the rest of it is not shown.\n"
            self._send(output_type="stream", name="stderr", text=text)
        self._cut_off = True

    def _send(self, **output: Any) -> None:
        self._publish(json.dumps(output))
