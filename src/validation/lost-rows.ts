import { percent, quoted, rounded } from '../core/words';
import { takeNumbers } from '../numeric/indices';
import { chiSquareTest } from '../numeric/inference/chi-square';
import { welchT } from '../numeric/inference/t-tests';
import { indexOfMax, moments } from '../numeric/summary';
import { sumOf } from '../numeric/vectors';
import { takeColumn, type CategoryColumn, type NumberColumn } from '../table/column';
import type { Variable } from '../table/frame';
import { levelCounts } from '../table/levels';

const SIGNIFICANT = 0.05;
const FEWEST_ROWS = 5;

function meansContrast({ name, values }: NumberColumn, parts: Int32Array[]) {
  const [lost, kept] = parts.map((rows) => moments(takeNumbers(values, rows)));
  const words = `their mean ${quoted(name)} is ${rounded(lost.mean, 3)}, against ${rounded(kept.mean, 3)}`;
  return { pValue: welchT(lost, kept)?.pValue ?? 1, words };
}

/** Told by the class that is most overrepresented among the lost rows. */
function sharesContrast(target: CategoryColumn, parts: Int32Array[]) {
  const counts = parts.map((rows) => Float64Array.from(levelCounts(takeColumn(target, rows))));
  const present = [...target.levels.keys()].filter((k) => counts[0][k] + counts[1][k] > 0);
  const [lost, kept] = counts.map((own) => own.map((count) => count / sumOf(own)));
  const k = indexOfMax(lost.map((share, code) => share - kept[code]));
  const words = `${quoted(target.name)} is ${quoted(target.levels[k])} in ${percent(lost[k])} of them, against ${percent(kept[k])}`;
  const pValue = present.length > 1 ? chiSquareTest(counts.map((own) => present.map((code) => own[code]))).pValue : 1;
  return { pValue, words };
}

/** How the rows lost to gaps differ in the target from those kept, where that is more than chance. */
export function lostRowsContrast(target: Variable, lost: Int32Array, kept: Int32Array): string | undefined {
  if (Math.min(lost.length, kept.length) < FEWEST_ROWS) return undefined;
  const { pValue, words } =
    target.type === 'number' ? meansContrast(target, [lost, kept]) : sharesContrast(target, [lost, kept]);
  return pValue < SIGNIFICANT
    ? `The rows lost to gaps are unlike the rest: ${words}. The fit may not hold for them.`
    : undefined;
}
