from lightgbm import LGBMRegressor
from peer import options, report_test_rmse

boost = options["learner"]
report_test_rmse(
    LGBMRegressor(
        n_estimators=boost["trees"],
        max_depth=boost["maxDepth"],
        num_leaves=2 ** boost["maxDepth"],
        min_child_samples=boost["minLeaf"],
        learning_rate=boost["learningRate"],
        n_jobs=-1,
        verbose=-1,
    )
)
