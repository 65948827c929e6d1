import warnings

from peer import options, report_test_rmse
from sklearn.compose import TransformedTargetRegressor
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

warnings.simplefilter("ignore", ConvergenceWarning)
network = options["learner"]
perceptron = MLPRegressor(
    hidden_layer_sizes=network["hidden"],
    batch_size=network["batchSize"],
    learning_rate_init=network["learningRate"],
    alpha=network["l2"] * network["batchSize"],  # scikit-learn divides it by the batch size
    max_iter=network["epochs"],
    n_iter_no_change=network["epochs"],
    random_state=1,
)
report_test_rmse(TransformedTargetRegressor(make_pipeline(StandardScaler(), perceptron), transformer=StandardScaler()))
