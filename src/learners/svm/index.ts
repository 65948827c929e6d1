import { tex, type Guide } from '../../core/guide';
import { keyed } from '../../core/records';
import { whole } from '../../core/words';
import { partition } from '../../numeric/groups';
import { drawAscending, randomStream, sampleIndices } from '../../numeric/random';
import { takeTraining, type Training } from '../../table/frame';
import { defineLearner } from '../learner';
import { constantNotes } from '../notes';
import { checkClasses } from '../trees/limits';
import { affordableRows, svmCost } from './cost';
import { modelOf, predictBySvm, supportOf, type SvmModel } from './model';
import { svmOptions, type SvmOptions } from './options';
import { pose, svmDesignOf, train } from './train';
import { svmView } from './view';

const guide: Guide = {
  does: 'It finds the boundary with the widest margin between two classes, or the flattest function that keeps numbers within a tube. Only the rows on or past the margin, the support vectors, shape it.',
  formula: [
    tex`f(x) = b + \sum_i \beta_i K(x_i, x), \qquad K(u, v) = e^{-\gamma \|u - v\|^2} \text{ or } u \cdot v`,
    tex`\min_f \; \tfrac{1}{2} \|f\|^2 + C \sum_i L\left(y_i, f(x_i)\right)`,
  ],
  where: tex`$L$ is $\max(0, 1 - y f)$ for classes $y = \pm 1$, and $\max(0, |y - f| - \varepsilon)$ for a number. Numbers are standardized. Each pair of classes has a machine, whose held-out values become probabilities by Platt scaling.`,
  use: 'With up to some tens of thousands of rows of numbers that all matter, and a smooth pattern. Tune the cost and gamma together.',
  avoid: 'With many irrelevant inputs or gaps, or on long tables: its time grows with the square of the rows.',
  read: 'If nearly every row is a support vector, the classes overlap heavily, the cost is too low or gamma is too high. A perfect training score beside a poor test score calls for a lower cost or gamma.',
  sources: [
    'Cortes and Vapnik (1995). Support-vector networks.',
    'Chang and Lin (2011). LIBSVM: a library for support vector machines.',
  ],
};

/** About `kept` of the rows, ascending. Each class keeps its share, and at least one row. */
function sampleOf({ target, rowCount }: Training, kept: number, seed: number): Int32Array {
  if (target.type === 'number') return sampleIndices(rowCount, kept, seed);
  const drawn = partition(target.codes, target.levels.length).map((rows, code) =>
    drawAscending(rows, randomStream(seed, code), Math.ceil((rows.length * kept) / rowCount)),
  );
  return Int32Array.from(drawn.flatMap((rows) => [...rows])).sort();
}

function withinLimits(training: Training, { kernel, seed }: SvmOptions): Training {
  const { rowCount: rows, target } = training;
  const classes = target.type === 'category' ? target.levels.length : 0;
  checkClasses(rows, classes);
  const kept = affordableRows({ rows, width: svmDesignOf(training).length, classes }, kernel === 'rbf');
  return kept < rows ? takeTraining(training, sampleOf(training, kept, seed)) : training;
}

/** A linear machine's weights. For two classes they favour the second. */
function weightsOf(model: SvmModel) {
  if ('vectors' in model || model.machines.length !== 1) return undefined;
  const [{ weights }] = model.machines;
  const names = model.axes.map(({ column }) => column.name);
  return keyed(names, (_, j) => (model.classCount ? 0 - weights[j] : weights[j]));
}

export const svm = defineLearner({
  keywords: 'SVM SVC SVR kernel RBF margin libsvm',
  options: svmOptions,
  guide,
  targets: ['number', 'category'],
  takesGaps: false,
  takesDesign: true,
  space: ({ inputs }) => ({
    cost: [0.1, 0.3, 1, 3, 10, 30],
    gamma: [0.1, 0.3, 1, 3].map((times) => Number((times / Math.max(1, inputs)).toPrecision(1))),
  }),
  cost: (size, { kernel }) => svmCost(size, affordableRows(size, kernel === 'rbf'), kernel === 'rbf'),

  async fit(all, options, { work, viewed }) {
    const training = withinLimits(all, options);
    const { rowCount, target } = training;
    const [posing, solving] = work.split([1, 50]);
    const posed = await pose(training, options, posing);
    const trained = await train(posed, solving);
    const machines = trained.map(({ machine }) => machine);
    const model = modelOf(posed.setting, machines, posed.shared.points);

    const varying = new Set(model.axes.map(({ column }) => column.name));
    const notes = constantNotes(posed.design.map(({ name }) => name).filter((name) => !varying.has(name)));
    if (rowCount < all.rowCount) {
      notes.push(
        `The machine was fitted on a random ${whole(rowCount)} of the ${whole(all.rowCount)} training rows, because all would take too long. Boosting and the forest can use them all.`,
      );
    }
    if (trained.some(({ solution }) => !solution.isConverged))
      notes.push('The search for the widest margin was cut short, so the fit is rough. A lower cost converges sooner.');
    const support = supportOf(machines, rowCount);
    const summary = {
      rows: all.rowCount,
      fittedRows: rowCount,
      gamma: model.gamma ?? null,
      machines: machines.length,
      supportVectors: support.length,
      supportVectorsByClass:
        target.type === 'category'
          ? keyed(target.levels, (_, code) => support.filter((row) => target.codes[row] === code).length)
          : undefined,
      weights: weightsOf(model),
    };
    const view = viewed
      ? svmView(
          training,
          posed,
          trained.map(({ solution }) => solution),
        )
      : undefined;
    return { model, summary, notes, view };
  },

  predict: predictBySvm,
});
