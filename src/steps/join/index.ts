import { Problem } from '../../core/problem';
import { counted, quoted, quotedList, whole } from '../../core/words';
import type { Work } from '../../core/work';
import { indicesWhere, takeCodes } from '../../numeric/indices';
import { cellAt, takeColumn, TYPE_TITLES, type Column } from '../../table/column';
import { gatherColumn, gatherRows } from '../../table/gather';
import { dropUnusedLevels } from '../../table/levels';
import { inListedOrder } from '../../table/sorted-rows';
import { findColumn, rowCountOf, takeRows, tableOf, type Table } from '../../table/table';
import { stackTables } from '../append';
import { importsOf } from '../imports';
import type { Resolved } from '../plan';
import { checkNewSize, rowsRemoved, withNewColumns } from '../shared';
import { mergedByGroup, sourceRowsOf } from '../source-rows';
import { defineStep, type RowEffect, type TableUse } from '../step';
import { keyPairs, typesClash } from './keys';
import { columnThere, lookUp, matchRows, nearMisses, pairUp, rowCountAfter, tallyOf, type Match } from './match';
import { joinOptions, type JoinOptions } from './options';

type Planned = JoinOptions & Resolved;

function rowsOf({ keep, many }: JoinOptions): RowEffect {
  if (keep === 'anti') return 'subsets';
  if (many || keep === 'full') return 'expands';
  return keep === 'inner' ? 'subsets' : 'keeps';
}

function tableUseOf({ table, on, keep, columns }: JoinOptions): Required<TableUse> {
  const isKey = (name: string) => keyPairs(on).some(([, there]) => there === name);
  return {
    name: table,
    takes: (name) => keep !== 'anti' && (columns ? columns.includes(name) : !isKey(name)),
    clashEnding: ` (${table})`,
  };
}

const usesOf = (options: JoinOptions) => (options.table ? [tableUseOf(options)] : []);

/** The other table's columns that come along, under the names that they get. */
export function joinedColumns(table: Table, other: Table, options: JoinOptions): { name: string; there: Column }[] {
  const { takes, clashEnding } = tableUseOf(options);
  return [...new Set(options.columns ?? other.columns.map(({ name }) => name))].filter(takes).map((name) => ({
    name: findColumn(table, name) ? name + clashEnding : name,
    there: columnThere(other, options.table, name),
  }));
}

async function withJoined(table: Table, added: ReturnType<typeof joinedColumns>, rows: Int32Array, work: Work) {
  const columns: Column[] = [];
  for (const { name, there } of added) {
    await work.pause();
    columns.push({ ...gatherColumn(there, rows), name });
  }
  return withNewColumns(table, columns);
}

function refuseTypeClash({ keys }: Match): void {
  const clash = keys.find(typesClash);
  if (!clash) return;
  const [here, there] = clash.map(({ name, type }) => `${quoted(name)} is a ${TYPE_TITLES[type].toLowerCase()}`);
  throw new Problem(`${here} here, but ${there} in the other table. Match loosely, or change the type of one.`);
}

function refuseRepeats({ keys, there, sizesThere }: Match, { table }: JoinOptions): void {
  const row = there.findIndex((key) => key >= 0 && sizesThere[key] > 1);
  if (row < 0) return;
  const key = keys.map(([, column]) => quoted(String(cellAt(column, row)))).join(', ');
  throw new Problem(
    `${quotedList(keys.map(([, { name }]) => name))} repeats in ${quoted(table)}: ${key} is there ${whole(sizesThere[there[row]])} times, so rows would be multiplied. ` +
      'Summarise that table first, or choose to repeat a row for each match.',
  );
}

const TOO_LARGE = 'Join on more keys, or filter or summarise a table first';

/** Each row takes the cells of its one match. */
async function lookupJoin(table: Table, other: Table, match: Match, options: Planned, work: Work): Promise<Table> {
  const found = lookUp(match);
  if (options.keep === 'anti')
    return takeRows(
      table,
      indicesWhere(found.length, (row) => found[row] < 0),
    );
  const added = joinedColumns(table, other, options);
  const kept = options.keep === 'inner' ? indicesWhere(found.length, (row) => found[row] >= 0) : undefined;
  checkNewSize((kept ?? found).length, table.columns.length + added.length, TOO_LARGE);
  // Rows that take a model's target from the same row there share their answer.
  const tied = options.importsTarget && { sourceRows: mergedByGroup(sourceRowsOf(table), found, rowCountOf(other)) };
  const all = { ...table, ...tied };
  return kept
    ? withJoined(takeRows(all, kept), added, takeCodes(found, kept), work)
    : withJoined(all, added, found, work);
}

/** A row for each matching pair, and in a full join the other table's remaining rows after them. */
async function expandingJoin(table: Table, other: Table, match: Match, options: Planned, work: Work): Promise<Table> {
  const tally = tallyOf(match);
  const added = joinedColumns(table, other, options);
  const rowCount = rowCountAfter(tally, options.keep);
  const appended = options.keep === 'full' ? tally.unmatchedThere : 0;
  checkNewSize(rowCount, table.columns.length + added.length, TOO_LARGE);
  const rows = pairUp(match, rowCount - appended, options.keep !== 'inner');
  // Where a key repeats there, each of its rows on either side is paired with all of the other side's.
  const isShared = (key: number) => key >= 0 && match.sizesThere[key] > (options.importsTarget ? 0 : 1);
  const keys = match.here.map((key) => (isShared(key) ? key : -1));
  const tied = { ...table, sourceRows: mergedByGroup(sourceRowsOf(table), keys, match.count) };
  await work.pause();
  const repeated = gatherRows(tied, rows.here);
  if (appended === 0) return withJoined(repeated, added, rows.there, work);

  const rest = indicesWhere(rowCountOf(other), (row) => match.there[row] < 0 || !match.sizesHere[match.there[row]]);
  // With all their levels for now, since those tell where a new one belongs in an order.
  const restKeys = match.keys.map(([{ name }, there]) => ({ ...takeColumn(there, rest), name }));
  const remaining = { ...tableOf(restKeys, appended), sourceRows: takeCodes(sourceRowsOf(other), rest) };
  const stacked = await stackTables([repeated, remaining], [0, options.inputs?.[0].numbering ?? 1], work);
  const columns = stacked.columns.map((column) => (column.type === 'category' ? dropUnusedLevels(column) : column));
  const rowsThere = new Int32Array(rowCount);
  rowsThere.set(rows.there);
  rowsThere.set(rest, rows.there.length);
  return withJoined({ ...stacked, columns }, added, rowsThere, work);
}

export const join = defineStep({
  options: joinOptions,
  keywords: 'merge lookup vlookup combine match',
  describe: ({ table }) => `Join ${table || 'a table'}`,
  tables: usesOf,
  async apply(given, options, _learned, { inputs, work }) {
    if (!options.table) throw new Problem('No table is chosen. Choose one, or remove the step.');
    const expands = rowsOf(options) === 'expands';
    const [table, other] = expands ? [inListedOrder(given), inListedOrder(inputs[0])] : [given, inputs[0]];
    const match = matchRows(table, other, options);
    if (!options.loosely) refuseTypeClash(match);
    if (!options.many && options.keep !== 'anti') refuseRepeats(match, options);
    await work.pause();
    return (expands ? expandingJoin : lookupJoin)(table, other, match, options, work);
  },
  rows: rowsOf,
  selectsBy: ({ on }) => keyPairs(on).map(([here]) => here),
  forNewRows: ({ keep }) => (keep === 'inner' ? { keep: 'left' as const } : {}),
  effect(before, after, options, [other]) {
    if (options.keep === 'anti') return rowsRemoved(before, after);
    const { unmatchedHere } = tallyOf(matchRows(before, other, options));
    const columns = `${counted(after.columns.length - before.columns.length, 'column')} added`;
    const rows = rowCountOf(after) === rowCountOf(before) ? '' : `, ${counted(rowCountOf(after), 'row')} now`;
    return `${columns}${rows}. ${unmatchedHere ? `${counted(unmatchedHere, 'row')} had no match` : 'Every row had a match'}`;
  },
  notes(before, options, [other]) {
    const match = matchRows(before, other, options);
    const { unmatchedHere } = tallyOf(match);
    if (unmatchedHere === 0) return [];
    const near = options.loosely ? 0 : nearMisses(match).here.length;
    if (options.keep === 'anti' && near === 0) return [];
    const fate = { inner: ', and went', anti: '', left: ', which left gaps', full: ', which left gaps' }[options.keep];
    const fix = near
      ? ` ${whole(near)} would match but for letter case, spaces or leading zeros: match loosely to join them.`
      : '';
    return [`${counted(unmatchedHere, 'row')} had no match in ${quoted(options.table)}${fate}.${fix}`];
  },
  target: {
    reads: (options, name) =>
      importsOf(usesOf(options), options, name).length ? keyPairs(options.on).map(([here]) => here) : [],
  },
});
