"""A matplotlib backend that shows figures below their cell."""

import builtins
import io

from matplotlib._pylab_helpers import Gcf
from matplotlib.backend_bases import FigureManagerBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure


def _as_png(figure: Figure) -> bytes:
    image = io.BytesIO()
    figure.savefig(image, format="png", bbox_inches="tight")
    return image.getvalue()


Figure._repr_png_ = _as_png


def show_open_figures(skip: object = None) -> None:
    """Show and close all open figures. `skip` is the cell's result, which is shown already."""
    figures = [manager.canvas.figure for manager in Gcf.get_all_fig_managers()]
    Gcf.destroy_all()
    builtins.display(*(figure for figure in figures if figure is not skip))


class FigureManager(FigureManagerBase):
    @classmethod
    def pyplot_show(cls, *, block: object = None) -> None:
        show_open_figures()

    def show(self) -> None:
        builtins.display(self.canvas.figure)
        Gcf.destroy(self)


class FigureCanvas(FigureCanvasAgg):
    manager_class = FigureManager
