import { Problem } from '../../core/problem';
import { quotedList } from '../../core/words';
import { defineTask, runOne, type Work } from '../../core/work';
import { sumBy } from '../../numeric/summary';
import type { Points } from '../distances';
import type { SpaceAxis } from '../space';
import { learnWhitening, whiten } from '../whitening';
import type { Detector } from './detector';
import { featureValues, standardFeatures, unseenCounts, type Feature } from './dummies';

interface Model {
  axes: SpaceAxis[];
  features: Feature[];
  whitening: number[][];
  count: number;
}

const costOf = (rows: number, width: number) => rows * width * (30 + width);

const fitTask = defineTask('mahalanobis/fit', function* ({ points, axes }: { points: Points; axes: SpaceAxis[] }) {
  const all = standardFeatures(points, axes);
  const { kept, weights } = yield* learnWhitening(featureValues(points, all));
  return { axes, features: kept.map((at) => all[at]), whitening: weights, count: points.count } satisfies Model;
});

const scoreTask = defineTask('mahalanobis/score', function* ({ model, points }: { model: Model; points: Points }) {
  const columns = featureValues(points, model.features);
  yield;
  whiten(columns, model.whitening);
  // A level that one row has adds about the number of rows to its squared distance. So does one that none had.
  const squares = Float64Array.from(unseenCounts(points, model.axes), (unseen) => unseen * model.count);
  for (const values of columns) for (let i = 0; i < values.length; i++) squares[i] += values[i] * values[i];
  return squares.map(Math.sqrt);
});

const score = (model: Model, points: Points, work: Work) =>
  runOne(work, scoreTask, { model, points }, costOf(points.count, model.features.length));

/** The inverse of the features' correlations. */
function precisionOf({ features, whitening }: Model): number[][] {
  const inverse = features.map((_, i) => Float64Array.from(features, (__, j) => Number(i === j)));
  whiten(inverse, whitening);
  return features.map((_, j) => features.map((__, l) => sumBy(inverse, (row) => row[j] * row[l])));
}

export const mahalanobis: Detector<Model> = {
  makesDummies: true,
  cost: ({ rows, width }) => 2 * costOf(rows, width),
  async fit(points, axes, _settings, work) {
    const [fitting, scoring] = work.split([1, 1]);
    const width = sumBy(axes, ({ levels }) => levels?.length ?? 1);
    const model = await runOne(fitting, fitTask, { points, axes }, costOf(points.count, width));
    if (model.features.length >= points.count - 1)
      throw new Problem(
        'With as many columns and levels as rows, every row has the same Mahalanobis distance. Choose fewer columns, or another method.',
      ).withRemedy({ label: 'Use an isolation forest', options: { method: 'isolation' } });
    const unused = axes.filter((_, j) => !model.features.some(({ column }) => column === j)).map(({ name }) => name);
    const notes = unused.length
      ? [`Left out for being constant, or determined by the other columns: ${quotedList(unused)}.`]
      : [];
    return { model, scores: await score(model, points, scoring), notes };
  },
  score,
  /** The terms of z'Pz, and each number's regression on all the others. */
  async explain(model, points) {
    const { axes, features } = model;
    const [precision, columns] = [precisionOf(model), featureValues(points, features)];
    return Array.from({ length: points.count }, (_, i) => {
      const weights = axes.map(() => 0);
      const expected = Array<number | undefined>(axes.length).fill(undefined);
      for (const [j, { column, level, centre, scale }] of features.entries()) {
        const pull = precision[j].reduce((sum, entry, l) => sum + entry * columns[l][i], 0);
        weights[column] += columns[j][i] * pull;
        if (level === undefined) expected[column] = centre + scale * (columns[j][i] - pull / precision[j][j]);
      }
      return { weights, expected };
    });
  },
};
