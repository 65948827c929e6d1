import { defineTask, type Work } from '../../core/work';
import { blocksOf } from '../../numeric/indices';
import { fillColumn, type DesignColumn } from '../../table/design';
import type { Frame } from '../../table/frame';
import { joined, overBlocks } from './blocks';

/** A weighted sum of design columns. */
export interface Combination {
  design: DesignColumn[];
  coefficients: Float64Array;
}

const CACHED_ROWS = 2048;

const combineBlock = defineTask(
  'regression.combine',
  function* ({ frame }: { frame: Frame }, { design, coefficients }: Combination) {
    const sums = new Float64Array(frame.rowCount);
    const values = new Float64Array(CACHED_ROWS);
    for (const [start, end] of blocksOf(frame.rowCount, CACHED_ROWS)) {
      for (let j = 0; j < design.length; j++) {
        fillColumn(frame, design[j], start, end, values, 0);
        addMultiple(sums, start, end, values, coefficients[j]);
      }
      yield end / frame.rowCount;
    }
    return sums;
  },
);

function addMultiple(sums: Float64Array, start: number, end: number, values: Float64Array, factor: number): void {
  for (let row = start; row < end; row++) sums[row] += factor * values[row - start];
}

/** The linear predictor for each row. */
export function linearPredictor(combination: Combination, frame: Frame, work: Work): Promise<Float64Array> {
  const batch = { shared: combination, cost: 2 * frame.rowCount * combination.design.length };
  return joined(
    overBlocks(work, combineBlock, frame, () => ({}), batch),
    frame.rowCount,
  );
}
