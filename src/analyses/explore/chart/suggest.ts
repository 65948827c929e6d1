import type { Column } from '../../../table/column';
import { distinctUpTo } from '../../../table/distinct';
import { columnNamed, type Table } from '../../../table/table';
import { candidates, FEW_VALUES, nothingSuitable } from '../../choose';

type Roles = { x: string } & Partial<Record<'y' | 'colour' | 'size' | 'panels', string>>;

/**
 * Gives each of the columns its part, in their order. A date or the first group runs across and a number up. Further
 * groups are colours and panels, and further numbers sizes and shades. Those that are left over get none.
 */
export function rolesFor(columns: readonly Column[]): Roles {
  const isMeasure = (column: Column) => column.type === 'number' && distinctUpTo(column, FEW_VALUES) > FEW_VALUES;
  const named = (fits: (column: Column) => boolean) => columns.filter(fits).map(({ name }) => name);
  const dates = named(({ type }) => type === 'date');
  const measures = named(isMeasure);
  const groups = named((column) => column.type !== 'date' && !isMeasure(column));
  // A rating is still a number to summarise, where there is no better one.
  const rating = columns.length > 1 && !measures.length && columns.findLast(({ type }) => type === 'number');
  if (rating) measures.push(...groups.splice(groups.indexOf(rating.name), 1));
  const isCloud = measures.length > 1 && !dates.length;
  const x = dates.at(0) ?? (isCloud ? undefined : groups.shift()) ?? measures.shift()!;
  const roles = {
    y: measures.shift(),
    size: isCloud ? measures.shift() : undefined,
    colour: groups.shift() ?? (isCloud ? measures.shift() : undefined),
    panels: groups.shift(),
  };
  return { x, ...Object.fromEntries(Object.entries(roles).filter(([, name]) => name !== undefined)) };
}

/** A chart of the `focus` column alone, or else of a number by a group or a date. */
export function suggestChart(table: Table, focus?: string): Roles {
  if (focus !== undefined) return { x: focus };
  const { numbers, dates, groupings, categories } = candidates(table);
  const x = groupings.at(0) ?? dates.at(0) ?? numbers.at(1) ?? numbers.at(0) ?? categories.at(0);
  if (x === undefined) throw nothingSuitable('A chart', 'a column that varies');
  const names = [x, ...numbers.filter((name) => name !== x).slice(0, 1)];
  return rolesFor(names.map((name) => columnNamed(table, name)));
}
