import { keyed } from '../../../core/records';
import { counted, rounded, whole } from '../../../core/words';
import { chiSquareTest } from '../../../numeric/inference/chi-square';
import { fisherTest } from '../../../numeric/inference/fisher';
import { extent } from '../../../numeric/summary';
import { crossTabulate, type Grouping } from '../../grouping';

/** The cross-table of two groupings of the same rows, with `by` down the side, and its tests. */
export function compareLevels(levels: Grouping, by: Grouping) {
  const counts = crossTabulate(by, levels);
  const { expected, residuals, cramersV, ...test } = chiSquareTest(counts);
  const fisher = fisherTest(counts);

  const cells = expected.flat();
  const [least] = extent(cells);
  const small = cells.filter((count) => count < 5).length;
  const wayOut = fisher ? 'Fisher’s exact test does not need large counts.' : 'Merge rare levels to be sure.';
  const [groupNames, levelNames] = [by, levels].map(({ groups }) => groups.map(({ name }) => name));
  const byName = (table: number[][]) => keyed(groupNames, (_, i) => keyed(levelNames, (_, j) => table[i][j]));
  return {
    type: 'category' as const,
    table: byName(counts),
    expected: byName(expected),
    residuals: byName(residuals),
    test: { kind: 'chi-square' as const, ...test },
    cramersV,
    fisher,
    smallCells: small,
    notes: small
      ? [
          `The expected count is under 5 in ${whole(small)} of ${counted(cells.length, 'cell')} (the least is ${rounded(least, 2)}), so the chi-square p-value may be off. ${wayOut}`,
        ]
      : [],
    view: { groups: by.groups, levels: levels.groups },
  };
}
