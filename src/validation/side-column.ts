import type { ColumnType } from '../core/options';
import { placesIn } from '../numeric/indices';
import { takeColumn } from '../table/column';
import { columnNamed, findColumn, rowCountOf, type Table } from '../table/table';

/** A column for the rows of `tables[0]`, from the first of the tables that has it, as a step may have dropped it. */
export function sideColumn<Type extends ColumnType = ColumnType>(
  tables: readonly Table[],
  name: string,
  ...types: Type[]
) {
  const [rows] = tables;
  const holder = tables.find((table) => findColumn(table, name)) ?? rows;
  const column = columnNamed(holder, name, ...types);
  return rowCountOf(holder) === rowCountOf(rows)
    ? column
    : takeColumn(column, placesIn(holder.rowNumbers, rows.rowNumbers));
}
