"""Moving the probe, which has a value for each raw feature. Its derived terms follow from those."""

import numpy as np

from gauss_desktop.data.domains import OutsideDomain
from gauss_desktop.document import edits
from gauss_desktop.document.edits import Edit
from gauss_desktop.document.schema import Schema
from gauss_desktop.numerics.arrays import Floats


def move_probe(schema: Schema, raw: Floats) -> Edit:
    """Put the probe at a row, with each category at its nearest level, or refuse."""
    recipe = schema.recipe
    raw = recipe.at_levels(raw)
    undefined = np.isnan(recipe.expand(raw))
    if undefined.any():
        raise OutsideDomain(recipe.features[undefined.argmax()].term)
    return edits.set_view(probe=tuple(raw.tolist()))
