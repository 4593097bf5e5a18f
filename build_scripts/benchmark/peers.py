"""The quickest scripts that a user would write in place of a command.

Each reads `table.csv`, whose class is `y`, and leaves any result in the working folder.
"""

import sys

Command = list[str]

_ESTIMATORS = {
    "lda": ("discriminant_analysis", "LinearDiscriminantAnalysis(solver='lsqr')"),
    "qda": ("discriminant_analysis", "QuadraticDiscriminantAnalysis(solver='eigen')"),
    "gaussian-nb": ("naive_bayes", "GaussianNB()"),
    "logistic": ("linear_model", "LogisticRegression(C=1e12, tol=1e-8, max_iter=1000)"),
}
_READ_PYTHON = """
import pickle, polars, sklearn.{0}
model = sklearn.{0}.{1}
table = polars.read_csv("table.csv")
x = table.drop("y").to_numpy()
y = table["y"].cast(polars.Categorical).to_physical().to_numpy()
"""
_PYTHON = {
    "fit": """
with open("model.pickle", "wb") as file:
    pickle.dump(model.fit(x, y), file)
""",
    "predict": """
with open("model.pickle", "rb") as file:
    chances = pickle.load(file).predict_proba(x)
added = polars.from_numpy(chances).select(polars.all().name.prefix("p_"))
table.hstack(added).with_columns(predicted=chances.argmax(1)).write_csv("peer.csv")
""",
    "folds": """
from sklearn.model_selection import cross_val_predict
cross_val_predict(model, x, y, cv=10, method="predict_proba")
""",
    "select": """
from sklearn.feature_selection import SequentialFeatureSelector
model.fit(SequentialFeatureSelector(model, n_features_to_select=10).fit_transform(x, y), y)
""",
}

_READ_R = """
table <- data.table::fread("table.csv", stringsAsFactors = TRUE, data.table = FALSE)
y <- table$y
table$y <- NULL
"""
_TEN_FOLDS = "fold <- sample(rep_len(1:10, nrow(table)))\n"

LEAPS = """
x <- as.matrix(table[-1])
path <- leaps::regsubsets(x, table$x0, nvmax = 10, method = "forward")
coef(path, 10)
"""
E1071 = {
    "fit": 'saveRDS(e1071::naiveBayes(table, y, laplace = 1), "model.rds")',
    "predict": """
library(e1071)
chances <- predict(readRDS("model.rds"), table, type = "raw")
data.table::fwrite(cbind(table, y, predicted = max.col(chances), chances), "peer.csv")
""",
    "folds": _TEN_FOLDS
    + """
for (f in 1:10) {
  model <- e1071::naiveBayes(table[fold != f, ], y[fold != f], laplace = 1)
  predict(model, table[fold == f, ], type = "raw")
}
""",
}
LDA_TABLES = (
    _TEN_FOLDS
    + """
x <- as.matrix(table)
model <- MASS::lda(x, y)
within <- x - model$means[y, ]
free <- tabulate(y) - 1
pooled <- crossprod(within) / sum(free)
roots <- model$svd^2 * (nlevels(y) - 1) / sum(free)
later <- seq_along(roots) - 1
chi <- (nrow(x) - 1 - (ncol(x) + nlevels(y)) / 2) * rev(cumsum(rev(log1p(roots))))
own <- sapply(levels(y), function(k) determinant(cov(x[y == k, ]))$modulus)
held <- y
for (f in 1:10) {
  held[fold == f] <- predict(MASS::lda(x[fold != f, ], y[fold != f]), x[fold == f, ])$class
}
print(list(
  model, pooled, roots, pchisq(chi, (ncol(x) - later) * (nlevels(y) - 1 - later), lower = FALSE),
  model$scaling * sqrt(diag(pooled)), cor(within, within %*% model$scaling),
  sum(free * (c(determinant(pooled)$modulus) - own)), base::table(y, held)
))
"""
)
REGRESSION_TABLES = (
    _TEN_FOLDS
    + """
model <- lm(x0 ~ ., table)
x <- model.matrix(model)
errors <- unlist(lapply(1:10, function(f) {
  table$x0[fold == f] - x[fold == f, ] %*% lm.fit(x[fold != f, ], table$x0[fold != f])$coefficients
}))
print(list(summary(model), confint(model), drop1(model, test = "F"), sqrt(mean(errors^2))))
"""
)


def scikit_learn(work: str, model: str) -> Command:
    """With Polars to read and write."""
    return [sys.executable, "-c", _READ_PYTHON.format(*_ESTIMATORS[model]) + _PYTHON[work]]


def r(script: str) -> Command:
    """With data.table to read and write."""
    return ["Rscript", "-e", _READ_R + script]


def mass(model: str, leave_one_out: bool = False) -> Command:
    return r(f"model <- MASS::{model}(as.matrix(table), y, CV = {str(leave_one_out).upper()})")
