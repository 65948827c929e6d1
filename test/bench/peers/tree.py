from peer import report_test_rmse
from sklearn.tree import DecisionTreeRegressor

report_test_rmse(DecisionTreeRegressor(random_state=1))
