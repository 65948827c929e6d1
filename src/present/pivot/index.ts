import type { ResultOf } from '../../analyses/analysis';
import type { pivotTable } from '../../analyses/explore/pivot-table';
import { shareAt } from '../../analyses/explore/pivot-table/figures';
import type { PivotOptions } from '../../analyses/explore/pivot-table/options';
import { cellIndex, type Side, type Tabulation } from '../../analyses/explore/pivot-table/tabulate';
import { counted, decimalsFor, listed, named, percent, quoted } from '../../core/words';
import { extent, orNull, quantile } from '../../numeric/summary';
import type { Presenter } from '../presentation';
import { pivotActions } from './actions';
import { keyTitle, shownColumns, shownRows, standingAt } from './arrange';
import type { PivotBlock, PivotCell, PivotLine, PivotMeasure } from './block';
import { valueText } from './grid';

type Measured = Tabulation['measures'][number];

/** All of a measure's cells get the same decimals: enough for a typical one, and none that would always be 0. */
function decimalsOf({ values, isAdditive }: Measured): number | undefined {
  const sizes = values
    .map(Math.abs)
    .filter((size) => size > 0)
    .sort();
  let decimals = decimalsFor(quantile(sizes, 0.5) || 0, isAdditive ? 3 : 4);
  if (decimals > 8) return undefined;
  while (decimals > 0 && sizes.every((size) => size.toFixed(decimals).endsWith('0'))) decimals--;
  return decimals;
}

const measureOf = (measured: Measured, { show, withValues, decimals }: PivotOptions): PivotMeasure => ({
  title: measured.title,
  unit: measured.unit,
  shows: show === 'value' || !measured.isAdditive ? 'value' : withValues ? 'both' : 'share',
  decimals: decimals ?? decimalsOf(measured),
  hasOwnDecimals: decimals !== undefined,
});

const isInnermost = ({ keys }: Side, { path, fold }: PivotLine) => path.length === keys.length || !!fold?.isFolded;

const SHARE_WORDS = { rowShare: 'each row’s total', columnShare: 'each column’s total', share: 'the whole' };

function captionOf({ measures, sizes }: Tabulation, { show, totals }: PivotOptions): string {
  const hasUndefined = measures.some(({ values }) => values.some((value, at) => sizes[at] && Number.isNaN(value)));
  return [
    show !== 'value' && measures.some(({ isAdditive }) => isAdditive) && `Percentages are of ${SHARE_WORDS[show]}.`,
    totals &&
      measures.some(({ isAdditive }) => !isAdditive) &&
      'A total is the same summary of all its rows, not a sum of the cells.',
    sizes.includes(0) && 'An empty cell has no rows.',
    hasUndefined && 'A cell with a dash has too few values for its summary.',
    'Click a cell to select its rows, or a heading to sort by it.',
  ]
    .filter(Boolean)
    .join(' ');
}

function blockOf(table: Tabulation, options: PivotOptions): PivotBlock {
  const { down, across, measures, sizes } = table;
  const [rows, columns] = [shownRows(table, options), shownColumns(table, options)];
  // Totals would drown the cells, so they are not shaded, and each measure has a scale of its own.
  const shaded = options.shade ? rows.filter((row) => isInnermost(down, row)) : [];
  const ranges = measures.map((_, measure) =>
    extent(
      columns
        .filter((column) => column.measure === measure && isInnermost(across, column))
        .flatMap(({ place }) => shaded.map((row) => standingAt(table, options, measure, row.place, place))),
    ),
  );
  function cellOf(row: (typeof rows)[number], column: (typeof columns)[number]): PivotCell | null {
    const index = cellIndex(table, row.place, column.place);
    if (!sizes[index] || (row.fold && !row.fold.isFolded && !options.subtotals)) return null;
    const measure = measures[column.measure];
    const share = shareAt(table, measure, options.show, row.place, column.place);
    const [least, greatest] = ranges[column.measure];
    const shade = (standingAt(table, options, column.measure, row.place, column.place) - least) / (greatest - least);
    return {
      value: orNull(measure.values[index]),
      ...(share !== undefined && { share: orNull(share) }),
      ...(Number.isFinite(shade) && isInnermost(down, row) && isInnermost(across, column) && { shade }),
    };
  }
  const keys = [...down.keys.map(keyTitle), ...across.keys.map(keyTitle)];
  return {
    type: 'pivot',
    title: `${listed(
      measures.map(({ title }) => title),
      3,
    )}${keys.length ? ` by ${listed(keys, 4)}` : ''}`,
    caption: captionOf(table, options),
    down: down.keys.map(keyTitle),
    across: across.keys.map(keyTitle),
    measures: measures.map((measured) => measureOf(measured, options)),
    columns,
    rows: rows.map((row) => ({ ...row, cells: columns.map((column) => cellOf(row, column)) })),
  };
}

/** A number, a letter or a yes says nothing without its column's name. */
const levelText = ({ name, period }: Side['keys'][number], level: string) =>
  (period || /\p{L}{4}/u.test(level)) && !/^(true|false|\(missing\))$/i.test(level)
    ? quoted(level)
    : `${named(name)} ${quoted(level)}`;

/** The first measure over all rows, and in its greatest cell. */
function summaryOf(table: Tabulation, shown: PivotMeasure, rowCount: number): string[] {
  const { down, across, measures, sizes } = table;
  const [{ values, title, summary, isAdditive }] = measures;
  const pathsAt = (index: number) =>
    [down.lines[Math.floor(index / across.lines.length)], across.lines[index % across.lines.length]].flatMap(
      ({ path }) => path,
    );
  const innermost = (side: Side) => [...side.lines.keys()].filter((place) => isInnermost(side, side.lines[place]));
  const columns = innermost(across);
  const cells = innermost(down).flatMap((row) => columns.map((column) => cellIndex(table, row, column)));
  const overall = Number.isNaN(values[0])
    ? `${title} cannot be computed from ${counted(rowCount, 'row')}.`
    : summary
      ? `${title} is ${valueText(shown, values[0])} over ${counted(rowCount, 'row')}.`
      : `The table counts ${counted(rowCount, 'row')}.`;
  const [least, greatest] = extent(cells.map((index) => values[index]));
  if (!(least < greatest)) return [overall];
  const [top, ...tied] = cells.filter((index) => values[index] === greatest);
  const keys = [...down.keys, ...across.keys];
  const where = listed(pathsAt(top).map((level, at) => levelText(keys[at], level)));
  const isPart = isAdditive && least >= 0 && values[0] >= greatest;
  const weight = isPart ? `${percent(greatest / values[0])} of the whole` : counted(sizes[top], 'row');
  const subject = `The greatest cell${down.isCut || across.isCut ? ' shown' : ''}`;
  const ties = tied.length ? [`${counted(tied.length, 'other cell equals', 'other cells equal')} it.`] : [];
  return [overall, `${subject} is ${valueText(shown, greatest)} (${weight}), for ${where}.`, ...ties];
}

export const presentPivotTable: Presenter<PivotOptions, ResultOf<typeof pivotTable>> = ({ view, rows }, options) => {
  const block = blockOf(view, options);
  const actions = pivotActions(view, options);
  return {
    summary: summaryOf(view, block.measures[0], rows),
    blocks: [...(actions.length ? [{ type: 'actions' as const, actions }] : []), block],
  };
};
