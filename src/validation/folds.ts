import { Problem } from '../core/problem';
import { counted, quoted, quotedList } from '../core/words';
import type { Work } from '../core/work';
import { ALWAYS_TRAIN } from '../metrics/splits';
import { countGaps, GAP, type CategoryColumn, type Column } from '../table/column';
import { dropUnusedLevels } from '../table/levels';
import { findColumn, rowCountOf, type Table } from '../table/table';
import { datePlan } from './date-folds';
import { findGroups, groupsOfColumn } from './groups';
import { splitColumns, type ValidationOptions } from './options';
import { ALL_ROWS, markedFold, markedFolds, marksByNumber, NO_PART, type SplitPlan } from './plan';
import type { Question } from './question';
import { categoryFrom, randomPlan, randomWithin } from './random-folds';
import { sideColumn } from './side-column';

const MOST_MARKED_FOLDS = 1000;

function markedPlan(question: Question, column: CategoryColumn): Omit<SplitPlan, 'within' | 'notes'> {
  const { name, codes, levels } = dropUnusedLevels(column);
  const words = levels.map((level) => level.toLowerCase());
  const isTrainTest = words.every((word) => word === 'train' || word === 'test') && new Set(words).size === 2;
  if (
    !isTrainTest &&
    (levels.length < 2 || levels.length > MOST_MARKED_FOLDS || !levels.every((level) => /^\D*\d+$/.test(level)))
  ) {
    throw new Problem(
      `${quoted(name)} holds ${quotedList(levels) || 'nothing'}. ` +
        'To mark the test rows it needs both “train” and “test”, or from 2 to 1,000 fold numbers.',
    );
  }
  const foldOfLevel = words.map((word, code) => (isTrainTest ? (word === 'test' ? 0 : ALWAYS_TRAIN) : code));
  const markAt = (row: number) => (codes[row] === GAP ? NO_PART : foldOfLevel[codes[row]]);
  const marks = marksByNumber(question, question.start.table.rowNumbers, markAt);
  const tested = markedFolds(marks, isTrainTest ? 1 : levels.length);
  const main = isTrainTest ? tested[0] : markedFold(marks, levels.length);
  return { main, tested, repeats: 1 };
}

function gapNotes(column: Column): string[] {
  const gaps = countGaps(column);
  return gaps ? [`${counted(gaps, 'row')} with a gap in ${quoted(column.name)} took no part.`] : [];
}

/** `earlier` are tables before the question's start, which may still have a column that a step dropped. */
export async function planFolds(
  question: Question,
  options: ValidationOptions,
  earlier: readonly Table[],
  work: Work,
): Promise<SplitPlan> {
  const within = randomWithin(question, (part) => findGroups(question, earlier, part));
  if (options.kind === 'none') return { main: ALL_ROWS, tested: [], repeats: 1, within, notes: [] };
  const tables = [question.start.table, ...earlier];
  const [name] = splitColumns(options);
  if (name !== undefined && findColumn(question.table, name) && !tables.some((table) => findColumn(table, name))) {
    // A column made after a learned step serves only while it has a value for every row that a fold may hold.
    if (rowCountOf(question.table) !== rowCountOf(question.start.table)) {
      throw new Problem(
        `${quoted(name)} decides the split, but is made after steps that learn from the rows. Move its step to the top.`,
      );
    }
    tables.push(question.table);
  }
  if (options.kind === 'date') {
    const column = sideColumn(tables, name, 'date', 'number');
    const plan = await datePlan(question, column, options, work);
    return { ...plan, notes: [...plan.notes, ...gapNotes(column)] };
  }
  if (options.kind === 'column') {
    const column = await categoryFrom(sideColumn(tables, name), rowCountOf(tables[0]), work);
    return { ...markedPlan(question, column), within, notes: gapNotes(column) };
  }
  if (name === undefined)
    return randomPlan(
      question,
      options,
      options.rowByRow ? undefined : await findGroups(question, earlier, work),
      work,
    );
  const column = await categoryFrom(sideColumn(tables, name), rowCountOf(tables[0]), work);
  return randomPlan(question, options, groupsOfColumn(question, column), work);
}
