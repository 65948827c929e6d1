import { checkLimit, LIMITS } from '../../core/limits';
import { isProblem, Problem } from '../../core/problem';
import { own } from '../../core/records';
import { counted, listed, quoted } from '../../core/words';
import { indicesWhere } from '../../numeric/indices';
import { columnNamed, findColumn, rowCountOf, takeRows, type Table } from '../table';
import { FUNCTIONS } from './functions';
import { applyBinary, applyUnary, truthValuesOf } from './operators';
import { chainOf, namesIn, parse, PlacedProblem, type Node } from './syntax';
import { constant, type Value } from './value';

/** Some rows of the columns that a node names. If one is unknown all columns stay, for the message to choose from. */
function rowsFor(node: Node, table: Table, indices: Int32Array): Table {
  const named = [...new Set(namesIn(node))].map((name) => findColumn(table, name));
  return takeRows(named.every((column) => column !== undefined) ? { ...table, columns: named } : table, indices);
}

/** For nodes whose values are all held at once. A column or a constant takes no new memory. */
export function checkRoomFor(nodes: readonly Node[], table: Table): void {
  const computed = nodes.filter((node) => node.type !== 'name' && namesIn(node).length > 0).length;
  const say = (count: string) => `${counted(computed, 'computed column')} would take ${count} cells`;
  checkLimit(computed * rowCountOf(table), LIMITS.madeCells, say, 'Use fewer of them, or fewer rows');
}

function call(node: Node & { type: 'call' }, table: Table): Value {
  const known = own(FUNCTIONS, node.name);
  if (!known) {
    throw new Problem(
      `There is no function ${quoted(node.name)}. Choose from ${listed(Object.keys(FUNCTIONS), Infinity)}.`,
    );
  }
  const [fewest, most] = known.arity;
  if (node.args.length < fewest || node.args.length > most) throw new Problem(`Write it as ${known.usage}.`);
  if (most === Infinity) checkRoomFor(node.args, table);
  return known.apply(node.args, {
    rows: table,
    rowCount: rowCountOf(table),
    evaluate: (arg, indices) => evaluate(arg, indices ? rowsFor(arg, table, indices) : table),
  });
}

function valueOf(node: Node, table: Table): Value {
  switch (node.type) {
    case 'number':
      return constant('number', node.value);
    case 'text':
      return { type: 'category', codes: Int32Array.of(0), levels: [node.value] };
    case 'name':
      return columnNamed(table, node.name);
    case 'group':
      return evaluate(node.inner, table);
    case 'call':
      return call(node, table);
    case 'unary':
      return applyUnary(node, evaluate(node.operand, table));
    case 'binary': {
      const { first, links } = chainOf(node);
      return links.reduce((left, link) => applyBinary(link, left, evaluate(link.right, table)), evaluate(first, table));
    }
  }
}

/** A whole column at a time. Every problem carries the place of the innermost node that caused it. */
export function evaluate(node: Node, table: Table): Value {
  try {
    return valueOf(node, table);
  } catch (error) {
    throw isProblem(error) && !(error instanceof PlacedProblem) ? new PlacedProblem(error.message, node) : error;
  }
}

/** Runs `read`, and says which text a problem arose in: `what` is "formula" or "expression". */
export function inText<Output>(what: string, text: string, read: () => Output): Output {
  try {
    return read();
  } catch (error) {
    if (error instanceof PlacedProblem) error.message = `In the ${what} ${quoted(text)}: ${error.message}`;
    throw error;
  }
}

/** The indices of the rows where a condition is true. */
export function rowsWhere(condition: string, table: Table): Int32Array {
  return inText('condition', condition, () => {
    const node = parse(condition);
    const truth = truthValuesOf(evaluate(node, table), node);
    const step = truth.length === 1 ? 0 : 1;
    return indicesWhere(rowCountOf(table), (row) => truth[row * step] === 1);
  });
}
