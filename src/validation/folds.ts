import { Problem } from '../core/problem';
import { counted, quoted, quotedList } from '../core/words';
import { ALWAYS_TRAIN, randomFolds, randomHoldout } from '../metrics/splits';
import { indicesWhere, takeCodes } from '../numeric/indices';
import { randomStream } from '../numeric/random';
import { GAP, isGap } from '../table/column';
import { asCategory, dropUnusedLevels } from '../table/levels';
import { columnNamed, findColumn, rowCountOf, type Table } from '../table/table';
import type { ValidationOptions } from './options';
import type { RowRoles } from './pipeline';
import type { Question } from './question';

const UNMARKED = -2;
const MOST_MARKED_FOLDS = 1000;

/** One way to divide the rows. A row may be neither for training nor for testing. */
export interface Fold extends RowRoles {
  isTest(rowNumber: number): boolean;
  /** Test rows without a target are predicted too. */
  predictsUnknown?: boolean;
}

export interface Plan {
  /** The rows of the model that is reported. With a single split it has test rows of its own. */
  main: Fold;
  /** Fitted besides, only for their predictions. */
  others: Fold[];
  notes: string[];
}

/** `foldOf` is indexed by row number. */
function planOf(foldOf: Int32Array, count: number, notes: string[] = []): Plan {
  const fold = (tested: number): Fold => {
    const isTraining = (rowNumber: number) => foldOf[rowNumber] !== tested && foldOf[rowNumber] !== UNMARKED;
    return {
      isTraining,
      isHeldOut: (rowNumber) => !isTraining(rowNumber),
      isTest: (rowNumber) => foldOf[rowNumber] === tested,
    };
  };
  if (count === 1) return { main: fold(0), others: [], notes };
  return { main: fold(count), others: Array.from({ length: count }, (_, index) => fold(index)), notes };
}

function byRowNumber({ start }: Question, rowNumbers: Int32Array, folds: Int32Array): Int32Array {
  const foldOf = new Int32Array(start.table.rowNumbers.at(-1)! + 1).fill(ALWAYS_TRAIN);
  for (let i = 0; i < rowNumbers.length; i++) foldOf[rowNumbers[i]] = folds[i];
  return foldOf;
}

/** Splits the rows that have a target, keeping each class's share. */
function randomPlan(question: Question, options: ValidationOptions & { kind: 'holdout' | 'folds' }): Plan {
  const { actual, table } = question;
  const rows = indicesWhere(rowCountOf(table), (row) => !isGap(actual, row));
  const strata = actual.type === 'category' ? takeCodes(actual.codes, rows) : undefined;
  const random = randomStream(options.seed);
  const plan = (folds: Int32Array, count: number) =>
    planOf(byRowNumber(question, takeCodes(table.rowNumbers, rows), folds), count);
  if (options.kind === 'folds') {
    if (options.k > rows.length) {
      throw new Problem(
        `${counted(options.k, 'fold')} need as many rows, and there are ${rows.length}. Use fewer folds.`,
      );
    }
    return plan(randomFolds(rows.length, options.k, strata, random), options.k);
  }
  if (rows.length < 2)
    throw new Problem('One row cannot be both trained and tested on. Test on nothing, or keep more rows.');
  const size = Math.min(rows.length - 1, Math.max(1, Math.round(rows.length * options.testShare)));
  return plan(randomHoldout(rows.length, size, strata, random), 1);
}

function markedPlan(question: Question, name: string, table: Table): Plan {
  const { codes, levels } = dropUnusedLevels(asCategory(columnNamed(table, name)));
  const words = levels.map((level) => level.toLowerCase());
  const isTrainTest = words.every((word) => word === 'train' || word === 'test') && new Set(words).size === 2;
  if (
    !isTrainTest &&
    (levels.length < 2 || levels.length > MOST_MARKED_FOLDS || !levels.every((level) => /^\D*\d+$/.test(level)))
  ) {
    throw new Problem(
      `${quoted(name)} holds ${quotedList(levels) || 'nothing'}. To mark the test rows it needs both “train” and “test”, or from 2 to 1,000 fold numbers.`,
    );
  }
  const foldOfLevel = words.map((word, code) => (isTrainTest ? (word === 'test' ? 0 : ALWAYS_TRAIN) : code));
  const folds = codes.map((code) => (code === GAP ? UNMARKED : foldOfLevel[code]));
  const unmarked = folds.filter((fold) => fold === UNMARKED).length;
  const notes = unmarked ? [`${counted(unmarked, 'row')} with a gap in ${quoted(name)} took no part.`] : [];
  return planOf(byRowNumber(question, table.rowNumbers, folds), isTrainTest ? 1 : levels.length, notes);
}

/** `asRead` is the table before any step, which still has a marking column that a step dropped. */
export function planFolds(question: Question, options: ValidationOptions, asRead: Table): Plan {
  if (options.kind === 'none')
    return { main: { isTraining: () => true, isHeldOut: () => false, isTest: () => false }, others: [], notes: [] };
  if (options.kind !== 'column') return randomPlan(question, options);
  const holder = [question.start.table, question.table, asRead].find((table) => findColumn(table, options.column));
  return markedPlan(question, options.column, holder ?? question.table);
}
