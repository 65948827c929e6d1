import { checkLimit, LIMITS } from '../../core/limits';
import { GAP, type Column } from '../../table/column';

/** A column of numbers, or one level of a category against its first. */
export interface InputTerm {
  name: string;
  column: string;
  level?: string;
}

export function inputTerms(columns: readonly Column[]): InputTerm[] {
  const count = columns.reduce((sum, column) => sum + (column.type === 'category' ? column.levels.length - 1 : 1), 0);
  const say = (amount: string) => `The inputs and their levels make ${amount} terms`;
  checkLimit(count, LIMITS.forecastInputs, say, 'Use fewer inputs, or merge rare levels');
  return columns.flatMap(({ name, ...column }) =>
    column.type === 'category'
      ? column.levels.slice(1).map((level) => ({ name: `${name}[${level}]`, column: name, level }))
      : [{ name, column: name }],
  );
}

/** A term's value in each row. */
export function termValues({ column: name, level }: InputTerm, columns: readonly Column[]): Float64Array {
  const column = columns.find((each) => each.name === name)!;
  if (column.type !== 'category') return column.values;
  const code = column.levels.indexOf(level!);
  return new Float64Array(column.codes).map((own) => (own === GAP ? NaN : Number(own === code)));
}
