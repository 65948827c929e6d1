"""LightGBM's names for the options of Assay's boosting."""
from peer import options

boost = options["learner"]
settings = dict(
    n_estimators=boost["trees"],
    max_depth=boost["maxDepth"],
    num_leaves=2 ** boost["maxDepth"],
    min_child_samples=boost["minLeaf"],
    learning_rate=boost["learningRate"],
    n_jobs=-1,
    verbose=-1,
)
