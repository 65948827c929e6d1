from peer import options, report_test_rmse
from sklearn.ensemble import AdaBoostRegressor
from sklearn.tree import DecisionTreeRegressor

boost = options["learner"]
model = AdaBoostRegressor(
    DecisionTreeRegressor(max_depth=boost["maxDepth"]),
    n_estimators=boost["trees"],
    learning_rate=boost["learningRate"],
    loss=boost["loss"],
    random_state=1,
)
report_test_rmse(model)
assert len(model.estimators_) == boost["trees"], "The peer ended early"
