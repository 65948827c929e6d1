import { freeName } from '../../../core/words';
import { orNull } from '../../../numeric/summary';
import { isoDate } from '../../../table/column';
import type { PivotOptions } from './options';
import { cellIndex, type Side, type Tabulation } from './tabulate';

type Measured = Tabulation['measures'][number];

/** A cell's share of its row, its column or the whole. NaN where that total is 0. Undefined where no share is shown. */
export function shareAt(table: Tabulation, measure: Measured, show: PivotOptions['show'], row: number, column: number) {
  if (show === 'value' || !measure.isAdditive) return undefined;
  const base = cellIndex(table, show === 'rowShare' ? row : 0, show === 'columnShare' ? column : 0);
  return orNull(measure.values[cellIndex(table, row, column)] / measure.values[base]) ?? NaN;
}

export const pathText = (path: readonly string[]) => path.join(' / ');

/** Each line but the total, under a name of its own. */
function namedLines({ lines, keys }: Side) {
  const taken = new Set<string>();
  return lines.slice(1).map(({ path }, at) => {
    const name = freeName(pathText(path), (text) => taken.has(text));
    taken.add(name);
    return { name, place: at + 1, isInnermost: path.length === keys.length };
  });
}

/** A measure's figures by the names of their lines. A cell with no rows is left out. */
export function namedFigures(table: Tabulation, measure: Measured, show: PivotOptions['show']) {
  const [rows, columns] = [namedLines(table.down), namedLines(table.across)];
  type Named = (typeof rows)[number];
  function figure(row: number, column: number) {
    const value = orNull(shareAt(table, measure, show, row, column) ?? measure.values[cellIndex(table, row, column)]);
    return value !== null && measure.unit === 'date' ? isoDate(value) : value;
  }
  const byName = <Value>(lines: Named[], value: (line: Named) => Value) =>
    Object.fromEntries(lines.map((line) => [line.name, value(line)]));
  function part(isSubtotal: boolean) {
    const isOwn = (...lines: Named[]) => lines.every(({ isInnermost }) => isInnermost) !== isSubtotal;
    const cellsIn = (row: Named) =>
      columns.filter((column) => isOwn(row, column) && table.sizes[cellIndex(table, row.place, column.place)]);
    return {
      cells: byName(
        rows.filter((row) => cellsIn(row).length > 0),
        (row) => byName(cellsIn(row), (column) => figure(row.place, column.place)),
      ),
      rowTotals: byName(
        rows.filter((row) => isOwn(row)),
        ({ place }) => figure(place, 0),
      ),
      columnTotals: byName(
        columns.filter((column) => isOwn(column)),
        ({ place }) => figure(0, place),
      ),
    };
  }
  return { title: measure.title, ...part(false), total: figure(0, 0), subtotals: part(true) };
}
