import { quotedList } from '../core/words';
import type { Variable } from '../table/frame';
import { levelCounts } from '../table/levels';

const FEW_ROWS = 5;
const SMALL_SHARE = 0.1;

/**
 * Among three or more classes, those of one row, or of a few where the mean class has ten times as many. They are often
 * typos, and can hardly be both learned and tested, yet each would count for a whole class in a macro average.
 */
export function strayClasses(target: Variable): number[] {
  if (target.type === 'number' || target.levels.length < 3) return [];
  const counts = [...levelCounts(target)];
  const usual = counts.reduce((sum, count) => sum + count) / counts.length;
  const strays = [...counts.keys()].filter(
    (k) => counts[k] === 1 || counts[k] < Math.min(FEW_ROWS, SMALL_SHARE * usual),
  );
  return counts.length - strays.length < 2 ? [] : strays;
}

export function strayNotes(classes: readonly string[], strays: readonly number[]): string[] {
  if (strays.length === 0) return [];
  const [what, it] =
    strays.length > 1
      ? ['classes', 'have too few rows to learn, and are']
      : ['class', 'has too few rows to learn, and is'];
  return [`The ${what} ${quotedList(strays.map((k) => classes[k]))} ${it} left out of AUC and macro F1.`];
}
