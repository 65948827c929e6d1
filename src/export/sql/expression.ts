import { Problem } from '../../core/problem';
import { own } from '../../core/records';
import { quoted } from '../../core/words';
import { DAY } from '../../table/calendar';
import { DATE_PARTS, type DatePart } from '../../table/expression/dates';
import { evaluate } from '../../table/expression/evaluate';
import { unitOf } from '../../table/expression/functions';
import { alike, isWholeDay } from '../../table/expression/operators';
import { isScaleName } from '../../table/expression/scales';
import { chainOf, namesIn, type Node } from '../../table/expression/syntax';
import { valueAsColumn, type Value } from '../../table/expression/value';
import { columnNamed, rowCountOf } from '../../table/table';
import { categoryText, type Rows } from './columns';
import { dateDifferenceSql, floorDateSql } from './dates';
import * as sql from './numbers';
import * as range from './range';
import { substringSql, trimmed } from './text';

// Training has already evaluated each expression, so its types are known to fit.

/** A part of an expression. A condition is a boolean. */
interface Term {
  type: Value['type'];
  sql: string;
  levels?: readonly string[];
  node?: Node;
  /** Arithmetic on infinite values may have made it NaN, which SQL does not take for a gap. */
  mayBeNaN?: boolean;
}

/** A longer part gets a name, which keeps the nesting shallow. */
const LONGEST = 400;
const TESTS: Record<string, string> = { '==': '=', '!=': '<>', '<': '<', '<=': '<=', '>': '>', '>=': '>=' };
const LOGIC: Record<string, string> = { '&&': 'AND', '||': 'OR' };

const number = (text: string): Term => ({ type: 'number', sql: text });
const arithmetic = (text: string): Term => ({ ...number(`(${text})`), mayBeNaN: true });
const condition = (text: string): Term => ({ type: 'condition', sql: `(${text})` });

const numeric = ({ q }: Rows, term: Term) => (term.type === 'condition' ? sql.indicator(q, term.sql) : term.sql);

/** A name for the term's value, with NULL for NaN. */
const named = (rows: Rows, term: Term) =>
  rows.q.define(term.mayBeNaN ? `NULLIF(${term.sql}, ${rows.q.double("'NaN'")})` : numeric(rows, term));

const isLiteral = (node: Node) => ['number', 'text'].includes((node.type === 'unary' ? node.operand : node).type);

/** A literal as it is meant beside another term. */
function beside({ q, table }: Rows, term: Term, { type, levels = [] }: Term): Term {
  if (!term.node || !isLiteral(term.node)) return term;
  const other: Value =
    type === 'category' ? { type, levels, codes: Int32Array.of() } : { type, values: Float64Array.of() };
  const value = alike(evaluate(term.node, table), term.node, other);
  return { type: value.type, sql: value.type === 'category' ? q.text(value.levels[0]) : q.number(value.values[0]) };
}

function binary(rows: Rows, operator: string, left: Term, right: Term): Term {
  const { q } = rows;
  if (operator in LOGIC) return condition(`${left.sql} ${LOGIC[operator]} ${right.sql}`);
  const pair = () => [beside(rows, left, right), beside(rows, right, left)];
  if (operator in TESTS) {
    const isByDay = [left, right].some(({ node }) => node && isWholeDay(node));
    const sides = pair().map((side) => {
      if (isByDay && side.type === 'date') return sql.floor(q, sql.daysOf(q, side.sql));
      return side.mayBeNaN ? named(rows, side) : numeric(rows, side);
    });
    return condition(sides.join(` ${TESTS[operator]} `));
  }
  const [a, b] = [numeric(rows, left), numeric(rows, right)];
  if (left.type === 'date' || right.type === 'date') {
    const [later, earlier] = pair();
    if (earlier.type === 'date') return number(sql.daysOf(q, `(${later.sql} - ${earlier.sql})`));
    return { type: 'date', sql: `(${a} ${operator} ${sql.floor(q, `${b} * ${DAY} + ${q.number(0.5)}`)})` };
  }
  const [factor, constant] = [left, right].map(({ node }) => (node?.type === 'number' ? node.value : 0));
  const isPlain = !q.dialect.stopsOutOfRange && (operator === '*' || (operator === '/' && constant));
  if ('+-'.includes(operator) || isPlain) return arithmetic(`${a} ${operator} ${b}`);
  const [x, y] = [named(rows, left), named(rows, right)];
  if (operator === '^') return arithmetic(constant === 2 ? range.squareSql(q, x) : range.power(q, x, y));
  if (operator === '*' && !factor && !constant) return arithmetic(range.times(q, x, y));
  if (operator === '*') return arithmetic(range.timesNumber(q, constant ? x : y, constant || factor));
  const ratio = constant ? range.overNumber(q, x, constant) : range.divideSql(q, x, y);
  return arithmetic(operator === '/' ? ratio : `${x} - ${sql.floor(q, ratio)} * ${y}`);
}

function choose(rows: Rows, [test, ...branches]: Term[]): Term {
  const truth = rows.q.define(test.sql);
  const taken = branches.flatMap((term, side) =>
    term.node?.type === 'call' && term.node.name === 'missing' ? [] : [{ term, test: side ? `NOT ${truth}` : truth }],
  );
  if (taken.length === 0) return number(rows.q.number(NaN));
  const terms = taken.map(({ term }, i) => beside(rows, term, taken.at(i - 1)!.term));
  const type = terms.every((term) => term.type === terms[0].type) ? terms[0].type : 'number';
  return {
    type,
    sql: sql.cases(terms.map((term, i) => [taken[i].test, type === 'number' ? numeric(rows, term) : term.sql])),
    levels: terms.flatMap(({ levels }) => levels ?? []),
    mayBeNaN: terms.some(({ mayBeNaN }) => mayBeNaN),
  };
}

/** SQL's own least and greatest pass over gaps. */
function extreme(rows: Rows, name: string, args: Term[]): Term {
  const date = args.find(({ type }) => type === 'date');
  const values = args.map((term) => named(rows, date ? beside(rows, term, date) : term));
  const isKnown = values.map((value) => `${value} IS NOT NULL`).join(' AND ');
  return { type: date ? 'date' : 'number', sql: sql.when(isKnown, `${name}(${values.join(', ')})`) };
}

/** A name for a number, with NULL for whatever is not finite. */
const finiteName = (rows: Rows, term: Term) => rows.q.define(sql.finite(rows.q, named(rows, term)));

/** Any term as text. Numbers and dates are spelt as they were in training. */
function spelled(rows: Rows, term: Term): string {
  if (term.type === 'category') return term.sql;
  const { q, table } = rows;
  return categoryText(q, finiteName(rows, term), valueAsColumn(evaluate(term.node!, table), '', rowCountOf(table)));
}

function overPresent(rows: Rows, args: Term[], isMean: boolean): Term {
  const { q } = rows;
  const values = args.map((term) => finiteName(rows, term));
  const total = q.sum(values.map((value) => `COALESCE(${value}, 0)`));
  const count = q.define(q.sum(values.map((value) => sql.indicator(q, `${value} IS NOT NULL`))));
  return number(sql.when(`${count} > 0`, isMean ? `${total} / ${count}` : total));
}

function decimalsOf({ table }: Rows, node?: Node): number {
  if (!node) return 0;
  const value = namesIn(node).length === 0 && evaluate(node, table);
  if (value && value.type === 'number' && Number.isFinite(value.values[0])) return value.values[0];
  throw new Problem('The decimals of round must be a fixed number in SQL. Write one.');
}

function call(rows: Rows, name: string, args: Term[]): Term {
  const { q } = rows;
  const [first, second, third] = args;
  const time = (term: Term) => named(rows, beside(rows, term, { type: 'date', sql: '' }));
  const x = () => named(rows, first);
  const text = (changed: string): Term => ({ type: 'category', sql: `NULLIF(${changed}, '')`, levels: first.levels });
  if (isScaleName(name)) return number(sql.SCALE_SQL[name](q, x()));
  if (own(DATE_PARTS, name)) return number(sql.datePartOf(q, x(), name as DatePart));
  const writers: Record<string, () => Term> = {
    if: () => choose(rows, args),
    isMissing: () => condition(`${first.type === 'number' ? sql.finite(q, x()) : first.sql} IS NULL`),
    missing: () => number(q.number(NaN)),
    isIn() {
      const subject = { ...first, sql: q.define(first.sql) };
      const tests = args.slice(1).map((choice) => binary(rows, '==', subject, choice).sql);
      return condition(tests.join(' OR '));
    },
    abs: () => number(`abs(${x()})`),
    exp: () => number(range.exp(q, x())),
    log10: () => number(q.defineRounded(sql.when(`${x()} > 0`, `log10(${x()})`))),
    round: () => number(sql.round(q, x(), decimalsOf(rows, second?.node))),
    floor: () => number(sql.wholeBy(q, 'floor', x())),
    ceiling: () => number(sql.wholeBy(q, 'ceil', x())),
    min: () => extreme(rows, 'least', args),
    max: () => extreme(rows, 'greatest', args),
    contains: () => condition(`position((${second.sql}) IN (${first.sql})) > 0`),
    lower: () => text(`lower(${first.sql})`),
    upper: () => text(`upper(${first.sql})`),
    trim: () => text(trimmed(q, first.sql)),
    concat: () => text(args.map((term) => `(${spelled(rows, term)})`).join(' || ')),
    substring: () => text(substringSql(q, first.sql, finiteName(rows, second), third && finiteName(rows, third))),
    length: () => number(q.double(`length(${first.sql})`)),
    replace: () => text(`replace(${first.sql}, ${second.sql}, ${third.sql})`),
    rowSum: () => overPresent(rows, args, false),
    rowMean: () => overPresent(rows, args, true),
    floorDate: () => ({ type: 'date', sql: floorDateSql(q, time(first), unitOf(second.node!)) }),
    dateDiff: () => number(dateDifferenceSql(q, time(first), time(second), unitOf(third.node!))),
    I: () => first,
  };
  const write = own(writers, name);
  if (!write) throw new Problem(`The function ${quoted(name)} has no equal in SQL. Do without it.`);
  return write();
}

function bareTerm(rows: Rows, node: Node): Term {
  const { q, table, names } = rows;
  const shortened = (term: Term) => (term.sql.length > LONGEST ? { ...term, sql: q.define(term.sql) } : term);
  const inner = (part: Node): Term => ({ ...shortened(bareTerm(rows, part)), node: part });
  switch (node.type) {
    case 'number':
      return number(q.number(node.value));
    case 'text':
      return { type: 'category', sql: q.text(node.value), levels: [node.value] };
    case 'name': {
      const column = columnNamed(table, node.name);
      return { type: column.type, sql: names.get(node.name)!, levels: 'levels' in column ? column.levels : undefined };
    }
    case 'group':
      return inner(node.inner);
    case 'call':
      return call(rows, node.name, node.args.map(inner));
    case 'unary': {
      const operand = inner(node.operand);
      if (node.operator === '!') return condition(`NOT ${operand.sql}`);
      return { ...number(`(${node.operator} ${numeric(rows, operand)})`), mayBeNaN: operand.mayBeNaN };
    }
    case 'binary': {
      const { first, links } = chainOf(node);
      return links.reduce(
        (left, link) => shortened(binary(rows, link.operator, left, inner(link.right))),
        inner(first),
      );
    }
  }
}

/** A name for a part of an expression, as a number or as a condition. */
export function termSql(rows: Rows, node: Node, type: 'number' | 'condition'): string {
  const term = bareTerm(rows, node);
  return type === 'number' ? named(rows, term) : rows.q.define(term.sql);
}

/** A name for an expression as a column: a condition becomes 1 and 0, and an infinite value a gap. */
export function expressionSql(rows: Rows, node: Node): string {
  const term = bareTerm(rows, node);
  const name = rows.q.define(numeric(rows, term));
  return term.type === 'number' && node.type !== 'name' ? rows.q.define(sql.finite(rows.q, name)) : name;
}
