import type { PivotOptions } from '../../analyses/explore/pivot-table/options';
import { cellIndex, type Side, type Tabulation } from '../../analyses/explore/pivot-table/tabulate';
import { shareAt } from '../../analyses/explore/pivot-table/figures';
import { keyed, own } from '../../core/records';
import type { PivotColumn, PivotLine } from './block';

// Which lines of a tabulation are shown, and in what order. Folds and sorts name levels, so they outlast a change of the data.

/** A line with its place in the tabulation. */
export type Placed<Line> = Line & { place: number };

export const keyTitle = ({ name, period }: Side['keys'][number]) => (period ? `${name} (${period})` : name);

function foldOf({ keys, lines }: Side, place: number, folded: PivotOptions['folded']): PivotLine['fold'] {
  const { path } = lines[place];
  if (path.length === 0 || path.length === keys.length) return undefined;
  const [{ name }, level] = [keys[path.length - 1], path.at(-1)!];
  const levels = own(folded, name) ?? [];
  const isFolded = levels.includes(level);
  const changed = isFolded ? levels.filter((other) => other !== level) : [...levels, level];
  const entries = Object.entries({ ...folded, [name]: changed }).filter(([, { length }]) => length > 0);
  const options = { folded: entries.length ? Object.fromEntries(entries) : undefined };
  return { isFolded, action: { label: `${isFolded ? 'Unfold' : 'Fold'} ${level}`, options } };
}

export const isAnyFolded = (side: Side, folded: PivotOptions['folded']) =>
  side.lines.some(
    ({ path }) =>
      path.length > 0 &&
      path.length < side.keys.length &&
      own(folded, side.keys[path.length - 1].name)?.includes(path.at(-1)!),
  );

/** The places of the lines directly within each line. */
function childrenOf({ lines }: Side): number[][] {
  const children = lines.map((): number[] => []);
  const latest: number[] = [];
  for (const [place, { path }] of lines.entries()) {
    latest[path.length] = place;
    if (path.length) children[latest[path.length - 1]].push(place);
  }
  return children;
}

const levelsOf = ({ keys }: Side, path: readonly string[]) =>
  keyed(
    keys.slice(0, path.length).map(({ name }) => name),
    (_, at) => path[at],
  );

/** The column that orders the rows. Where the chosen one is gone, that is the total. */
export function sortColumn({ across, measures }: Tabulation, { sortBy = {}, sortValue = 0 }: PivotOptions) {
  const depth = Object.keys(sortBy).length;
  const found = across.lines.findIndex(
    ({ path }) => path.length === depth && path.every((level, at) => own(sortBy, across.keys[at].name) === level),
  );
  return { place: Math.max(0, found), measure: sortValue < measures.length ? sortValue : 0 };
}

/** The figure that a cell is sorted and shaded by: its share where that is shown. */
export function standingAt(table: Tabulation, { show }: PivotOptions, measure: number, row: number, column: number) {
  const measured = table.measures[measure];
  // Every row is all of itself, which orders nothing.
  const share = show === 'rowShare' && column === 0 ? undefined : shareAt(table, measured, show, row, column);
  return share ?? measured.values[cellIndex(table, row, column)];
}

/** Each group before its members, and the total last. Rows with nothing to sort by come last in their group. */
export function shownRows(table: Tabulation, options: PivotOptions): Placed<PivotLine>[] {
  const { down } = table;
  const children = childrenOf(down);
  const by = sortColumn(table, options);
  const sign = options.sort === 'ascending' ? 1 : -1;
  const ranks = down.lines.map((_, row) => {
    const figure = options.sort === 'levels' ? 0 : standingAt(table, options, by.measure, row, by.place);
    return Number.isNaN(figure) ? Infinity : sign * figure;
  });
  const lineAt = (place: number) => ({ ...down.lines[place], place, fold: foldOf(down, place, options.folded) });
  const within = (parent: number): Placed<PivotLine>[] =>
    children[parent]
      .toSorted((a, b) => ranks[a] - ranks[b] || a - b)
      .map(lineAt)
      .flatMap((line) => [line, ...(line.fold?.isFolded ? [] : within(line.place))]);
  return [...within(0), ...(options.totals || down.keys.length === 0 ? [lineAt(0)] : [])];
}

const NEXT_SORT = {
  levels: { sort: 'descending', label: 'Sort with the largest first' },
  descending: { sort: 'ascending', label: 'Sort with the smallest first' },
  ascending: { sort: 'levels', label: 'Put the rows back in order' },
};

function sortOf(table: Tabulation, options: PivotOptions, place: number, measure: number): PivotColumn['sort'] {
  if (table.down.keys.length === 0) return undefined;
  const by = sortColumn(table, options);
  const order = by.place === place && by.measure === measure ? options.sort : 'levels';
  const { sort, label } = NEXT_SORT[order];
  const isKept = sort !== 'levels';
  const sortBy = isKept && place ? levelsOf(table.across, table.across.lines[place].path) : undefined;
  const action = { label, options: { sort, sortBy, sortValue: (isKept && measure) || undefined } };
  return { order: order === 'levels' ? undefined : order, action };
}

/** Each group's members before its subtotal, with a column for each measure. */
export function shownColumns(table: Tabulation, options: PivotOptions): Placed<PivotColumn>[] {
  const { across, measures } = table;
  const children = childrenOf(across);
  function from(place: number, folds: PivotColumn['folds']): Placed<PivotColumn>[] {
    const fold = folds.at(-1);
    const inner = fold?.isFolded ? [] : children[place];
    const isShown = inner.length === 0 || (place ? options.subtotals : options.totals);
    return [
      ...inner.flatMap((child) => from(child, [...folds, foldOf(across, child, options.folded)])),
      ...(isShown ? measures : []).map((_, measure) => ({
        ...across.lines[place],
        place,
        measure,
        fold,
        folds,
        sort: sortOf(table, options, place, measure),
      })),
    ];
  }
  return from(0, []);
}
