import { momentsBy } from '../../clusters/partition';
import { takeNumbers } from '../../numeric/indices';
import { sampleIndices } from '../../numeric/random';
import { sumOf } from '../../numeric/vectors';
import { countGaps, takeColumn } from '../../table/column';
import { distinctUpTo } from '../../table/distinct';
import { asCategory } from '../../table/levels';
import { columnNamed, rowCountOf, type Table } from '../../table/table';
import { candidates, MOST_GAPS, namedAsTarget } from '../choose';
import { MOST_WATCHED_GROUPS } from './options';

const ROWS_LOOKED_AT = 2000;
/** With fewer values than this, a column's points stand in stripes. */
const MANY_VALUES = 20;

export function chooseClasses(table: Table): string | undefined {
  const few = candidates(table)
    .groupings.map((name) => columnNamed(table, name))
    .filter((column) => distinctUpTo(column, MOST_WATCHED_GROUPS) <= MOST_WATCHED_GROUPS);
  return (namedAsTarget(few) ?? few.at(0))?.name;
}

/** The columns of numbers, best first: those that fill a plane, and among them those that tell any classes apart. */
export function rankNumbers(table: Table, classes?: string): string[] {
  const rows = sampleIndices(rowCountOf(table), ROWS_LOOKED_AT, 1);
  const groups = classes === undefined ? undefined : asCategory(takeColumn(columnNamed(table, classes), rows));
  const merit = (name: string) => {
    const column = columnNamed(table, name, 'number');
    const fills = Number(distinctUpTo(column, MANY_VALUES) > MANY_VALUES);
    const isFull = Number(countGaps(column) <= MOST_GAPS * rowCountOf(table));
    if (!groups) return 2 * fills + isFull;
    const values = takeNumbers(column.values, rows);
    const squares = (labels: Int32Array) =>
      sumOf(momentsBy(values, labels, groups.levels.length).squares.map((own) => own || 0));
    const explained = 1 - squares(groups.codes) / squares(groups.codes.map((code) => Math.min(0, code)));
    return 2 * fills + isFull + (explained || 0);
  };
  return candidates(table)
    .numbers.filter((name) => name !== classes)
    .map((name) => ({ name, merit: merit(name) }))
    .sort((a, b) => b.merit - a.merit)
    .map(({ name }) => name);
}
