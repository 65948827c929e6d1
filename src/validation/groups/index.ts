import { renumber } from '../../clusters/partition';
import { counted, quoted, quotedList } from '../../core/words';
import type { Work } from '../../core/work';
import { sizesOf } from '../../numeric/groups';
import { sequence } from '../../numeric/indices';
import { UnionFind } from '../../numeric/union-find';
import { allTied, breakTies, type TiedRows } from '../../steps/groups';
import { countRepeats } from '../../steps/ties';
import { countGaps, type CategoryColumn } from '../../table/column';
import { FEW_GROUPS } from '../../table/role';
import { rowCountOf, type Table } from '../../table/table';
import { marksByNumber, type SplitGroups } from '../plan';
import type { Question } from '../question';
import { findCopies } from './copies';
import { repeatingIdentifiers } from './identifiers';

/** The groups of a column that has the rows of the question's start. Its gaps form one. */
export function groupsOfColumn(question: Question, column: CategoryColumn): SplitGroups {
  const gaps = countGaps(column);
  return {
    byNumber: marksByNumber(question, question.start.table.rowNumbers, (row) => column.codes[row] + 1),
    count: column.levels.length + 1,
    chosen: column.name,
    notes: gaps ? [`${counted(gaps, 'row')} with a gap in ${quoted(column.name)} counted as one group.`] : [],
  };
}

/** Each row's first row among those that the sets so far, and then `ties`, connect it to. */
function joined(firsts: Int32Array, { rows, leaders }: TiedRows): Int32Array {
  const sets = new UnionFind(firsts);
  rows.forEach((row, i) => sets.union(row, leaders[i]));
  return firsts.map((_, row) => sets.find(row));
}

/** The rows that a join or a reshaping made from one source row, if there are any. */
function siblingsIn({ sourceRows }: Table): TiedRows | undefined {
  const ties = sourceRows && breakTies(allTied(sourceRows.length), sourceRows);
  return ties?.rows.length ? ties : undefined;
}

/** Identifiers that cross, as stores and products do, would chain most rows into one group. */
function canBeSplit(firsts: Int32Array): boolean {
  const sizes = sizesOf(firsts, firsts.length).filter((size) => size > 0);
  return sizes.length > FEW_GROUPS && sizes.every((size) => size <= firsts.length / 2);
}

/**
 * Guards against leakage between related rows. The rows that a random split must not part, if any: those from one
 * source row or of a repeating identifier, and copies.
 */
export async function findGroups(
  question: Question,
  earlier: readonly Table[],
  work: Work,
): Promise<SplitGroups | undefined> {
  const identifiers = await repeatingIdentifiers(question, earlier, work);
  const copies = await findCopies(question, work);
  const siblings = siblingsIn(question.table);
  if (identifiers.length === 0 && !copies && !siblings) return undefined;
  let firsts = sequence(rowCountOf(question.table));
  if (siblings) firsts = joined(firsts, siblings);
  async function keepsTogether(ties: TiedRows) {
    await work.pause();
    const next = joined(firsts, ties);
    const isSound = canBeSplit(next);
    if (isSound) firsts = next;
    return isSound;
  }
  const [kept, parted]: string[][] = [[], []];
  for (const { name, ties } of identifiers) ((await keepsTogether(ties)) ? kept : parted).push(name);
  const keepsCopies = copies && (await keepsTogether(copies));
  if (kept.length === 0 && !keepsCopies && !siblings) return undefined;

  const { length: count } = renumber(firsts);
  const notes = [
    siblings && 'Rows that came from one source row are held out together.',
    kept.length > 0 &&
      `Rows that share a value of ${quotedList(kept)} are held out together, in ${counted(count, 'group')}, so the scores are for new ones.`,
    parted.length > 0 && `Values of ${quotedList(parted)} also repeat, but could not be kept together as well.`,
    keepsCopies &&
      `${counted(countRepeats(copies), 'row')} are copies of others. The copies of a row are held out together.`,
  ].filter((note) => typeof note === 'string');
  return { byNumber: marksByNumber(question, question.table.rowNumbers, (row) => firsts[row]), count, notes };
}
