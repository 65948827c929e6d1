import { subsetSplit } from '../binary/subset-split';
import { sum, type Criterion } from '../criteria';
import type { Candidate } from '../builder';
import type { LevelTable } from '../level-table';
import { TIE_TOLERANCE } from '../tree';

/** Up to this many levels at a node, every subset is tried for three classes or more. */
export const MOST_LEVELS_SEARCHED = 14;

/**
 * A category's best split, if it gains more than `floor`. Without a criterion the target is a number. For that and for
 * two classes, the best subset is a cut in the order of the levels' means (Fisher 1958). For more classes and too many
 * levels, the order of each class's share is tried.
 */
export function bestSubset(
  input: number,
  table: LevelTable,
  criterion: Criterion | undefined,
  minLeaf: number,
  floor: number,
): Candidate | undefined {
  const { present, counts, sums, width } = table;
  if (present.length < 2) return undefined;
  const total = table.totals();
  const rows = present.reduce((count, code) => count + counts[code], 0);
  const left = new Float64Array(width);
  let leftRows = 0;
  let best = 0;

  /** Moves a level across, and says whether that gives the best split so far. */
  function improves(code: number, sign: number): boolean {
    table.addTo(left, code, sign);
    leftRows += sign * counts[code];
    if (leftRows < minLeaf || rows - leftRows < minLeaf) return false;
    const excess = left[0] - (total[0] * leftRows) / rows;
    const gain = criterion ? criterion(left, total, floor) : (excess * excess * rows) / (leftRows * (rows - leftRows));
    if (!(gain > floor)) return false;
    best = gain;
    floor = gain * (1 + TIE_TOLERANCE);
    return true;
  }

  let chosen: number[] = [];
  if (width > 2 && present.length <= MOST_LEVELS_SEARCHED) {
    // In Gray code, each subset differs from the last by one level.
    for (let step = 1; step < 1 << (present.length - 1); step++) {
      const subset = step ^ (step >> 1);
      const moved = 31 - Math.clz32(step & -step);
      if (improves(present[moved], (subset >> moved) & 1 ? 1 : -1))
        chosen = present.filter((_, bit) => (subset >> bit) & 1);
    }
  } else {
    const sizes = present.map((code) => (criterion ? sum(table.sumsOf(code)) : counts[code]));
    for (let k = 0; k < (width > 2 ? width : 1); k++) {
      const order = present
        .map((code, i) => ({ code, mean: sums[code * width + k] / sizes[i] }))
        .sort((a, b) => a.mean - b.mean);
      left.fill(0);
      leftRows = 0;
      let length = 0;
      for (let i = 1; i < order.length; i++) if (improves(order[i - 1].code, 1)) length = i;
      if (length > 0) chosen = order.slice(0, length).map(({ code }) => code);
    }
  }
  if (chosen.length === 0) return undefined;
  const subset = new Set(chosen);
  return subsetSplit(input, table, (code) => subset.has(code), best);
}
