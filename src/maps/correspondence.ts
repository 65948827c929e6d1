import { SingularValueDecomposition } from 'ml-matrix';
import { marginsOf, type CrossTable } from '../numeric/inference/chi-square';
import { signOf } from './axes';

/** Singular values are at most 1, so one below this is rounding. */
const NEGLIGIBLE = 1e-10;

/**
 * Simple correspondence analysis (Greenacre, 1984). Each axis holds the principal coordinates of the table's rows and
 * then of its columns, and `masses` their shares of the total in that order.
 */
export function correspondenceOf(table: CrossTable) {
  const { rows, columns, total } = marginsOf(table);
  const [rowMasses, columnMasses] = [rows, columns].map((sums) => sums.map((sum) => sum / total));
  const residuals = table.map((counts, i) =>
    counts.map((count, j) => {
      const expected = rowMasses[i] * columnMasses[j];
      return (count / total - expected) / Math.sqrt(expected);
    }),
  );
  const { diagonal, leftSingularVectors, rightSingularVectors } = new SingularValueDecomposition(residuals, {
    autoTranspose: true,
  });
  const masses = [...rowMasses, ...columnMasses];
  const singularValues = diagonal
    .slice(0, Math.min(rows.length, columns.length) - 1)
    .filter((value) => value > NEGLIGIBLE);
  const axes = singularValues.map((value, k) => {
    const vector = [...leftSingularVectors.getColumn(k), ...rightSingularVectors.getColumn(k)];
    const axis = Float64Array.from(vector, (entry, at) => (value * entry) / Math.sqrt(masses[at]));
    const sign = signOf(axis);
    return axis.map((coordinate) => 0 + sign * coordinate);
  });
  return { inertia: singularValues.map((value) => value * value), masses, axes };
}
