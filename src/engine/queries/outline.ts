import type { Source } from '../../recipe/recipe';
import type { ColumnType } from '../../table/column';
import { rowCountOf } from '../../table/table';
import type { Desk } from './query';

export interface ColumnOutline {
  name: string;
  type: ColumnType;
}

export interface Outline {
  rowCount: number;
  label?: string;
  columns: ColumnOutline[];
}

/** The prepared table's shape, without its cells. */
export async function outline({ source }: { source: Source }, { workspace, work }: Desk): Promise<Outline> {
  const table = await workspace.prepare(source, work);
  return {
    rowCount: rowCountOf(table),
    label: table.label,
    columns: table.columns.map(({ name, type }) => ({ name, type })),
  };
}
