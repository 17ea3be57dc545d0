"""What the notebooks share: DuckDB on a folder of tables, and one look for maps and plots."""

import glob
import json
import math
import os
import re
from pathlib import Path
from typing import Any

import duckdb
import geopandas as gpd
import matplotlib.pyplot as plt
import pandas as pd
from IPython.display import Markdown, display
from matplotlib.axes import Axes

# Okabe and Ito's colours, which stay apart for colour-blind readers.
REGIONS = {"accept": "#0072B2", "review": "#E69F00", "reject": "#999999"}
FOR, AGAINST = "#0072B2", "#D55E00"
OUTLINE = "#BBBBBB"
ATTRIBUTION = "© OpenStreetMap contributors"
CONFIDENCE = 0.95


def folder(variable: str, default: str) -> Path:
    """Return the folder of tables that a variable of the environment names. A workspace stands for its live release."""
    path = Path(os.environ.get(variable) or default).expanduser()
    live = path / "current"
    if live.is_file():  # Windows has a file in place of the link.
        path /= live.read_text().strip()
    elif live.is_dir():
        path = live
    if not (path / "views.sql").is_file():
        raise FileNotFoundError(f"{path} has no views.sql; run `make notebooks` once, or set {variable} to a folder that placegate wrote")
    return path.resolve()


class Tables:
    """A DuckDB connection with the views of a folder."""

    def __init__(self, path: Path, needs: str) -> None:
        """Open the folder, which must have the view or table that `needs` names."""

        def anchored(read: re.Match[str]) -> str:
            pattern = Path(glob.escape(str(path)).replace("'", "''"), read[1])  # The script's own part stays a pattern, as the archive's is.
            return f"read_parquet('{pattern}', hive_partitioning = false"

        script = (path / "views.sql").read_text(encoding="utf-8")
        if f"VIEW {needs} " not in script:
            raise LookupError(f"{path} has no view {needs}; make a release with this version of placegate")
        self.path = path
        self.connection = duckdb.connect()
        self.connection.execute(re.sub(r"read_parquet\('([^']+)'", anchored, script))

    def frame(self, sql: str, *values: object) -> pd.DataFrame:
        """Run a query, with a value for each `?`."""
        return self.connection.execute(sql, values).df()

    def shapes(self, sql: str, *values: object) -> gpd.GeoDataFrame:
        """Run a query that has a column `geometry`."""
        rows = self.frame(f"SELECT * REPLACE (hex(ST_AsWKB(geometry)) AS geometry) FROM ({sql}) WHERE geometry IS NOT NULL", *values)
        return gpd.GeoDataFrame(rows, geometry=gpd.GeoSeries.from_wkb(rows["geometry"]), crs="OGC:CRS84")

    def document(self, name: str) -> Any:
        """Read a JSON file of the folder."""
        return json.loads((self.path / name).read_text(encoding="utf-8"))


def set_style() -> None:
    """Set the look of plots and tables."""
    plt.rcParams.update({
        "figure.constrained_layout.use": True,
        "figure.dpi": 100,
        "font.size": 9,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.titlelocation": "left",
        "axes.titleweight": "bold",
        "legend.frameon": False,
        "text.parse_math": False,  # Names may hold a $.
    })
    pd.set_option("display.max_colwidth", 160, "display.precision", 3)


def say(text: str) -> None:
    """Show a finding, in Markdown."""
    display(Markdown(text))


def finish_map(axes: Axes, points: pd.DataFrame, title: str, trim: float = 0.005) -> None:
    """Frame a map on some points, less a share at each edge: an extract often holds a few places that lie far outside it."""
    axes.set(title=title, xticks=[], yticks=[], xlabel="", ylabel="")
    axes.spines[:].set(visible=True, color=OUTLINE)
    axes.annotate(ATTRIBUTION, (0.99, 0.005), xycoords="axes fraction", ha="right", va="bottom", fontsize=6, color="#555555")
    located = points[["lon", "lat"]].dropna()
    if located.empty:
        return
    west, south = located.quantile(trim, interpolation="lower")
    east, north = located.quantile(1 - trim, interpolation="higher")
    stretch = 1 / math.cos(math.radians((south + north) / 2))
    least_degrees, margin = 0.002, 1.1
    reach = margin * max(north - south, (east - west) / stretch, least_degrees) / 2
    lon, lat = (west + east) / 2, (south + north) / 2
    axes.set(xlim=(lon - reach * stretch, lon + reach * stretch), ylim=(lat - reach, lat + reach), aspect=stretch)


def draw_outlines(axes: Axes, shapes: gpd.GeoDataFrame, colour: str = OUTLINE, width: float = 0.5) -> None:
    """Draw the borders of some polygons."""
    if not shapes.empty:
        shapes.boundary.plot(ax=axes, color=colour, linewidth=width, zorder=1)


def error_bound(wrong: int, labels: int) -> float:
    """Return the exact (Clopper-Pearson) one-sided upper bound on an error rate, as `placegate audit` gives it."""
    if wrong >= labels:
        return 1.0
    low, high = 0.0, 1.0
    for _ in range(40):
        rate = (low + high) / 2
        so_few = sum(
            math.exp(math.log(math.comb(labels, k)) + k * math.log(rate) + (labels - k) * math.log1p(-rate)) for k in range(wrong + 1)
        )
        low, high = (rate, high) if so_few > 1 - CONFIDENCE else (low, rate)
    return high
