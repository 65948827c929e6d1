import type { LearnerOptions } from '../../learners/registry';
import { call, comment, setSeed, text, texts, type Code } from './code';
import type { LearnerCode, LearnerSetting } from './learner-code';
import type { Translations } from './translate';

type Of<Kind> = Extract<LearnerOptions, { kind: Kind }>;

const XY = ['x <- inputs(formula, train)', 'y <- target(formula, train)'];
const DEEPEST = 30;

function rpart(before: Code, settings: string[], { weighs }: LearnerSetting, after?: Code): LearnerCode {
  return {
    fit: [
      before,
      XY,
      `model <- ${call('rpart::rpart', 'y ~ .', 'x', weighs && 'weights = train$.weight', ...settings)}`,
      after,
    ],
    predicted: 'predict(model, inputs(formula, new))',
    show: ['model', 'model$cptable', 'model$variable.importance'],
  };
}

const snipped = (maxLeaves: number) => [
  'splits <- model$frame[model$frame$var != "<leaf>", ]',
  'strongest <- as.integer(rownames(splits))[order(-splits$complexity, -splits$wt)]',
  `weak <- strongest[seq_along(strongest) >= ${maxLeaves}]`,
  'if (length(weak)) model <- rpart::snip.rpart(model, weak)',
];

function binaryTree(options: Of<'cart' | 'quest'>, setting: LearnerSetting, remark: Code, split: string[] = []) {
  const { prune, cp, maxLeaves, maxDepth, minSplit, minLeaf, surrogates, folds = 10, seed } = options;
  const settings = [
    ...split,
    `cp = ${cp}`,
    `maxdepth = ${Math.min(DEEPEST, maxDepth)}`,
    `minsplit = ${minSplit}`,
    `minbucket = ${minLeaf ?? Math.max(1, Math.round(minSplit / 3))}`,
    `maxsurrogate = ${surrogates}`,
    `xval = ${folds}`,
  ];
  const allowance = prune === 'oneSe' ? ' + cps$xstd[which.min(cps$xerror)]' : '';
  const pruned = (rows: string) => [
    'cps <- as.data.frame(model$cptable)',
    `model <- rpart::prune(model, cp = ${rows})`,
  ];
  return rpart([remark, setSeed(seed)], settings, setting, [
    prune !== 'none' && pruned(`max(cps$CP[cps$xerror <= min(cps$xerror)${allowance}])`),
    maxLeaves !== undefined &&
      (prune === 'none' ? snipped(maxLeaves) : pruned(`min(cps$CP[cps$nsplit < ${maxLeaves}])`)),
  ]);
}

const BY_ENTROPY = 'parms = list(split = "information")';

function ranger(
  options: Of<'bagging' | 'forest' | 'extra-trees'>,
  { classes, weighs }: LearnerSetting,
  mtry: string,
): LearnerCode {
  const { trees, maxDepth, minSplit = classes ? 2 : 5, seed } = options;
  const isExtra = options.kind === 'extra-trees';
  const model = call(
    'ranger::ranger',
    'x = x',
    'y = y',
    `num.trees = ${trees}`,
    `mtry = ${mtry}`,
    `min.node.size = ${minSplit - 1}`,
    maxDepth !== undefined && `max.depth = ${maxDepth}`,
    classes > 0 && 'probability = TRUE',
    isExtra && 'splitrule = "extratrees", replace = FALSE, sample.fraction = 1',
    weighs && 'case.weights = train$.weight',
    'respect.unordered.factors = "order"',
    `importance = "${isExtra ? 'impurity' : options.importance}"`,
    `seed = ${seed % 2 ** 31}`,
  );
  return {
    fit: [comment('R draws other random samples than Assay, so the scores differ a little.'), XY, `model <- ${model}`],
    predicted: 'predict(model, inputs(formula, new))$predictions',
    show: ['model', 'sort(proportions(model$variable.importance), decreasing = TRUE)'],
    needsFilling: true,
  };
}

const MOST_GBM_SPLITS = 49;

/** Where Assay finds the number of trees, gbm picks among so many. */
const MOST_GBM_TREES = 500;
const GBM_DISTRIBUTIONS = { squared: '"gaussian"', absolute: '"laplace"', poisson: '"poisson"' };

type Boosting = Pick<Of<'boosting'>, 'maxDepth' | 'learningRate' | 'seed'> & Partial<Omit<Of<'boosting'>, 'kind'>>;

function gbmDistribution({ loss = 'squared', quantile }: Boosting, classes: number): string {
  if (classes > 0) return classes === 2 ? '"bernoulli"' : '"multinomial"';
  return loss === 'quantile' ? `list(name = "quantile", alpha = ${quantile})` : GBM_DISTRIBUTIONS[loss];
}

function gbmDirections({ increasing = [], decreasing = [] }: Boosting, { positive }: LearnerSetting) {
  if (increasing.length + decreasing.length === 0) return undefined;
  const directions = `(names(x) %in% ${texts(increasing)}) - (names(x) %in% ${texts(decreasing)})`;
  return `var.monotone = ${positive === undefined ? directions : `(${directions}) * ifelse(levels(y)[2] == ${text(positive)}, 1, -1)`}`;
}

function gbm(options: Boosting, setting: LearnerSetting, remark: string): LearnerCode {
  const { classes, weighs } = setting;
  const { trees, maxDepth, learningRate, minLeaf, rowShare = 1, seed } = options;
  const grow = call(
    'gbm::gbm.fit',
    'x[rows, , drop = FALSE]',
    classes === 2 ? 'as.integer(y)[rows] - 1' : 'y[rows]',
    weighs && 'w = train$.weight[rows]',
    `distribution = ${gbmDistribution(options, classes)}`,
    gbmDirections(options, setting),
    `interaction.depth = ${Math.min(MOST_GBM_SPLITS, 2 ** maxDepth - 1)}`,
    `shrinkage = ${learningRate}`,
    `n.minobsinnode = ${minLeaf ?? 'min(10, ceiling(nrow(x) / 20))'}`,
    `bag.fraction = ${rowShare}`,
    'verbose = FALSE',
    '...',
  );
  const searched = `which.min(grow(sample(nrow(x)), n.trees = ${MOST_GBM_TREES}, nTrain = floor(0.8 * nrow(x)))$valid.error)`;
  const predicted = 'predict(model, inputs(formula, new), n.trees = model$n.trees, type = "response")';
  return {
    fit: [
      comment(remark),
      XY,
      `grow <- function(rows, ...) ${grow}`,
      setSeed(seed),
      `model <- grow(seq_len(nrow(x)), n.trees = ${trees ?? searched})`,
      !classes &&
        options.loss === 'quantile' &&
        'model$distribution$alpha <- NULL # With it, gbm cannot print its summary.',
    ],
    predicted: classes === 2 ? `two_classes(${predicted}, y)` : classes ? `${predicted}[, , 1]` : predicted,
    show: 'summary(model, plotit = FALSE)',
  };
}

export const TREE_CODE = {
  cart(options, setting) {
    const criterion = setting.classes ? options.criterion : 'gini';
    const remark = [
      comment('Where inputs have gaps or splits tie, rpart may choose another split than Assay.'),
      criterion === 'twoing' && comment('rpart has no twoing. The nearest is Gini, which for two classes is the same.'),
    ];
    return binaryTree(options, setting, remark, criterion === 'entropy' ? [BY_ENTROPY] : []);
  },
  quest: (options, setting) =>
    binaryTree(options, setting, comment('R has no equal of QUEST. The nearest is CART, or partykit::ctree.')),
  id3: ({ maxDepth }, setting) =>
    rpart(
      comment('R has no equal of ID3. The nearest is an unpruned tree of two-way splits by entropy.'),
      [BY_ENTROPY, 'cp = 0', 'minsplit = 2', `maxdepth = ${Math.min(DEEPEST, maxDepth)}`],
      setting,
    ),
  c45: ({ maxDepth, minLeaf, prune }, setting) =>
    rpart(
      comment('R has no equal of C4.5 without Java (RWeka::J48). The nearest is a tree of two-way splits by entropy.'),
      [BY_ENTROPY, `cp = ${prune ? 0.005 : 0}`, `minbucket = ${minLeaf}`, `maxdepth = ${Math.min(DEEPEST, maxDepth)}`],
      setting,
    ),
  bagging: (options, setting) => ranger(options, setting, 'ncol(x)'),
  forest(options, setting) {
    const usual = `max(1, floor(${setting.classes ? 'sqrt(ncol(x))' : 'ncol(x) / 3'}))`;
    return ranger(options, setting, options.columnsPerSplit ? `min(${options.columnsPerSplit}, ncol(x))` : usual);
  },
  'extra-trees'(options, setting) {
    const usual = setting.classes ? 'round(sqrt(ncol(x)))' : 'ncol(x)';
    return ranger(options, setting, options.columnsPerSplit ? `min(${options.columnsPerSplit}, ncol(x))` : usual);
  },
  boosting: (options, setting) =>
    gbm(
      options,
      setting,
      'gbm limits the splits of a tree, not its depth, and neither penalizes leaves nor samples columns, so the scores differ a little.',
    ),
  adaboost(options, setting) {
    const { trees, maxDepth, learningRate, seed } = options;
    if (!setting.classes) {
      const nearest = { trees, maxDepth, seed, learningRate: 0.1, minLeaf: 1 };
      return gbm(nearest, setting, 'R has no equal of AdaBoost.R2. The nearest is gradient boosting.');
    }
    return {
      fit: [
        comment("The votes' shares stand in for probabilities, so the log loss differs from Assay's."),
        XY,
        `model <- adaboost(x, y, trees = ${trees}, depth = ${maxDepth}, rate = ${learningRate}${setting.weighs ? ', weights = train$.weight' : ''})`,
      ],
      predicted: 'adaboost_votes(model, inputs(formula, new))',
    };
  },
} satisfies Partial<Translations<LearnerOptions, LearnerSetting, LearnerCode>>;
