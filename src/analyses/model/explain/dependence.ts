import type { Work } from '../../../core/work';
import { extent, mean, orNull } from '../../../numeric/summary';
import { lengthOf, takeColumn, type Column } from '../../../table/column';
import type { FittedPipeline } from '../../../validation/predictor';
import type { KnownColumns } from '../../predictor';
import { predictPerturbed } from './perturb';
import { gridColumn, typicalRow } from './typical';

const INDIVIDUAL_CURVES = 25;

/** For each named column, its grid and what is predicted for `rows` at each point of it. `output` picks the class. */
async function sweep(
  pipeline: FittedPipeline,
  known: KnownColumns,
  rows: readonly Column[],
  names: readonly string[],
  output: number,
  work: Work,
) {
  const grids = names.map((name) => gridColumn(known(name)));
  const points = grids.map((grid) =>
    Array.from({ length: lengthOf(grid) }, (_, point) => takeColumn(grid, Int32Array.of(point))),
  );
  const outcomes = await predictPerturbed(pipeline, rows, points.flat(), work);
  return grids.map((grid) => ({
    column: grid.name,
    type: grid.type,
    at: grid.type === 'category' ? Array.from(grid.codes, (code) => grid.levels[code]) : Array.from(grid.values),
    predicted: outcomes.splice(0, lengthOf(grid)).map((prediction) => prediction[output]),
  }));
}

/**
 * Friedman's (2001) partial dependence: the mean prediction with a column set to each value, and some rows' individual
 * conditional expectation (ICE) curves.
 */
export async function partialDependence(
  pipeline: FittedPipeline,
  known: KnownColumns,
  rows: readonly Column[],
  names: readonly string[],
  output: number,
  work: Work,
) {
  const count = Math.min(INDIVIDUAL_CURVES, lengthOf(rows[0]));
  const shown = Array.from({ length: count }, (_, i) => Math.floor((i * lengthOf(rows[0])) / count));
  return (await sweep(pipeline, known, rows, names, output, work)).map(({ predicted, ...grid }) => ({
    ...grid,
    mean: predicted.map((values) => orNull(mean(values))),
    individual: shown.map((row) => predicted.map((values) => orNull(values[row]))),
  }));
}

/** How far the prediction moves as each column runs over its values, with the others at their mean or commonest level. */
export async function sensitivity(
  pipeline: FittedPipeline,
  known: KnownColumns,
  columns: readonly string[],
  output: number,
  work: Work,
) {
  const typical = typicalRow(columns.map(known), pipeline.lookups.keysOnly, 'mean');
  const curves = (await sweep(pipeline, known, typical, pipeline.offered, output, work)).map(
    ({ predicted, ...grid }) => {
      const [lowest, highest] = extent(predicted.map(([value]) => value));
      return {
        ...grid,
        predicted: predicted.map(([value]) => orNull(value)),
        lowest: orNull(lowest),
        highest: orNull(highest),
        range: orNull(highest - lowest),
      };
    },
  );
  return curves.sort((a, b) => (b.range ?? 0) - (a.range ?? 0));
}
