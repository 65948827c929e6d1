"""Writes boosting.json: what scikit-learn's boosters give on a small table, where no chance is involved."""
import json
from pathlib import Path

import numpy as np
import sklearn
from sklearn.ensemble import AdaBoostClassifier, GradientBoostingClassifier, GradientBoostingRegressor
from sklearn.tree import DecisionTreeClassifier

random = np.random.default_rng(1)
x = random.integers(0, 100, (120, 3))
y = np.round(x[:, 0] / 10 + 4 * np.sin(x[:, 1] / 15) + random.normal(0, 1.5, len(x)), 4)
targets = {"number": y, "two": np.digitize(y, [6]), "three": np.digitize(y, [3, 7])}
cases = []


def record(kind, target, options, model, class_weights=None):
    weights = class_weights and np.array(class_weights)[targets[target]]
    model.fit(x, targets[target], sample_weight=weights)
    if kind == "adaboost":
        answer = {"weights": model.estimator_weights_, "classes": model.predict(x)}
    else:
        answer = {"fitted": model.predict(x) if target == "number" else model.predict_proba(x)[:, -1]}
    answer["importance"] = model.feature_importances_
    answer = {name: np.round(values, 9).tolist() for name, values in answer.items()}
    cases.append({"kind": kind, "target": target, "options": options, "classWeights": class_weights, **answer})


for target, weights in (("two", None), ("three", None), ("three", [1, 2.5, 4])):
    model = AdaBoostClassifier(DecisionTreeClassifier(max_depth=1), n_estimators=15, learning_rate=0.5, random_state=1)
    record("adaboost", target, {"trees": 15, "maxDepth": 1, "learningRate": 0.5}, model, weights)

# scikit-learn counts a leaf's rows without their weights, so the weighted case sets no least size.
for target, leaf, weights in (("number", 8, None), ("two", 8, None), ("three", 8, None), ("two", 1, [1, 2.5])):
    depth = 1 if weights else 2
    make = GradientBoostingRegressor if target == "number" else GradientBoostingClassifier
    model = make(n_estimators=10, max_depth=depth, min_samples_leaf=leaf, learning_rate=0.2, random_state=1)
    record("boosting", target, {"trees": 10, "maxDepth": depth, "minLeaf": leaf, "learningRate": 0.2}, model, weights)

answers = {
    "scikit-learn": sklearn.__version__,
    "columns": dict(zip("abc", x.T.tolist())),
    "targets": {name: values.tolist() for name, values in targets.items()},
    "cases": cases,
}
Path(__file__).with_suffix(".json").write_text(json.dumps(answers) + "\n")
