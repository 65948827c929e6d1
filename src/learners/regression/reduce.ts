import { rangeToPost } from '../../core/memory';
import { tooLargeToSquare, tooSmallToSquare } from '../../core/problem';
import { defineTask, runAll, runOne, type Work } from '../../core/work';
import { evenBlocksOf } from '../../numeric/indices';
import { mean } from '../../numeric/summary';
import { triangleColumn, mergeTriangles, rearranged, blockedQr, type Triangle } from '../../numeric/qr';
import { fillColumn, type DesignColumn } from '../../table/design';
import { frameRange, type Frame } from '../../table/frame';

const UNIT_ROWS = 32_768;
const SHIFT_ROWS = 256;

/** Rough nanoseconds to reduce a matrix. */
export const reductionCost = (rows: number, width: number) => rows * (width + 2) * (2 + width / 8);

const reduceBlock = defineTask(
  'regression.reduce',
  (
    { frame, response }: { frame: Frame; response: Float64Array },
    { design, shifts }: { design: DesignColumn[]; shifts: number[] },
  ) =>
    blockedQr(frame.rowCount, design.length + 1, (start, end, block, stride) => {
      for (let j = 0; j < design.length; j++) fillColumn(frame, design[j], start, end, block, j * stride, shifts[j]);
      const [to, shift] = [design.length * stride - start, shifts[design.length]];
      for (let row = start; row < end; row++) block[to + row] = response[row] - shift;
    }),
);

const merge = defineTask('regression.merge', (triangles: Triangle[]) => mergeTriangles(triangles));

const pick = defineTask('regression.pick', ({ triangle, columns }: { triangle: Triangle; columns: number[] }) =>
  rearranged(triangle, [...columns, triangle.size - 1]),
);

/** The triangle of `design` without another pass over the rows, if a wider design that was reduced holds all of it. */
export function reducedWithin(
  wider: { design: DesignColumn[]; triangle: Triangle },
  design: DesignColumn[],
  work: Work,
) {
  const placeOf = new Map(wider.design.map(({ parts }, j) => [JSON.stringify(parts), j]));
  const columns = design.map(({ parts }) => placeOf.get(JSON.stringify(parts)) ?? -1);
  if (columns.includes(-1)) return undefined;
  const { triangle } = wider;
  return runOne(work, pick, { triangle, columns }, reductionCost(triangle.size, columns.length));
}

/** A value near each column's mean. Taking it off first keeps the digits of values such as 1e9 + 0.001. */
export function shiftsFor(frame: Frame, design: DesignColumn[]): number[] {
  if (!frame.intercept) return design.map(() => 0);
  const head = new Float64Array(Math.min(frame.rowCount, SHIFT_ROWS));
  const shifts = design.slice(1).map((column) => {
    fillColumn(frame, column, 0, head.length, head, 0);
    return mean(head);
  });
  return [0, ...shifts];
}

/** Below this, what tells a column from the others is lost to underflow when it is squared. */
const LEAST_SCALE = 1e-125;

function checkScales(triangle: Triangle, design: DesignColumn[]): void {
  for (let j = 0; j < triangle.size; j++) {
    const column = triangleColumn(triangle, j);
    const name = design.at(j)?.name;
    if (!Number.isFinite(column[j] * column[0])) throw tooLargeToSquare(name);
    if (column.some((entry) => entry !== 0) && column.every((entry) => Math.abs(entry) < LEAST_SCALE))
      throw tooSmallToSquare(name);
  }
}

/**
 * The R of the QR decomposition of the design, with the response as its last column. Every later step of least squares
 * needs only this.
 */
export async function reduceDesign(
  frame: Frame,
  design: DesignColumn[],
  response: Float64Array,
  work: Work,
): Promise<Triangle> {
  const size = design.length + 1;
  const shifts = [...shiftsFor(frame, design), frame.intercept ? mean(response.subarray(0, SHIFT_ROWS)) : 0];
  const blocks = evenBlocksOf(frame.rowCount, Math.max(UNIT_ROWS, 64 * size));
  function* units() {
    for (const [start, end] of blocks)
      yield { frame: frameRange(frame, start, end), response: rangeToPost(response, start, end) };
  }
  const triangles = await runAll(work, reduceBlock, {
    units: units(),
    count: blocks.length,
    shared: { design, shifts },
    cost: reductionCost(frame.rowCount, size),
    movesUnits: true,
  });
  const triangle =
    blocks.length > 1 ? await runOne(work, merge, triangles, reductionCost(blocks.length * size, size)) : triangles[0];
  // A shift is a multiple of the intercept's column, so it shows only in the first row.
  for (let j = 1; j < size; j++) triangle.entries[j] += shifts[j] * triangle.entries[0];
  checkScales(triangle, design);
  return triangle;
}
