"""The alternative to the canvas: stock pyqtgraph items, and scikit-learn on a 200 × 200 mesh."""

from typing import Any

import contourpy
import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QApplication
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.naive_bayes import GaussianNB

from gauss_desktop.numerics.arrays import Floats, Ints

_SIDE = 200
_TURN = np.linspace(0, 2 * np.pi, 96)


class Stock:
    def __init__(self, values: Floats, labels: Ints, tab: str, size: QSize) -> None:
        self.values = values.copy()
        self.labels = labels
        self.tab = tab
        self.plot = pg.PlotWidget(background="w")
        self.shading = pg.ImageItem(axisOrder="row-major")
        self.classes = int(labels.max()) + 1
        self.tints = np.array(
            [pg.intColor(k, self.classes).getRgb()[:3] for k in range(self.classes)]
        )
        self.border = pg.PlotCurveItem(pen=pg.mkPen("k", width=2), antialias=True, connect="finite")
        self.rings = [
            pg.PlotCurveItem(pen=tuple(tint), antialias=True, connect="finite")
            for tint in self.tints
        ]
        self.dots = [
            pg.ScatterPlotItem(pos=values[labels == k], size=8, pen="w", brush=tuple(self.tints[k]))
            for k in range(self.classes)
        ]
        for item in (self.shading, self.border, *self.rings, *self.dots):
            self.plot.addItem(item)
        self.low = values.min() - 1
        self.high = values.max() + 1
        self.axis = np.linspace(self.low, self.high, _SIDE)
        self.mesh = np.reshape(np.meshgrid(self.axis, self.axis), (2, -1)).T
        self.plot.setRange(xRange=(self.low, self.high), yRange=(self.low, self.high), padding=0)
        self.plot.resize(size)
        self.plot.show()

    def _fit(self) -> tuple[Any, Any, Any]:
        if self.tab == "naive-bayes":
            model = GaussianNB().fit(self.values, self.labels)
            return model, model.theta_, map(np.diag, model.var_)
        if self.tab == "qda":
            model = QuadraticDiscriminantAnalysis(store_covariance=True).fit(
                self.values, self.labels
            )
            return model, model.means_, model.covariance_
        model = LinearDiscriminantAnalysis(solver="lsqr").fit(self.values, self.labels)
        return model, model.means_, [model.covariance_] * self.classes

    def move(self, step: int) -> None:
        self.values[0] += 0.05 * (-1) ** step
        model, means, covariances = self._fit()
        chances = model.predict_proba(self.mesh).reshape(_SIDE, _SIDE, -1)
        self.shading.setImage((204 + chances @ self.tints / 5).astype(np.uint8), autoLevels=False)
        self.shading.setRect(self.low, self.low, self.high - self.low, self.high - self.low)
        margins = (
            chances[..., k] - np.delete(chances, k, 2).max(2) for k in range(self.classes - 1)
        )
        lines: list[Any] = [
            line
            for z in margins
            for line in contourpy.contour_generator(self.axis, self.axis, z).lines(0)
        ]
        self.border.setData(*np.vstack([np.vstack([line, [np.nan] * 2]) for line in lines]).T)
        circle = np.vstack([np.column_stack([np.cos(_TURN), np.sin(_TURN)]), [np.nan] * 2])
        for ring, mean, covariance in zip(self.rings, means, covariances, strict=True):
            ring.setData(
                *(
                    mean
                    + np.vstack([circle, 2 * circle, 3 * circle]) @ np.linalg.cholesky(covariance).T
                ).T
            )
        self.dots[0].setData(pos=self.values[self.labels == 0])
        for _ in range(2):
            QApplication.processEvents()
