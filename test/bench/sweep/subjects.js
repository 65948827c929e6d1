import { ANALYSES, analysisOptions } from '../../../src/analyses/registry';
import { kindOf } from '../../../src/core/kinds';
import { LEARNERS } from '../../../src/learners/registry';
import { STEPS } from '../../../src/steps/registry';
import { countGaps } from '../../../src/table/column';

const [FITTED_ROWS, SCANNED_ROWS] = [10_000, 100_000];

const numbersIn = ({ columns }) => columns.filter(({ name }) => name.startsWith('x')).map(({ name }) => name);

/** The option whose every choice is another algorithm. */
const VARIED = {
  correlation: 'method',
  hierarchical: 'linkage',
  kmedoids: 'distance',
  'cluster-count': 'method',
  mds: 'method',
  watch: 'algorithm',
};

/** What to try beside the page's own suggestion. */
const FURTHER = {
  distribution: { levels: { column: 'group' }, dates: { column: 'day' } },
  groups: { levels: { column: 'class' } },
  scatter: { loess: { loess: true } },
  hierarchical: { columns: { input: 'correlations' } },
  dbscan: { gower: { distance: 'gower' } },
  model: {
    stepwise: { learner: { kind: 'linear', select: {} } },
    tuned: { learner: { kind: 'ridge', tune: {} } },
    folds: { learner: { kind: 'linear' }, validation: { kind: 'folds', k: 10 } },
  },
};

/** A step without an entry runs on every number. */
const STEP_OPTIONS = {
  drop: { columns: ['x1'] },
  rename: { column: 'x1', to: 'first' },
  convert: { column: 'x1' },
  filter: { where: 'x1 > 10 && group != "g1"' },
  'keep-rows': { rows: [1, 2, 3], keep: false },
  edit: { column: 'x1', row: 1, value: '0' },
  recode: { column: 'group', map: { g1: 'g2' } },
  order: { column: 'group', levels: ['g2', 'g1'] },
  lump: { column: 'group' },
  derive: { expression: 'x1 / x2 + log(x3)' },
  bin: { column: 'x1', by: 'quantile', bins: 10 },
  dummies: { columns: ['group'] },
  encode: { columns: ['group'] },
  words: { column: 'group' },
  'date-parts': { column: 'day' },
  sample: { by: ['group'] },
  sort: { by: [{ column: 'group' }, { column: 'x1' }] },
  split: { column: 'group', separator: 'g' },
  window: { column: 'x1', with: 'rollingMean', by: ['group'], order: 'day' },
  pivot: { by: ['day'], names: 'group', values: 'x1', with: 'mean' },
  unpivot: { columns: ['x1', 'x2'] },
  attach: { analysis: 'attached' },
};

const FURTHER_STEPS = {
  impute: { regression: { with: 'regression' } },
  aggregate: { medians: { by: ['group'], with: ['median', 'sd'] } },
};

function variantsOf(definition, further) {
  const [kind, varied] = [kindOf(definition), VARIED[kindOf(definition)]];
  const choices = varied ? definition.options.shape[varied].unwrap().options : [];
  return [
    ...(varied ? choices.map((choice) => [`${kind}/${choice}`, { [varied]: choice }]) : [[kind, {}]]),
    ...Object.entries(further[kind] ?? {}).map(([name, options]) => [`${kind}/${name}`, options]),
  ];
}

/** The suggestion, but on every column and split by the category, where the analysis allows that. */
function stretched(analysis, table) {
  const suggested = analysis.suggest(table, 'y');
  const splits = ['by', 'colour'].filter((key) => key in analysis.options.shape);
  const options = { ...suggested, ...Object.fromEntries(splits.map((key) => [key, 'group'])) };
  const onAll = { ...options, columns: undefined };
  return analysisOptions.safeParse({ id: 'it', ...onAll }).success ? onAll : options;
}

const analyses = ANALYSES.flatMap((analysis) =>
  variantsOf(analysis, FURTHER).map(([name, options]) => ({
    name: `analysis/${name}`,
    rows: analysis.group === 'Explore' ? SCANNED_ROWS : FITTED_ROWS,
    recipe: (table) => ({ analyses: [{ id: 'it', ...stretched(analysis, table), ...options }] }),
  })),
);

const learners = LEARNERS.flatMap((learner) =>
  learner.targets.map((type) => {
    const [kind, formula] = [kindOf(learner), type === 'number' ? 'y ~ . - class - day' : 'class ~ . - y - day'];
    const chosen = kind === 'id3' ? { kind, bins: 4 } : { kind };
    return {
      name: `learner/${kind}/${type}`,
      rows: FITTED_ROWS,
      hasClasses: type === 'category',
      recipe: ({ columns }) => ({
        steps: learner.takesGaps
          ? []
          : [{ kind: 'impute', columns: columns.filter(countGaps).map(({ name }) => name) }],
        analyses: [{ id: 'it', kind: 'model', formula, learner: chosen, validation: { kind: 'holdout' } }],
      }),
    };
  }),
);

// A `result` step costs what its analysis does.
const steps = STEPS.filter((step) => kindOf(step) !== 'result').flatMap((step) =>
  variantsOf(step, FURTHER_STEPS).map(([name, options]) => {
    const kind = kindOf(step);
    return {
      name: `step/${name}`,
      rows: SCANNED_ROWS,
      recipe: (table) => ({
        steps: [{ kind, ...(STEP_OPTIONS[kind] ?? { columns: numbersIn(table) }), ...options }],
        analyses: kind === 'attach' ? [{ id: 'attached', kind: 'kmeans' }] : [],
      }),
    };
  }),
);

const exports = ['csv', 'xlsx', 'parquet', 'project'].map((format) => ({
  name: `export/${format}`,
  rows: FITTED_ROWS,
  format,
  recipe: () => ({}),
}));

/** `rows` is the usual size, and `recipe` gives the steps and analyses for a table. */
export const SUBJECTS = [...analyses, ...learners, ...steps, ...exports];
