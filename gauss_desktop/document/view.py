"""How a study is shown, and what the user has typed or pinned beside it."""

from dataclasses import dataclass
from typing import Literal

from gauss_desktop.models.mixture import Mixture
from gauss_desktop.numerics.arrays import Floats

TEST_FILE = -1  # In place of a number of folds.
MAX_REPEATS = 20_000
MAX_REPEAT_SIZE = 200
DEFAULT_LAYERS = frozenset(
    {"points", "shading", "boundary", "equal-cost", "ellipses", "means", "errors", "probe"}
    | {"line", "residuals", "band", "truth", "groups", "verdict"}
)


@dataclass(frozen=True, slots=True, eq=False)
class PinnedBoundary:
    """A boundary pinned for comparison."""

    mixture: Mixture
    costs: Floats


@dataclass(frozen=True, slots=True)
class View:
    """`axes` are the `Schema.raw_columns` on x and y. The probe has every raw feature's value."""

    axes: tuple[int, int] = (0, 1)
    probe: tuple[float, ...] = ()
    layers: frozenset[str] = DEFAULT_LAYERS
    mode: Literal["plane", "line", "surface", "both", "pairs"] = "plane"
    coordinates: Literal["columns", "whitened", "fisher"] = "columns"
    functions: tuple[int, int] = (0, 1)  # The discriminants on x and y in Fisher's coordinates.
    coverage: float = 95.0  # The percentage of a class that its coverage ellipse holds.
    sliced: bool = False  # Hidden features are held at the probe, not integrated out.
    surface: Literal["posterior", "posteriors", "densities", "mixture"] = "posterior"
    turn: tuple[float, float] = (325.0, 30.0)  # Azimuth and elevation of the surface, in degrees.
    pinned_boundary: PinnedBoundary | None = None
    own_line: tuple[float, ...] = ()  # x and y of two points on the user's own line.
    own_cut: float | None = None  # Where the user's own cut is on the axis of the 1-D view.
    sample_size: int = 200
    seed: int = 1
    repeats: int = 200  # The samples in the histogram of estimates.
    repeat_size: int = 5  # The points in each of them.
    sampling_step: Literal["none", "label", "point"] = "none"  # What was last drawn, if stepping.
    likelihood_of: Literal["mean", "variance", "prior"] = "variance"
    message: str = ""  # What the text model is asked about.
    decimals: int = 4  # In the working and in readouts.
    question: str = ""
    answer: str = ""
    readouts: tuple[str, ...] = ()
    folds: int = 10  # Or zero for leave-one-out, or TEST_FILE.
    # Whether curves and rates are of held-out rows. None means that they are for an opened table.
    held_out: bool | None = None
    equal_aspect: bool | None = None  # None leaves it to the project's `square`.
    pins: frozenset[str] = frozenset()  # Controls kept while presenting, as "section id/name".
