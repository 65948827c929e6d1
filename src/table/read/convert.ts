import { DAY } from '../calendar';
import { numberColumn, type Column, type ColumnType } from '../column';
import { asCategory } from '../levels';
import { readPart } from './part';
import { settle } from './settle';
import { survey } from './survey';

/**
 * A column as another type, by the rules that read files. Cells that do not fit become gaps. A date becomes its days
 * since 1970, as in formulas, and a number such as 20240301 becomes the date that it spells.
 */
export function convertColumn(column: Column, type: ColumnType): Column {
  if (column.type === type) return column;
  if (type === 'category') return asCategory(column);
  const { name } = column;
  if (column.type === 'date')
    return numberColumn(
      name,
      column.values.map((time) => time / DAY),
    );
  const { codes, levels } = asCategory(column);
  const cells = { codes, texts: levels.map((level) => level.trim()), values: new Float64Array(codes.length) };
  const tally = survey(cells);
  const [plan] = settle([{ name, tally, given: type }], {}).plans;
  readPart(cells, plan, tally);
  return { type, name, values: cells.values };
}
