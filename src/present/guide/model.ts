import { tex, type Guide } from '../../core/guide';

export const modelGuide: Guide = {
  does: 'It fits one learner, and scores its predictions. With validation, some rows are held out, and everything that is learned, the steps included, comes from the other rows. Folds hold out every row in turn.',
  formula: [
    tex`\mathit{RMSE} = \sqrt{\frac{1}{n} \sum_i (y_i - \hat y_i)^2}`,
    tex`R^2 = 1 - \frac{\sum_i (y_i - \hat y_i)^2}{\sum_i (y_i - \bar y)^2}`,
    tex`\mathit{AUC} = P(\hat p_{+} > \hat p_{-}) + \tfrac{1}{2} P(\hat p_{+} = \hat p_{-})`,
  ],
  where: tex`The $n$ scored rows have the values $y_i$ and the predictions $\hat y_i$; $\hat p_{+}$ and $\hat p_{-}$ are the probabilities given to a random positive row and a random negative one.`,
  use: 'To explain a column by the others, or to predict it for new rows.',
  avoid:
    'With an input that is known only after the outcome. Do not split at random where rows share a customer or follow in time: hold out by group or by date.',
  read: 'Judge by the held-out scores. Training scores far above them show over-fitting. RMSE is in the target’s units. An AUC of 0.5 is a guess, and 1 is perfect.',
  sources: [
    'Stone (1974). Cross-validatory choice and assessment of statistical predictions.',
    'Hanley and McNeil (1982). The meaning and use of the area under a receiver operating characteristic (ROC) curve.',
  ],
};

export const compareGuide: Guide = {
  does: 'It scores several models on the same held-out rows, beside a baseline, and ranks them. It tests the winner’s lead by resampling the test rows or, over folds, by a t test that allows for their shared training rows.',
  formula: [tex`t = \frac{\bar d}{s_d \sqrt{\dfrac{1}{J} + \dfrac{n_\text{test}}{n_\text{train}}}}`],
  where: tex`Over $J$ folds, two models’ scores differ by a mean of $\bar d$, with the standard deviation $s_d$; $t$ has $J - 1$ degrees of freedom.`,
  use: 'To choose a learner, or to see whether a complex model earns its keep.',
  avoid: 'To quote the winner’s score after trying very many models: the best of many is partly lucky.',
  read: 'First see that the models beat the baseline. If the interval of the lead holds 0, the data cannot tell the two apart, so take the simpler.',
  sources: [
    'Nadeau and Bengio (2003). Inference for the generalization error.',
    'Efron and Tibshirani (1993). An Introduction to the Bootstrap.',
  ],
};

export const tuningGuide: Guide = {
  does: 'It tries combinations of a learner’s options, scores each on folds of the training rows, and fits the best to all of them. Successive halving starts on a part of the rows, and gives the best third three times as many.',
  formula: [tex`\theta^* = \operatorname*{arg\,min}_\theta \; \mathit{CV}(\theta)`],
  where: tex`$\theta$ is a combination of options, and $\mathit{CV}$ its error on the inner folds. No test row takes part.`,
  use: 'For learners that depend much on their options: boosting, networks and nearest neighbours.',
  avoid: 'With long lists of values on few rows, where the winner is mostly luck.',
  read: 'The best trial’s own score flatters it, so quote the held-out one. If the winner lies at the end of a list, extend the list.',
  sources: [
    'Bergstra and Bengio (2012). Random search for hyper-parameter optimization.',
    'Jamieson and Talwalkar (2016). Non-stochastic best arm identification and hyperparameter optimization.',
  ],
};

export const rankInputsGuide: Guide = {
  does: 'It groups the rows by each input in turn, and measures how much the groups tell of the target. Numbers are cut into ranges of equal count, and gaps are a group of their own.',
  formula: [tex`\mathit{gain} = H(Y) - \sum_v \frac{n_v}{n} H(Y \mid v)`, tex`H(Y) = -\sum_k p_k \log_2 p_k`],
  where: tex`Group $v$ has $n_v$ of the $n$ rows, and $p_k$ is the share of class $k$. Gain beyond chance takes off the mean gain over all shuffles of the target.`,
  use: 'For a first look at a wide table, and to find an input that gives the target away.',
  avoid:
    'To choose the inputs of a model that you will test on the same rows. Let selection or a lasso do that inside the folds.',
  read: 'Compare each gain with the target’s entropy, which is the most that any input can reach. An input that ranks low alone may still matter together with another.',
  sources: [
    'Quinlan (1993). C4.5: Programs for Machine Learning.',
    'Vinh, Epps and Bailey (2010). Information theoretic measures for clusterings comparison.',
  ],
};

export const shapleyGuide: Guide = {
  does: 'It shares out one row’s prediction among its columns. Each gets what it adds to the prediction when it becomes known, averaged over all the orders in which the columns could become known.',
  formula: [
    tex`\phi_j = \sum_{S \not\ni j} \frac{|S|! \, (p - |S| - 1)!}{p!} \, \bigl(v(S \cup \{j\}) - v(S)\bigr)`,
    tex`f(x) = v(\emptyset) + \sum_j \phi_j`,
  ],
  where: tex`$v(S)$ is the mean prediction when, of the $p$ columns, only the row’s cells in $S$ are known. $f(x)$ is the row’s prediction, or for some models its log odds or its logarithm.`,
  use: 'To say why one row got its prediction, and to see which columns move the predictions most.',
  avoid: 'As proof of cause, or as advice on what to change. Try the change in What if.',
  read: 'A contribution sets the row against the average training row, so an ordinary value contributes little, however much its column matters. Columns that say the same thing share the credit.',
  sources: [
    'Lundberg and others (2020). From local explanations to global understanding with explainable AI for trees.',
    'Štrumbelj and Kononenko (2014). Explaining prediction models and individual predictions with feature contributions.',
  ],
};
