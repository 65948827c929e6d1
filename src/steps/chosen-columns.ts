import * as z from 'zod';
import { columnOption, columnsOption, type ColumnType } from '../core/options';

// Steps that do the same to each of many columns, and whose recipes may name just one as `column`.

export interface ChosenColumns {
  column?: string;
  columns?: string[];
}

export const chosenColumnsOptions = (accepts: readonly ColumnType[] | undefined, description: string) => ({
  columns: z.optional(columnsOption('Columns', accepts)).meta({ accepts, description, initial: [] }),
  column: z
    .optional(columnOption('Column', accepts))
    .meta({ accepts, description: 'One column, in place of `columns` or before them.', hidden: true }),
});

export const namesColumns = z.refine<ChosenColumns>(({ column, columns }) => (column ?? columns) !== undefined, {
  path: ['columns'],
  message: 'is missing. Add it, as a list in [ ]',
});

/** Each name once. */
export const chosenColumns = ({ column, columns = [] }: ChosenColumns) => [
  ...new Set(column ? [column, ...columns] : columns),
];
