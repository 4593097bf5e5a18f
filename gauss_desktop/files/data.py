"""A study's own rows as CSV, alone or with a model's predictions."""

import numpy as np
import polars as pl

from gauss_desktop.document.study import Study
from gauss_desktop.files.parameters import Parameters
from gauss_desktop.files.predictions import beside, score, to_csv


def data_csv(study: Study, record: Parameters | None = None) -> bytes:
    schema = study.schema
    points = study.points
    columns: list[tuple[str, pl.Series]] = []
    if schema.row_names:
        columns.append(
            (schema.row_title, pl.Series([*schema.row_names, None]).gather(points.origins))
        )
    inputs: list[str] | np.ndarray
    if study.library:
        inputs = [study.library.texts[i] for i in points.origins.tolist()]
        columns.append((schema.features[0], pl.Series(inputs, dtype=pl.String)))
    else:
        inputs = points.values[
            :, [schema.features.index(name) for name in record["features"]] if record else []
        ]
        columns += zip(schema.columns, map(pl.Series, points.values.T), strict=True)
    if not schema.regression or len(schema.classes) > 1:
        title = "group" if schema.regression else schema.target
        columns.append((title, pl.Series(schema.class_names).gather(points.labels)))
    headings = [title for title, _ in columns]
    cells = pl.DataFrame({str(j): c for j, (_, c) in enumerate(columns)})
    return beside(headings, cells, score(record, inputs)) if record else to_csv(headings, cells)
