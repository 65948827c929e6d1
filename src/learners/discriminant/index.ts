import * as z from 'zod';
import { tex, type Guide } from '../../core/guide';
import { checkLimit, LIMITS } from '../../core/limits';
import { choiceOption } from '../../core/options';
import { Problem } from '../../core/problem';
import { keyed } from '../../core/records';
import { quotedList } from '../../core/words';
import { runOne } from '../../core/work';
import { partition } from '../../numeric/groups';
import { log } from '../../numeric/portable';
import type { PackedTriangle } from '../../numeric/substitute';
import { dot } from '../../numeric/vectors';
import type { CategoryColumn } from '../../table/column';
import { designOf } from '../../table/design';
import { defineLearner } from '../learner';
import { constantNotes } from '../notes';
import { columnScalesOf, varies } from '../regression/basis';
import { predictClasses, type OddsModel } from '../regression/classes';
import { checkClasses } from '../trees/limits';
import { estimate, USUAL_SHRINKAGE } from './estimate';
import { additiveLine } from '../shapley/line';
import { predictQuadratic, quadraticCost, type QuadraticModel } from './quadratic';
import { independentColumns, scatterWithin, type Axis } from './scatter';
import { discriminantView } from './view';

const options = z
  .strictObject({
    kind: z.literal('discriminant'),
    covariance: choiceOption(
      'Covariance',
      { shared: 'Shared (linear)', separate: 'Separate (quadratic)' },
      { description: 'One for all classes gives straight boundaries. One for each gives curves, and needs more rows.' },
    ).default('shared'),
    shrinkage: z
      .number()
      .min(0)
      .max(1)
      .optional()
      .meta({
        title: 'Shrinkage',
        description: `From 0 to 1: how far the inputs are taken as unrelated, which steadies a fit on few rows. By default 0, or ${USUAL_SHRINKAGE} where that has no answer.`,
        placeholder: 'Automatic',
      }),
  })
  .meta({
    title: 'Discriminant analysis',
    description: 'Takes each class as a normal cloud, and finds the directions that part them.',
  });

const guide: Guide = {
  does: 'It fits a normal distribution to each class, and gives a row to the class under which it is likeliest. With one covariance for all this is LDA, and with one for each it is QDA.',
  formula: [
    tex`P(k \mid x) \propto \frac{n_k}{n} \, |\Sigma_k|^{-1/2} \exp\left(-\tfrac{1}{2} (x - \mu_k)^\top \Sigma_k^{-1} (x - \mu_k)\right)`,
    tex`\Sigma_k = (1 - s) \, S_k + s \, \operatorname{diag}(S)`,
  ],
  where: tex`$n_k$ of the $n$ rows are in class $k$, with mean $\mu_k$. $S$ is the pooled covariance within the classes, $S_k$ is that or the class’s own, and $s$ is the shrinkage.`,
  use: 'With numbers that are roughly normal in each class, with few rows or many classes, or to see how the classes differ.',
  avoid: 'With skewed inputs, outliers or mostly categories. Logistic regression assumes less.',
  read: 'The first discriminant is the direction that parts the classes most. Inputs with large standardized coefficients on it do that parting.',
  sources: [
    'Fisher (1936). The use of multiple measurements in taxonomic problems.',
    'Friedman (1989). Regularized discriminant analysis.',
  ],
};

/** A line in the standardized columns, as an intercept and slopes in the columns' own units. */
function inOwnUnits(axes: Axis[], constant: number, weights: Float64Array): Float64Array {
  const slopes = axes.map(({ scale }, j) => weights[j] / scale);
  return Float64Array.from([slopes.reduce((rest, slope, j) => rest - slope * axes[j].centre, constant), ...slopes]);
}

function normalOf(axes: Axis[], means: Float64Array, root: PackedTriangle, prior: number) {
  const columns = axes.map(({ centre, scale }, j) =>
    Float64Array.from([centre + scale * means[j], ...root[j].map((entry) => entry * scale)]),
  );
  return {
    factor: [Float64Array.of(1), ...columns],
    peak: root.reduce((sum, column, j) => sum - log(column[j]), log(prior)),
  };
}

const aliasedNotes = (names: string[]) =>
  names.length ? [`${quotedList(names)} added nothing to the inputs before, and took no part.`] : [];

const singularNote = (isSeparate: boolean) =>
  `Within ${isSeparate ? 'a class' : 'the classes'} an input is constant or follows from the others, as happens with few rows or rare levels. So a shrinkage of ${USUAL_SHRINKAGE} was used.`;

export const discriminant = defineLearner({
  keywords: 'LDA QDA linear quadratic Fisher canonical',
  options,
  guide,
  targets: ['category'],
  takesGaps: false,
  takesDesign: true,
  space: () => ({ covariance: ['shared', 'separate'], shrinkage: [null, 0.03, 0.1, 0.3, 0.6, 1] }),
  cost({ rows, width, classes }, { covariance }) {
    const shared = rows * width * (20 + 2 * classes + width / 8) + width * width * (width / 4 + 10 * classes);
    if (covariance === 'shared') return shared;
    return classes * width * width > LIMITS.covarianceCells ? 0 : shared + quadraticCost(rows + width, width, classes);
  },

  async fit(training, { covariance, shrinkage }, { work, viewed }) {
    const { rowCount } = training;
    const { codes, levels } = training.target as CategoryColumn;
    const frame = { ...training, intercept: true };
    const offered = designOf(frame);
    const isSeparate = covariance === 'separate';
    checkClasses(rowCount, levels.length);
    if (isSeparate) {
      const cells = levels.length * (offered.length - 1) ** 2;
      const say = (amount: string) => `A covariance for each class needs ${amount} numbers`;
      checkLimit(cells, LIMITS.covarianceCells, say, 'Share the covariance, or use fewer inputs');
    }
    const [measuring, summing, checking, factoring, drawing] = work.split([1, 4, 1, 1, viewed ? 1 : 0]);
    const scales = await columnScalesOf(frame, offered, measuring);
    const all = offered.map((column, j) => ({ column, ...scales[j] })).slice(1);
    const varying = all.filter(varies);
    if (varying.length === 0)
      throw new Problem('No input varies in the training rows, so nothing parts the classes. Add an input that does.');

    const members = partition(codes, levels.length);
    const present = [...levels.keys()].filter((code) => members[code].length > 0);
    const classRows = present.map((code) => members[code]);
    const scatter = await scatterWithin(frame, classRows, varying, isSeparate, summing);
    // With too few rows some columns always follow from others, and shrinkage keeps the use of them all.
    const used = rowCount > varying.length ? await independentColumns(scatter, checking) : [...varying.keys()];
    const axes = used.map((j) => varying[j]);
    const cost = ((isSeparate ? present.length + 1 : 1) * used.length ** 3) / 10;
    const found = await runOne(factoring, estimate, { ...scatter, used, shrinkage }, cost);
    const { means, priors, slopes, canonical } = found;

    const design = [offered[0], ...axes.map(({ column }) => column)];
    const shape = { classCount: levels.length, design };
    const model: OddsModel | QuadraticModel = isSeparate
      ? {
          ...shape,
          normals: present.map((code, k) => ({ code, ...normalOf(axes, means[k], found.own[k], priors[k]) })),
        }
      : {
          ...shape,
          modelled: present,
          coefficients: slopes.map((each, k) => inOwnUnits(axes, log(priors[k]) - dot(each, means[k]) / 2, each)),
        };
    const namesOf = (some: Axis[]) => some.map(({ column }) => column.name);
    const [names, classes] = [namesOf(axes), present.map((code) => levels[code])];
    const lines = canonical.map(({ weights }) => ({ design, coefficients: inOwnUnits(axes, 0, weights) }));
    return {
      model,
      summary: {
        rows: rowCount,
        shrinkage: found.isSingular ? USUAL_SHRINKAGE : (shrinkage ?? 0),
        priors: keyed(classes, (_, k) => priors[k]),
        means: keyed(names, (_, j) => keyed(classes, (__, k) => axes[j].centre + axes[j].scale * means[k][j])),
        discriminants: canonical.map(({ weights, share }, at) => ({
          share,
          coefficients: keyed(names, (_, j) => lines[at].coefficients[j + 1]),
          standardized: keyed(names, (_, j) => weights[j] * found.deviations[j]),
        })),
      },
      inputCount: axes.length,
      notes: [
        ...constantNotes(namesOf(all.filter((axis) => !varies(axis)))),
        ...aliasedNotes(namesOf(varying.filter((axis) => !axes.includes(axis)))),
        ...(found.isSingular ? [singularNote(isSeparate)] : []),
      ],
      view: viewed ? await discriminantView(training, lines, drawing) : undefined,
    };
  },

  predict: (model: OddsModel | QuadraticModel, frame, work) =>
    'normals' in model ? predictQuadratic(model, frame, work) : predictClasses(model, frame, work),
  additive: async (model, ...rest) => ('normals' in model ? undefined : additiveLine(model, ...rest)),
});
