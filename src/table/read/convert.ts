import { DAY } from '../calendar';
import { numberColumn, type CategoryColumn, type Column, type ColumnType } from '../column';
import { asCategory } from '../levels';
import { readPart } from './part';
import { inferColumnPlans } from './settle';
import { survey } from './survey';
import { withTraits } from './traits';

function fromLevels({ name, codes, levels, codeOf, writtenWith }: CategoryColumn, type: 'number' | 'date'): Column {
  const texts = levels.map((level) => String((type === 'number' ? codeOf?.get(level) : undefined) ?? level.trim()));
  const cells = { codes, texts, values: new Float64Array(codes.length) };
  const tally = survey(cells);
  // The file's conventions settle what these cells leave open.
  const [plan] = inferColumnPlans([{ name, tally, given: type }], { precedent: writtenWith }).plans;
  readPart(cells, plan, tally);
  return withTraits({ type, name, values: cells.values }, plan, tally);
}

function converted(column: Column, type: ColumnType): Column {
  if (type === 'category') return asCategory(column);
  if (column.type !== 'date') return fromLevels(asCategory(column), type);
  return numberColumn(
    column.name,
    column.values.map((time) => time / DAY),
  );
}

/**
 * A column as another type, by the rules that read files. Cells that do not fit become gaps. A label becomes its code,
 * a date its days since 1970, as in formulas, and a number such as 20240301 the date that it spells.
 */
export function convertColumn(column: Column, type: ColumnType): Column {
  if (column.type === type) return column;
  const { description } = column;
  return { ...converted(column, type), ...(description && { description }) };
}
