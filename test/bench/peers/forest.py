from peer import options, report_test_rmse
from sklearn.ensemble import RandomForestRegressor

forest = options["learner"]
report_test_rmse(
    RandomForestRegressor(
        n_estimators=forest["trees"],
        max_features=forest["columnsPerSplit"],
        max_depth=forest.get("maxDepth"),
        min_samples_split=forest["minSplit"],
        min_samples_leaf=forest["minLeaf"],
        n_jobs=-1,
        random_state=1,
    )
)
