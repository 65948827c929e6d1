import { counted, listed, quoted, quotedList } from '../core/words';
import { indicesWhere } from '../numeric/indices';
import { countGaps, isGap, type CategoryColumn } from '../table/column';
import type { Variable } from '../table/frame';
import { levelCounts } from '../table/levels';

/** What stood between a fold's rows and its learner. Folds' records add up. */
export interface Obstacles {
  /** Inputs with gaps in training or test rows. */
  gapped: string[];
  trainingRowsLost: number;
  /** How those differ in the target, if they do. */
  contrast?: string;
  testRowsLost: number;
  /** Levels of test rows that no training row had. */
  unseen: { input: string; level: string }[];
}

/** The given rows that have no gap in any of `inputs`. */
export function rowsWithoutGaps(inputs: readonly Variable[], rows: Int32Array): Int32Array {
  if (inputs.length === 0) return rows;
  const isLost = new Uint8Array(rows.length);
  for (const input of inputs) for (let i = 0; i < rows.length; i++) if (isGap(input, rows[i])) isLost[i] = 1;
  return indicesWhere(rows.length, (i) => !isLost[i]).map((i) => rows[i]);
}

/** The levels that occur in `input` but not in `training`. */
export function unseenLevels(input: CategoryColumn, training: CategoryColumn): Obstacles['unseen'] {
  const [counts, seen] = [levelCounts(input), new Set(training.levels)];
  return input.levels
    .filter((level, code) => counts[code] > 0 && !seen.has(level))
    .map((level) => ({ input: input.name, level }));
}

export const unseenWords = ({ input, level }: Obstacles['unseen'][number]) => `${quoted(level)} of ${quoted(input)}`;

export type GapPolicy = 'take' | 'fill' | 'skip';

/** The notes on what gaps and unseen levels cost, from the reported fold and then the others. */
export function obstacleNotes(all: readonly Obstacles[], repeats: number, policy: GapPolicy): string[] {
  const [main] = all;
  const gapped = [...new Set(all.flatMap((fold) => fold.gapped))];
  const unseen = [...new Set(all.flatMap((fold) => fold.unseen.map(unseenWords)))];
  const testRowsLost = Math.ceil(all.reduce((sum, fold) => sum + fold.testRowsLost, 0) / repeats);
  const notes: string[] = [];
  if (gapped.length && policy === 'fill') {
    notes.push(
      `Gaps in ${quotedList(gapped)} were filled with the median or the commonest level of the training rows.`,
    );
  }
  if (main.trainingRowsLost) {
    notes.push(
      `${counted(main.trainingRowsLost, 'row')} with gaps in ${quotedList(gapped)} took no part in the fit. Fill the gaps to keep them.`,
    );
  }
  if (main.contrast) notes.push(main.contrast);
  if (unseen.length) {
    const outcome = {
      take: 'They were treated as gaps.',
      fill: 'The commonest level stood in.',
      skip: 'Such rows get no prediction.',
    };
    notes.push(`Test rows have levels that no training row had: ${listed(unseen)}. ${outcome[policy]}`);
  }
  if (testRowsLost) {
    const causes = [gapped.length && `gaps in ${quotedList(gapped)}`, unseen.length && 'unseen levels'].filter(
      (cause) => cause !== 0,
    );
    notes.push(
      `${counted(testRowsLost, 'test row')} with ${causes.join(' or ')} got no prediction, and ${testRowsLost > 1 ? 'are' : 'is'} not scored.`,
    );
  }
  return notes;
}

export const hasGaps = (input: Variable) => countGaps(input) > 0;
