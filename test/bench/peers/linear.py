from peer import report_test_rmse
from sklearn.linear_model import LinearRegression

report_test_rmse(LinearRegression())
