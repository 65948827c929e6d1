import { defineTask, runOne, type Work } from '../../../core/work';
import { cholesky } from '../../../numeric/cholesky';
import { crossProduct } from '../../../numeric/cross-product';
import { backSubstitute } from '../../../numeric/least-squares';
import { dot } from '../../../numeric/vectors';
import { numberColumn } from '../../../table/column';
import { designOf, fillColumn } from '../../../table/design';
import type { Frame, Training } from '../../../table/frame';
import type { Standardized } from './losses';

/** Other columns on which the fit is the same, and the way from a point on those to one on the given columns. */
export interface Recast {
  training: Training;
  columns: Standardized;
  restore: (point: Float64Array) => Float64Array;
}

/** The standardized columns Z, and the R with R'R = ZZ'. */
const factorRows = defineTask(
  'penalized.rows',
  function* ({ frame, design, spreads }: { frame: Frame } & Standardized) {
    const { rowCount } = frame;
    const values = design.map((column, j) => {
      const centred = new Float64Array(rowCount);
      fillColumn(frame, column, 0, rowCount, centred, 0, spreads[j].centre);
      return centred.map((value) => value / spreads[j].scale);
    });
    const products = yield* crossProduct(design.length, rowCount, (start, end, block, stride) => {
      for (let j = start; j < end; j++)
        for (let row = 0; row < rowCount; row++) block[row * stride + j - start] = values[j][row];
    });
    const { factor } = yield* cholesky(rowCount, (i, j) => products[i * rowCount + j]);
    return { values, factor };
  },
);

/**
 * Ridge's slopes lie in the space of the rows, and its penalty is blind to rotation. So a wide table can be fitted on
 * one column for each row, those of R' (Hastie and Tibshirani 2004).
 */
export async function inRowSpace(given: Training, { design, spreads }: Standardized, work: Work): Promise<Recast> {
  const { rowCount, intercept } = given;
  const first = Number(intercept);
  const unit = { frame: given, design: design.slice(first), spreads: spreads.slice(first) };
  const { values, factor } = await runOne(work, factorRows, unit, (rowCount * rowCount * design.length) / 8);
  const inputs = factor.map((_, i) =>
    numberColumn(
      `${i}`,
      Float64Array.from(factor, (column) => column[i] ?? 0),
    ),
  );
  const training = { ...given, inputs, terms: inputs.map((_, at) => [at]) };
  const rotated = designOf(training);
  return {
    training,
    columns: { design: rotated, spreads: rotated.map(() => ({ centre: 0, scale: 1 })) },
    restore(point) {
      const restored = new Float64Array((point.length / rotated.length) * design.length);
      for (let from = 0, to = 0; from < point.length; from += rotated.length, to += design.length) {
        const weights = backSubstitute(factor, point.slice(from + first, from + rotated.length));
        if (intercept) restored[to] = point[from];
        values.forEach((column, j) => (restored[to + first + j] = dot(column, weights)));
      }
      return restored;
    },
  };
}
