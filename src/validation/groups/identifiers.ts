import type { Work } from '../../core/work';
import { square } from '../../numeric/portable';
import { murmurMix } from '../../numeric/random';
import { allTied, type TiedRows } from '../../steps/groups';
import { tiesAfter } from '../../steps/ties';
import { isGap, type CategoryColumn, type Column } from '../../table/column';
import { distinctUpTo } from '../../table/distinct';
import { FEW_GROUPS, MANY_LEVELS, roleOf } from '../../table/role';
import { rowCountOf, type Table } from '../../table/table';
import type { Question } from '../question';
import { sideColumn } from '../side-column';
import { differs, meanDistance, setsWhere } from './alike';

/** A value in a larger share of the rows stands for nobody in particular, as “guest” or 0 may. */
const PLACEHOLDER = 1 / 3;

/** Where the target varies by less than this share of what chance gives, it belongs to the group and not to the row. */
const HARDLY_VARIES = 0.1;

const hasManyLevels = (column: Column): column is CategoryColumn =>
  column.type === 'category' && column.levels.length > MANY_LEVELS;

/** Also many levels such as C1243, under any name. */
const isIdentifier = (column: Column) =>
  roleOf(column) === 'identifier' ||
  (hasManyLevels(column) && column.levels.every((level) => /^[a-z#_-]*\d[\w-]*$/i.test(level)));

const mayRepeat = (column: Column) =>
  !(column.type === 'category' && column.levels.length === column.codes.length) &&
  (roleOf(column) === 'identifier' || hasManyLevels(column));

/** Each row paired with the first row of an arbitrary set in place of its own. */
const mismatched = ({ rows, leaders }: TiedRows): TiedRows => ({
  rows,
  leaders: leaders.map((_, i) => leaders[(murmurMix(i) >>> 0) % leaders.length]),
});

/**
 * The identifiers that repeat in the question's table and are not inputs, with the rows that share a value. Those whose
 * rows are most alike in the target come first, as they would leak most. `earlier` still have what a step dropped.
 */
export async function repeatingIdentifiers(question: Question, earlier: readonly Table[], work: Work) {
  const { table, start, actual, used } = question;
  const tables = [table, start.table, ...earlier];
  const rowCount = rowCountOf(table);
  const names = new Set(tables.flatMap(({ columns }) => columns.filter(mayRepeat).map(({ name }) => name)));
  const distance = actual.type === 'number' ? (a: number, b: number) => square(a - b) : differs;
  const found: { name: string; ties: TiedRows; spread: number }[] = [];
  for (const name of [...names].filter((each) => !used.includes(each))) {
    const column = sideColumn(tables, name);
    if (distinctUpTo(column, FEW_GROUPS) <= FEW_GROUPS) continue;
    const alike = await tiesAfter(allTied(rowCount), [column], work);
    const ties = setsWhere(alike, rowCount, (first, size) => !isGap(column, first) && size <= PLACEHOLDER * rowCount);
    const spread = meanDistance(ties, actual, distance);
    if (Number.isNaN(spread)) continue;
    // Other text, such as people's names, shows what it is by fixing the target.
    if (isIdentifier(column) || spread < HARDLY_VARIES * meanDistance(mismatched(ties), actual, distance))
      found.push({ name, ties, spread });
  }
  return found.sort((a, b) => a.spread - b.spread);
}
