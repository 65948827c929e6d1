import { matrixLayoutOf } from '../../analyses/matrix/layout';
import { rankColumns } from '../../analyses/matrix/recognise';
import type { SpaceOptions } from '../../clusters/options';
import { spaceColumnsOf } from '../../clusters/space';
import { distinctUpTo } from '../../table/distinct';
import { allNumberColumns, type Table } from '../../table/table';
import { call, callWith, text, texts, type Code } from './code';

const CONVERSIONS: Record<string, string> = {
  subtract: 'max(s, na.rm = TRUE) - s',
  reciprocal: '1 / s',
  gram: 'sqrt(outer(diag(s), diag(s), "+") - 2 * s)',
};

/** Makes `s`, with each item's row and column paired as Assay paired them, and `item_rows`. */
function squareCode(table: Table, chosen?: readonly string[]): Code {
  const { items } = matrixLayoutOf(table, chosen);
  const nameOf = new Map(table.columns.flatMap((column) => ('values' in column ? [[column.values, column.name]] : [])));
  const rows = items.map(({ row }) => (row === undefined ? 'NA' : String(table.rowNumbers[row])));
  const columns = items.map(({ values }) => (values && nameOf.has(values) ? text(nameOf.get(values)!) : 'NA'));
  return [
    `item_rows <- ${callWith('c', rows)}`,
    `s <- ${call('symmetric', 'data', 'item_rows', `columns = ${callWith('c', columns)}`, `items = ${texts(items.map(({ name }) => name))}`)}`,
  ];
}

/** Makes the distances `d` between a table's columns, or between the items of a matrix. */
export function givenDistances(table: Table, options: DistanceOptions): Code {
  const { input, columns } = options;
  const chosen = columns?.length ? [...new Set(columns)] : undefined;
  if (input === 'rankings') {
    const ranks = chosen ?? (rankColumns(table) ?? allNumberColumns(table)).map(({ name }) => name);
    return `d <- dist(t(na.omit(data[${texts(ranks)}])))`;
  }
  if (input === 'correlations') {
    const varying = spaceColumnsOf(table, { columns }).filter((column) => distinctUpTo(column, 1) > 1);
    return [
      `r <- cor(data[${texts(varying.map(({ name }) => name))}], use = "pairwise.complete.obs")`,
      'r[is.na(r)] <- 0 # Too few rows vary in both',
      `d <- as.dist(1 - ${options.ignoreSign ? 'abs(r)' : 'r'})`,
    ];
  }
  return [squareCode(table, chosen), `d <- as.dist(${input === 'distances' ? 's' : CONVERSIONS[options.conversion!]})`];
}

export type DistanceOptions = SpaceOptions & { input?: string; conversion?: string; ignoreSign?: boolean };
