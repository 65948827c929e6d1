import { DAY } from '../calendar';
import { numberColumn, type Column } from '../column';
import { checkRoomFor, evaluate, inText } from '../expression/evaluate';
import { print, type Node } from '../expression/syntax';
import { valueAsColumn, mapNumbers } from '../expression/value';
import type { Frame, Variable } from '../frame';
import { asCategory } from '../levels';
import { columnNamed, rowCountOf, type Table } from '../table';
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

/** `.` skips the label and the columns in `leftOut`. */
export function termsIn(formula: Formula, table: Table, leftOut: readonly string[]) {
  const names = table.columns.map(({ name }) => name);
  return termsOf(formula, names, table.label === undefined ? leftOut : [...leftOut, table.label]);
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
