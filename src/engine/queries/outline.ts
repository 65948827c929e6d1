import type { Source } from '../../recipe/recipe';
import { appearanceOf, type Appearance } from '../../table/appearance';
import type { Column, ColumnType } from '../../table/column';
import { roleOf, type Role } from '../../table/role';
import { rowCountOf } from '../../table/table';
import type { QueryContext } from './query';

export interface ColumnOutline extends Appearance {
  name: string;
  type: ColumnType;
  /** Its first numbers are all 0 or 1. */
  seemsFlag?: boolean;
  role?: Role;
}

export interface Outline {
  rowCount: number;
  label?: string;
  columns: ColumnOutline[];
}

const GLANCE = 1000;

const seemsFlag = (column: Column) =>
  column.type === 'number' &&
  column.values.subarray(0, GLANCE).every((value) => value === 0 || value === 1 || Number.isNaN(value));

/** The prepared table's shape, without its cells. */
export async function outline({ source }: { source: Source }, { workspace, work }: QueryContext): Promise<Outline> {
  const table = await workspace.prepare(source, work);
  return {
    rowCount: rowCountOf(table),
    label: table.label,
    columns: table.columns.map((column) => ({
      name: column.name,
      type: column.type,
      seemsFlag: seemsFlag(column),
      role: roleOf(column),
      ...appearanceOf(column),
    })),
  };
}
