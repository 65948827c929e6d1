import { DAY } from '../calendar';
import { numberColumn, wholeOf, type Column } from '../column';
import { checkRoomFor, evaluate, inText } from '../expression/evaluate';
import { print, type Node } from '../expression/syntax';
import { valueAsColumn, mapNumbers } from '../expression/value';
import type { Frame, Variable } from '../frame';
import { asCategory } from '../levels';
import { columnNamed, findColumn, rowCountOf, type Table } from '../table';
import { termsOf, type Formula } from './formula';

export const isFactor = (node: Node): node is Node & { type: 'call'; name: 'factor' } =>
  node.type === 'call' && node.name === 'factor' && node.args.length === 1;

export function columnFor(node: Node, table: Table): Column {
  if (node.type === 'name') return columnNamed(table, node.name);
  const name = print(node, String);
  if (isFactor(node)) return { ...asCategory(columnFor(node.args[0], table)), name };
  return valueAsColumn(evaluate(node, table), name, rowCountOf(table));
}

function asVariable(column: Column): Variable {
  if (column.type !== 'date') return column;
  const days = mapNumbers(column.values, (time) => time / DAY);
  return { ...numberColumn(column.name, days), isDate: true };
}

/** Each column that gave way to parts, such as a text to its words, with their names. */
export function partsIn(table: Table): Map<string, string[]> {
  const parts = new Map<string, string[]>();
  for (const column of table.columns) {
    const whole = wholeOf(column);
    if (whole === undefined || findColumn(table, whole)) continue;
    if (!parts.has(whole)) parts.set(whole, []);
    parts.get(whole)!.push(column.name);
  }
  return parts;
}

/** `.` skips the label, and the columns in `leftOut` with their parts. */
export function termsIn(formula: Formula, table: Table, leftOut: readonly string[]) {
  const names = table.columns.map(({ name }) => name);
  const parts = partsIn(table);
  for (const name of formula.mayLack ?? []) if (!parts.has(name) && !findColumn(table, name)) parts.set(name, []);
  const skipped = leftOut.flatMap((name) => parts.get(name) ?? name);
  return termsOf(formula, names, table.label === undefined ? skipped : [...skipped, table.label], parts);
}

/** The formula's inputs on every row of the table. */
export function frameOf(formula: Formula, table: Table, leftOut: readonly string[] = []): Frame {
  const { variables, terms, intercept } = termsIn(formula, table, leftOut);
  checkRoomFor(variables, table);
  const inputs = inText('formula', formula.text, () => variables.map((node) => asVariable(columnFor(node, table))));
  for (const name of formula.beside ?? [])
    if (!inputs.some((input) => input.name === name)) inputs.push(columnNamed(table, name, 'number'));
  return { rowCount: rowCountOf(table), inputs, terms, intercept };
}

/** "wt", "wt:color". */
export const termNames = ({ terms, inputs }: Frame) =>
  terms.map((term) => term.map((input) => inputs[input].name).join(':'));
