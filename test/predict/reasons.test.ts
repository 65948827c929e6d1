import { describe, expect, test } from 'vitest';
import { explainerFor } from '../../src/analyses/model/shapley/explainer';
import { freshTable } from '../../src/analyses/predictor';
import { startJob } from '../../src/engine/job';
import { LEARNERS } from '../../src/learners/registry';
import { branchAt, childrenOf, NO_BRANCH } from '../../src/learners/single-trees/tree';
import { binHere } from '../../src/learners/trees/binned';
import { sideOfBin, sideOfCode } from '../../src/learners/trees/tree';
import { gaussLegendre } from '../../src/numeric/gauss-legendre';
import { sequence } from '../../src/numeric/indices';
import { present } from '../../src/present/registry';
import { takeColumn } from '../../src/table/column';
import { blocksIn, titled } from '../support/blocks';
import { draws } from '../support/draws';
import { sum, times } from '../support/lists';
import { near } from '../support/near';
import { analyse, recipeOf, workspaceOf } from '../support/tables';
import { linear, predict } from './support';

const ROWS = 90;

/** Numbers, a category and gaps, with a number, two classes and three classes that follow from them. */
function tableOf(seed, gapShare = 0) {
  const [a, b, c, noise, gaps, level] = times(6, (at) => draws(10 * seed + at, ROWS));
  const g = level.map((value) => 'pqrs'[Math.floor(4 * value)]);
  const y = a.map((value, row) => 1 + 4 * value * b[row] + 2 * (g[row] === 'q') + c[row] + noise[row]);
  return {
    a: a.map((value, row) => (gaps[row] < gapShare ? null : value)),
    b,
    c,
    g: g.map((value, row) => (gaps[row] > 1 - gapShare ? null : value)),
    y,
    two: y.map((value, row) => (value + 3 * gaps[row] > 5 ? 'yes' : 'no')),
    three: y.map((value, row) => ['k', 'l', 'm'][Math.min(2, Math.floor((value + 3 * gaps[row]) / 2.6))]),
  };
}

/** A model's final fit, with its contributions and predictions for the first rows. */
async function explained(data, formula, learner, { steps = [], output = 0, count = 8, ...more } = {}) {
  const recipe = recipeOf({ steps, analyses: [{ id: 'it', kind: 'model', formula, learner, ...more }] });
  const { parts } = await workspaceOf(data).predictor(recipe, recipe.analyses[0], startJob());
  const { pipeline } = parts;
  const explainer = await explainerFor(pipeline, parts.learner, startJob());
  const cells = pipeline.base.columns.map((column) => takeColumn(column, sequence(count)));
  const fresh = freshTable(pipeline.base, cells, count);
  const { base, values } = await explainer.contributions(fresh, output, startJob());
  const { prediction } = await pipeline.predict(fresh, startJob());
  const rows = times(count, (row) => values.map((own) => own[row]));
  return { ...explainer, pipeline, base, rows, prediction, totals: rows.map((row) => base + sum(row)) };
}

const factorial = (n) => (n > 1 ? n * factorial(n - 1) : 1);

/** By the definition. `worth` takes a test of whether a player is known. */
const overAllSubsets = (count, worth) =>
  times(count, (player) =>
    sum(
      times(2 ** count, (bits) => {
        if ((bits >> player) & 1) return 0;
        const size = sum(times(count, (other) => (bits >> other) & 1));
        const [without, within] = [bits, bits | (1 << player)].map((set) => worth((other) => (set >> other) & 1));
        return ((within - without) * factorial(size) * factorial(count - size - 1)) / factorial(count);
      }),
    ),
  );

const ON_SCALE = {
  prediction: (all) => all[0],
  probability: (all, output) => all[output],
  log: (all) => Math.log(all[0]),
  sqrt: (all) => Math.sqrt(all[0]),
  logOdds: (all, output) => Math.log(all[output]) - sum(all.toSpliced(output, 1).map(Math.log)) / (all.length - 1),
};

function expectAddingUp({ scale, totals, prediction }, output = 0) {
  const predicted = totals.map((_, row) => prediction.map((values) => values[row]));
  if (scale in ON_SCALE) return expect(totals).toEqual(near(predicted.map((all) => ON_SCALE[scale](all, output))));
  // Any other score is known only to order the rows of two classes as their probability does.
  const ranked = predicted.map((all, row) => [totals[row], all[output]]).sort(([a], [b]) => a - b);
  for (const [at, [total, chance]] of ranked.entries()) {
    expect(Number.isFinite(total)).toBe(true);
    if (at > 0 && prediction.length === 2) expect(chance).toBeGreaterThanOrEqual(ranked[at - 1][1] - 1e-9);
  }
}

const EXACT =
  'linear logistic ridge lasso cart id3 c45 quest bagging forest boosting extra-trees elastic-net discriminant'.split(
    ' ',
  );
const QUICK = { trees: 12, epochs: 5, bins: 3, effort: 1 };
const TARGETS = { y: 'number', two: 'category', three: 'category' };

describe('contributions add up to the prediction less the base', () => {
  const cases = LEARNERS.flatMap(({ options, targets }, seed) => {
    const kind = options.shape.kind.value;
    const quick = Object.entries(QUICK).filter(([name, value]) => options.shape[name]?.safeParse(value).success);
    const suited = Object.keys(TARGETS).filter((target) => targets.includes(TARGETS[target]));
    return suited.map((target) => ({ kind, target, seed, learner: { kind, ...Object.fromEntries(quick) } }));
  });
  test.each(cases)('$kind of $target', async ({ kind, target, seed, learner }) => {
    const output = target === 'y' ? 0 : seed % 2;
    const steps = [{ kind: 'impute', columns: ['g'] }];
    const found = await explained(tableOf(seed, 0.05), `${target} ~ b + c + g`, learner, { steps, output });
    if (EXACT.includes(kind)) expect(found.method).toBe('exact');
    expectAddingUp(found, output);
  });

  const scaled = [{ kind: 'scale', columns: ['y', 'a'] }];
  test.each([
    ['a logarithm', 'log(y) ~ a * g', { kind: 'linear' }, {}, 'log'],
    ['smearing', 'log(y) ~ a + g', { kind: 'boosting', trees: 10 }, { smearing: true }, 'log'],
    ['a root', 'sqrt(y) ~ a + g', { kind: 'cart' }, {}, 'sqrt'],
    ['a scaled target', 'y ~ a + g', { kind: 'forest', trees: 5 }, { steps: scaled }, 'prediction'],
    ['a sampled logarithm', 'log(y) ~ a + g', { kind: 'knn' }, {}, 'prediction'],
    ['class weights', 'three ~ a + g', { kind: 'forest', trees: 5, classWeights: 'balanced' }, {}, 'probability'],
    ['a weighted tree', 'two ~ a + g', { kind: 'cart', classWeights: { yes: 5 } }, {}, 'probability'],
    ['votes', 'three ~ a + g', { kind: 'bagging', trees: 5, voting: 'accuracy' }, {}, 'probability'],
    ['selection', 'y ~ a + b + c + g', { kind: 'linear', select: { method: 'backward' } }, {}, 'prediction'],
    ['calibration', 'two ~ a + g', { kind: 'logistic', calibrate: 'isotonic' }, {}, 'probability'],
    ['undersampling', 'two ~ a + g', { kind: 'boosting', trees: 5, resample: 'under' }, {}, 'logOdds'],
    [
      'an encoded level',
      'y ~ a + g',
      { kind: 'linear' },
      { steps: [{ kind: 'encode', columns: ['g'] }] },
      'prediction',
    ],
    ['no input', 'y ~ 1', { kind: 'linear' }, {}, 'prediction'],
  ])('with %s', async (_, formula, learner, more, scale) => {
    const found = await explained(tableOf(1), formula, learner, more);
    expect(found.scale).toBe(scale);
    expectAddingUp(found);
  });

  const losses = LEARNERS.find(({ options }) => options.shape.kind.value === 'boosting').options.shape.loss;
  test.each(losses.unwrap().options)('in boosting with the loss %s', async (loss) => {
    expectAddingUp(await explained(tableOf(2, 0.1), 'y ~ a + b + g', { kind: 'boosting', trees: 10, loss }));
  });
});

describe('exact values are those of the definition', () => {
  test.each([
    ['CART, with surrogates', 'y', { kind: 'cart', cp: 0, minSplit: 4, prune: 'none' }],
    ['C4.5, which divides rows', 'three', { kind: 'c45' }],
  ])('%s', async (_, target, learner) => {
    const { pipeline, rows } = await explained(tableOf(3, 0.2), `${target} ~ a + b + c + g`, learner, { count: 30 });
    const { model: tree, training } = pipeline;
    const { weight, firstTest } = tree.nodes;
    const valueAt = (node) =>
      tree.classCount ? tree.values[node * tree.classCount] / weight[node] : tree.values[node];
    function worth(node, row, isKnown) {
      const children = childrenOf(tree, node);
      if (children.length === 0) return valueAt(node);
      const branch = isKnown(tree.tests.input[firstTest[node]])
        ? branchAt(tree, node, training.inputs, row)
        : NO_BRANCH;
      if (branch !== NO_BRANCH) return weight[children[branch]] ? worth(children[branch], row, isKnown) : valueAt(node);
      return sum(children.map((child) => weight[child] && (weight[child] / weight[node]) * worth(child, row, isKnown)));
    }
    expect(rows).toEqual(near(times(30, (row) => overAllSubsets(4, (isKnown) => worth(0, row, isKnown)))));
  });

  test.each([
    ['as they are', [], [0, 1, 2, 3]],
    ['as dummies', [{ kind: 'dummies', columns: ['g'] }], [0, 1, 2, 3, 3, 3, 3]],
  ])('a deep forest, with levels %s', async (_, steps, players) => {
    const { a, b, c, g, y } = tableOf(4, 0.1);
    const learner = { kind: 'forest', trees: 3, minSplit: 2 };
    const { pipeline, rows, base, columns } = await explained({ a, b, c, g, y }, 'y ~ .', learner, { steps, count: 5 });
    const { model, training } = pipeline;
    const { bytes, codes, inputCount } = binHere(training, model.binning);
    function worth({ nodes, leaves }, link, reaching, row, isKnown) {
      const split = nodes[link];
      if (split < 0) return leaves[~split];
      const packed = nodes[split];
      const sideOf = (at) =>
        packed < 0 ? sideOfCode(nodes, split, codes[~packed][at]) : sideOfBin(packed, bytes, at * inputCount);
      const parts = [0, 1].map((side) => reaching.filter((at) => sideOf(at) === side));
      const below = (side) => worth({ nodes, leaves }, split + 1 + side, parts[side], row, isKnown);
      if (isKnown(players[packed < 0 ? ~packed : packed >> 9])) return below(sideOf(row));
      return (parts[0].length * below(0) + parts[1].length * below(1)) / reaching.length;
    }
    const mean = (row, isKnown) => sum(model.trees.map((tree) => worth(tree, 0, [...y.keys()], row, isKnown))) / 3;
    expect(columns).toEqual(['a', 'b', 'c', 'g']);
    expect(rows).toEqual(near(times(5, (row) => overAllSubsets(4, (isKnown) => mean(row, isKnown)))));
    expect(base).toBeCloseTo(model.rule.origin + mean(0, () => false), 9);
  });

  test('a line with a square and interactions', async () => {
    const { a, b, c } = tableOf(5);
    const truth = (u, v, w) => 1 + u * u + 2 * u * v - 3 * u * v * w + w;
    const y = a.map((_, row) => truth(a[row], b[row], c[row]));
    const { rows } = await explained({ a, b, c, y }, 'y ~ I(a^2) + a * b * c', { kind: 'linear' });
    const worth = (row, isKnown) =>
      sum(a.map((_, other) => truth(...[a, b, c].map((cells, at) => cells[isKnown(at) ? row : other])))) / ROWS;
    expect(rows).toEqual(near(times(8, (row) => overAllSubsets(3, (isKnown) => worth(row, isKnown)))));
  });

  test.each([1, 2, 5, 40])('the quadrature of %i points integrates the highest power that it should', (count) => {
    const { points, weights } = gaussLegendre(count);
    expect(sum([...points].map((point, at) => weights[at] * point ** (2 * count - 1)))).toBeCloseTo(0.5 / count, 13);
  });
});

test('sampled values are near the exact ones', async () => {
  const formula = 'y ~ a * b + c + g';
  const exact = await explained(tableOf(6), formula, { kind: 'linear' });
  const sampled = await explained(tableOf(6), formula, { kind: 'vote', learners: { line: { kind: 'linear' } } });
  expect([exact.method, sampled.method]).toEqual(['exact', 'sampled']);
  const errors = sampled.rows.flat().map((value, at) => Math.abs(value - exact.rows.flat()[at]));
  expect(Math.max(...errors)).toBeLessThan(0.05);
});

test('an input made from two columns is shared between them by what each does', async () => {
  const { a, b } = tableOf(7);
  const y = a.map((value, row) => 10 * value - b[row]);
  const { method, rows, totals } = await explained({ a, b, y }, 'y ~ I(10 * a - b)', { kind: 'linear' });
  expect([method, totals]).toEqual(['sampled', near(y.slice(0, 8))]);
  expect([rows[1][0] - rows[0][0], rows[1][1] - rows[0][1]]).toEqual(near([10 * (a[1] - a[0]), b[0] - b[1]]));
});

const LINE = { x: [1, 2, 3, 4, 5, 3], g: ['a', 'b', 'b', 'a', 'a', 'b'], y: [2, 14, 16, 8, 10, 16] };

test('the rows that a recipe names are explained, and one that cannot be is null', async () => {
  const data = { x: [...LINE.x, null, 99], g: [...LINE.g, 'a', 'a'], y: [...LINE.y, 1, 1] };
  const options = linear('y ~ x + g', { explain: { rows: [5, 2, 7, 8] } });
  const result = await analyse(data, options, { steps: [{ kind: 'filter', where: 'isMissing(x) || x < 9' }] });
  expect(result.explanation.contributions).toMatchObject({
    method: 'exact',
    scale: 'prediction',
    ...near({ base: 11 }),
    rows: { 2: near({ x: -2, g: 5 }), 5: near({ x: 4, g: -5 }), 7: null, 8: null },
    importance: {
      rows: 6,
      columns: near([
        { column: 'g', meanSize: 5 },
        { column: 'x', meanSize: 2 },
      ]),
    },
  });
  expect(result.notes).toContain('The table has no row 8 to explain.');

  const shown = present(result, recipeOf({ analyses: [{ id: 'it', ...options }] }).analyses[0]);
  const [{ y, marks }] = titled(shown, 'Reasons for row 5').panels;
  expect(y.names).toEqual(['g = a', 'x = 5', 'This row']);
  expect(marks.slice(0, 2)).toMatchObject([near({ bases: [6], lengths: [4] }), near({ bases: [11], lengths: [-5] })]);
  expect(blocksIn(shown).map(({ title }) => title)).toEqual(
    expect.arrayContaining(['Reasons for row 2', 'Contributions to many rows', 'Contribution of g']),
  );
});

describe('Predict', () => {
  test('words each row’s largest contributions, beside the cause of a row with no prediction', async () => {
    const fresh = { x: [7, 2, null], g: ['a', 'b', 'b'] };
    const { cells } = await predict(LINE, fresh, linear('y ~ x + g'), { reasons: { count: 3 } });
    expect(cells).toMatchObject({
      'reason[1]': ['“x” is 7, which raises the prediction by 8', '“g” is “b”, which raises the prediction by 5', null],
      'reason[2]': ['“g” is “a”, which lowers the prediction by 5', '“x” is 2, which lowers the prediction by 2', null],
      'reason[3]': [null, null, null],
      reason: [null, null, '“x” is missing'],
    });
  });

  test.each([
    ['two', { count: 1 }, () => /the log odds of “yes”/],
    ['two', { count: 1, areSupporting: true }, (level) => new RegExp(`raises the log odds of “${level}”`)],
    ['three', { count: 1 }, (level) => new RegExp(`the log odds of “${level}”`)],
  ])('speaks of the right class of %s with %j', async (target, reasons, wanted) => {
    const data = tableOf(8);
    const model = { kind: 'model', formula: `${target} ~ a + b + g`, learner: { kind: 'logistic' } };
    const { cells } = await predict(data, data, model, { reasons });
    const given = [...cells.prediction.keys()].filter((row) => cells['reason[1]'][row] !== null);
    expect(given.length).toBeGreaterThan(0.8 * ROWS);
    for (const row of given) expect(cells['reason[1]'][row]).toMatch(wanted(cells.prediction[row]));
  });

  test.each([
    [{ kind: 'kmeans', columns: ['x', 'y'], k: 2 }, { count: 1 }, 'Only a model’s predictions have reasons.'],
    [linear('y ~ x'), { count: 1, areSupporting: true }, 'this model predicts a number'],
    [linear('y ~ x'), { count: 1e6 }, 'would have 6,000,000 reasons, and the limit is 2,000,000'],
  ])('refuses what it cannot give: %j', async (analysis, reasons, message) => {
    await expect(predict(LINE, LINE, analysis, { reasons })).rejects.toThrow(message);
  });
});
