# Writes scores.json: a small table, and what scikit-learn and SciPy say of models on it. Run: python scores.py
import json
from pathlib import Path

import numpy as np
import scipy
import sklearn
from scipy import stats
from sklearn import metrics
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import GridSearchCV, LeaveOneGroupOut, LeaveOneOut, cross_val_predict, cross_val_score
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

random = np.random.default_rng(7)
n = 120
a, b = random.normal(size=n).round(4), random.exponential(size=n).round(4)
sales = np.exp(1 + 0.6 * a - 0.3 * b + 0.8 * random.normal(size=n)).round(3)
bad = np.where(a + 0.5 * b + random.normal(size=n) > 1.3, "yes", "no")
grade = np.array(["high", "low", "mid"])[np.digitize(a + random.normal(size=n), [-0.5, 0.7])]
day, fold, shop = np.arange(n) // 4, np.arange(n) % 4 + 1, random.choice(list("pqrst"), n)
X, train, test = np.c_[a, b], day < 18, day >= 18
table = dict(a=a, b=b, sales=sales, bad=bad, grade=grade, day=day, fold=fold, shop=shop)


def numbers(y, p):
    rae = np.abs(y - p).sum() / np.abs(y - y.mean()).sum()
    return dict(rows=len(y), rmse=metrics.mean_squared_error(y, p) ** 0.5, rae=rae, bias=p.sum() / y.sum() - 1)


def logistic(**options):
    return LogisticRegression(C=np.inf, solver="newton-cg", tol=1e-12, **options)


def classes(y, p, trained):
    levels, counts = np.unique(trained, return_counts=True)
    truth, priors = y[:, None] == levels, (counts + 1) / (counts + 1).sum()
    return dict(
        kappa=metrics.cohen_kappa_score(y, levels[p.argmax(1)]),
        logLoss=metrics.log_loss(y, p),
        auc=metrics.roc_auc_score(y, p[:, 1] if len(levels) == 2 else p, multi_class="ovr"),
        probabilityRmse=np.sqrt(((p - truth) ** 2).mean()),
        probabilityRae=np.abs(p - truth).sum() / np.abs(priors - truth).sum(),
    )


logged = LinearRegression().fit(X[train], np.log(sales[train]))
factor = np.exp(np.log(sales[train]) - logged.predict(X[train])).mean()
medians = np.exp(logged.predict(X[test]))

p = logistic().fit(X[train], bad[train]).predict_proba(X[test])
hit, score = bad[test] == "yes", p[:, 1]
ks = stats.ks_2samp(score[hit], score[~hit]).statistic
two = classes(bad[test], p, bad[train]) | dict(
    averagePrecision=metrics.average_precision_score(hit, score),
    ksPValue=stats.kstwobign.sf(ks * np.sqrt(hit.sum() * (~hit).sum() / len(hit))),
)
balanced = logistic(class_weight="balanced").fit(X[train], bad[train]).predict_proba(X[test])
three = logistic().fit(X[train], grade[train]).predict_proba(X[test])

error = dict(scoring="neg_mean_absolute_error")
folds = -cross_val_score(LinearRegression(), X, sales, groups=fold, cv=LeaveOneGroupOut(), **error)
byShop = cross_val_predict(LinearRegression(), X, sales, groups=shop, cv=LeaveOneGroupOut())

near = make_pipeline(MinMaxScaler(), KNeighborsRegressor())
ks_tried, first = [1, 3, 9, 20], fold != 1
search = GridSearchCV(near, {"kneighborsregressor__n_neighbors": ks_tried}, cv=LeaveOneOut(), **error)
search.fit(X[first], sales[first])


def tuned(splits):
    def score_of(k):
        model = near.set_params(kneighborsregressor__n_neighbors=k)
        return np.concatenate([np.abs(model.fit(X[i], sales[i]).predict(X[j]) - sales[j]) for i, j in splits]).mean()

    return [score_of(k) for k in ks_tried]


answers = dict(
    versions=dict(sklearn=sklearn.__version__, scipy=scipy.__version__),
    table={name: column.tolist() for name, column in table.items()},
    medians=numbers(sales[test], medians),
    means=numbers(sales[test], medians * factor),
    factor=factor,
    shops=[dict(level=s) | numbers(sales[test][shop[test] == s], medians[shop[test] == s]) for s in "pqrst"],
    two=two,
    balanced=classes(bad[test], balanced, bad[train]),
    three=classes(grade[test], three, grade[train]),
    spread=dict(mean=folds.mean(), sd=folds.std(ddof=1), least=folds.min(), greatest=folds.max()),
    byShop=numbers(sales, byShop),
    tuning=dict(trials=(-search.cv_results_["mean_test_score"]).tolist(), mae=-search.score(X[~first], sales[~first])),
    tunedByDate=tuned([(day < start, (day >= start) & (day < start + 6)) for start in (6, 12)]),
    tunedByShop=tuned([(shop != s, shop == s) for s in "pqrst"]),
    kolmogorov=[[x, stats.kstwobign.sf(x)] for x in (0.2, 0.6, 0.999, 1, 1.8, 5)],
)
Path(__file__).with_suffix(".json").write_text(json.dumps(answers) + "\n")
