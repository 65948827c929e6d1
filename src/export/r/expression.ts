import { own } from '../../core/records';
import { isInMonths, MILLISECONDS_IN, MONTHS_IN, type DatePart, type DateUnit } from '../../table/expression/dates';
import { evaluate } from '../../table/expression/evaluate';
import { unitOf } from '../../table/expression/functions';
import { isWholeDay } from '../../table/expression/operators';
import { chainOf, namesIn, type Node } from '../../table/expression/syntax';
import { findColumn, takeRows, type Table } from '../../table/table';
import { symbol, text } from './code';

const DATE_FORMATS = { year: 'Y', month: 'm', week: 'V', day: 'd', weekday: 'u', dayOfYear: 'j', hour: 'H' };

export const datePartCode = (date: string, part: DatePart): string =>
  part === 'quarter'
    ? `ceiling(${datePartCode(date, 'month')} / 3)`
    : `as.numeric(format(${date}, "%${DATE_FORMATS[part]}"))`;

const RENAMED: Record<string, string> = {
  if: 'ifelse',
  isMissing: 'is.na',
  isIn: 'is_in',
  min: 'pmin',
  max: 'pmax',
  lower: 'tolower',
  upper: 'toupper',
  trim: 'trimmed',
  substring: 'text_between',
  length: 'nchar',
  replace: 'replace_text',
  rowSum: 'row_sum',
  rowMean: 'row_mean',
};
const COMPARISONS = new Set(['==', '!=', '<', '<=', '>', '>=']);
const OPERATORS: Record<string, string> = { '&&': ' & ', '||': ' | ', '^': '^' };

const dateCode = (date: string) => `days(as_time(${text(date)}))`;

/** An expression as R, for `with(data, …)` or a formula. Inside it a date is its days since 1970, as in Assay. */
export function expressionCode(root: Node, table: Table) {
  const columns = namesIn(root).flatMap((name) => findColumn(table, name) ?? []);
  const empty = takeRows({ ...table, columns }, new Int32Array(0));
  const typeOf = (node: Node) => evaluate(node, empty).type;

  /** A text that stands beside a date is a date. */
  const beside = (node: Node, others: readonly Node[]) =>
    node.type === 'text' && others.some((other) => typeOf(other) === 'date') ? dateCode(node.value) : write(node);

  /** A date that is compared with a whole day counts by its day. */
  const byDay = (code: string, node: Node, other: Node) =>
    isWholeDay(other) && typeOf(node) === 'date' ? `floor(${code})` : code;

  function writeCall({ name, args }: Node & { type: 'call' }): string {
    if (name === 'missing') return 'NA';
    if (name === 'concat')
      return `concat(${args.map((arg) => (typeOf(arg) === 'date' ? `from_days(${write(arg)})` : write(arg))).join(', ')})`;
    if (name === 'floorDate' || name === 'dateDiff') {
      const unit = unitOf(args.at(-1)!);
      const dates = args.slice(0, -1).map((arg) => (arg.type === 'text' ? dateCode(arg.value) : write(arg)));
      return `${name === 'floorDate' ? 'floor_date' : 'date_diff'}(${dates.join(', ')}, ${spanCode(unit)})`;
    }
    const written = args.map((arg) => beside(arg, name === 'if' ? args.slice(1) : args));
    if (name === 'isIn' && typeOf(args[0]) === 'date' && args.some(isWholeDay)) {
      const tests = args.slice(1).map((choice, at) => `${byDay(written[0], args[0], choice)} == ${written[at + 1]}`);
      return `(${tests.join(' | ')})`;
    }
    if (name === 'quarter' || own(DATE_FORMATS, name)) {
      const [date] = args;
      return datePartCode(date.type === 'name' ? symbol(date.name) : `from_days(${written[0]})`, name as DatePart);
    }
    return `${own(RENAMED, name) ?? symbol(name)}(${written.join(', ')})`;
  }

  function write(node: Node): string {
    switch (node.type) {
      case 'number':
        return String(node.value);
      case 'text':
        return text(node.value);
      case 'name': {
        const [type, name] = [typeOf(node), symbol(node.name)];
        return type === 'date' ? `days(${name})` : type === 'category' ? `as.character(${name})` : name;
      }
      case 'group':
        return `(${write(node.inner)})`;
      case 'unary':
        return node.operator + write(node.operand);
      case 'call':
        return writeCall(node);
      case 'binary': {
        const { first, links } = chainOf(node);
        return links.reduce(
          (code, { operator, left, right }) => {
            const next = beside(right, [left]);
            return COMPARISONS.has(operator)
              ? `${byDay(code, left, right)} ${operator} ${byDay(next, right, left)}`
              : code + (OPERATORS[operator] ?? ` ${operator} `) + next;
          },
          beside(first, [links[0].right]),
        );
      }
    }
  }

  return { code: write(root), type: typeOf(root) };
}

function spanCode(unit: DateUnit): string {
  return isInMonths(unit) ? `months = ${MONTHS_IN[unit]}` : `seconds = ${MILLISECONDS_IN[unit] / 1000}`;
}

export const floorDateCode = (dates: string, unit: DateUnit) => `floor_date(${dates}, ${spanCode(unit)})`;
