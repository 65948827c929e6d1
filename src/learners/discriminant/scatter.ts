import { defineTask, runOne, type Running, type Work } from '../../core/work';
import { cholesky } from '../../numeric/cholesky';
import { crossProduct } from '../../numeric/cross-product';
import { mean } from '../../numeric/summary';
import { addMultiple } from '../../numeric/vectors';
import { fillColumn, type DesignColumn } from '../../table/design';
import { takeFrame, type Frame } from '../../table/frame';
import type { ColumnScale } from '../regression/basis';

export type Axis = ColumnScale & { column: DesignColumn };

/** A class's rows, in standardized columns. */
export interface ClassScatter {
  count: number;
  means: Float64Array;
  /** The sums of products about the means, square and whole. */
  products?: Float64Array;
}

/** A column is a combination of earlier ones when they leave less than this share of its variance. */
export const LEAST_PIVOT = 1e-9;

const scatterOf = defineTask('discriminant.scatter', function* (frame: Frame, axes: Axis[]) {
  const values = new Float64Array(frame.rowCount);
  const centres: number[] = [];
  for (const { column } of axes) {
    fillColumn(frame, column, 0, frame.rowCount, values, 0);
    centres.push(mean(values));
    yield;
  }
  const width = axes.length;
  const products = yield* crossProduct(frame.rowCount, width, (start, end, block, stride) =>
    axes.forEach(({ column }, j) => fillColumn(frame, column, start, end, block, j * stride, centres[j])),
  );
  for (let i = 0; i < width; i++)
    for (let j = 0; j < width; j++) products[i * width + j] = products[i * width + j] / axes[i].scale / axes[j].scale;
  const means = Float64Array.from(axes, ({ centre, scale }, j) => (centres[j] - centre) / scale);
  return { count: frame.rowCount, means, products };
});

/** The scatter within the classes, pooled, and if `keepsEach` also each class's own. `members` are their rows. */
export async function scatterWithin(frame: Frame, members: Int32Array[], axes: Axis[], keepsEach: boolean, work: Work) {
  function* units() {
    for (const rows of members) yield takeFrame(frame, rows);
  }
  const cost = frame.rowCount * axes.length * (10 + axes.length / 8);
  const pooled = new Float64Array(axes.length * axes.length);
  const classes: ClassScatter[] = [];
  for await (const each of work.stream(scatterOf, { units: units(), count: members.length, shared: axes, cost })) {
    addMultiple(pooled, 1, each.products);
    classes.push({ ...each, products: keepsEach ? each.products : undefined });
  }
  return { pooled, classes };
}

export type Scatter = Awaited<ReturnType<typeof scatterWithin>>;

const findIndependent = defineTask('discriminant.independent', function* ({ pooled, classes }: Scatter): Running<
  number[]
> {
  const width = classes[0].means.length;
  const total = (i: number, j: number) =>
    classes.reduce((sum, { count, means }) => sum + count * means[i] * means[j], pooled[i * width + j]);
  const { factor } = yield* cholesky(width, total);
  return [...factor.keys()].filter((j) => factor[j][j] * factor[j][j] > LEAST_PIVOT * total(j, j));
});

/** The places of the columns that, over all rows, are no combination of earlier ones. */
export const independentColumns = (scatter: Scatter, work: Work) =>
  runOne(
    work,
    findIndependent,
    scatter,
    scatter.pooled.length * (scatter.classes[0].means.length / 10 + scatter.classes.length),
  );
