import { isInForce, unwrapped } from '../../../core/options';
import { Problem } from '../../../core/problem';
import { quoted } from '../../../core/words';
import type { Column, NumberColumn } from '../../../table/column';
import { distinctUpTo } from '../../../table/distinct';
import { columnNamed, type Table } from '../../../table/table';
import { FEW_VALUES } from '../../choose';
import { TIME_NAME, type Period } from '../periods';
import { chartOptions, MARKS, type ChartMark, type ChartOptions, type Statistic } from './options';

/** A chart's options with every automatic choice made, and each column in the part that it plays. */
export interface Plan {
  mark: ChartMark;
  /** It places the marks. A lone box has none. */
  along?: Column;
  /** The number that is drawn or summarised. Without it, rows are counted. */
  measure?: NumberColumn;
  /** The colours, or a heat map's second axis. */
  series?: Column;
  size?: NumberColumn;
  panels?: Column;
  /** Null where each row is a point. */
  statistic: Statistic | null;
  errors: ChartOptions['errors'];
  layout: Exclude<ChartOptions['layout'], 'auto'>;
  sort: ChartOptions['sort'];
  period: Period | 'auto';
  bins?: number;
  /** `along` runs down the side. */
  horizontal: boolean;
  logAlong: boolean;
  /** Of the other axis. */
  logMeasure: boolean;
  /** On the options that the mark cannot follow. */
  notes: string[];
}

const isContinuous = (column: Column) => column.type === 'number' && distinctUpTo(column, FEW_VALUES) > FEW_VALUES;

export const isAdditive = (statistic: Statistic | null) => statistic === 'count' || statistic === 'sum';

/** The form hides an option that the chosen mark has no use for, so it must have no effect. */
export function inForce(options: ChartOptions): ChartOptions {
  const kept = Object.entries(chartOptions.shape).flatMap(([key, schema]) =>
    isInForce(unwrapped(schema).meta, options) ? [[key, options[key as keyof ChartOptions]]] : [],
  );
  return chartOptions.parse(Object.fromEntries(kept));
}

function markFor(x: Column, y: Column | undefined, { size, statistic, errors, layout }: ChartOptions): ChartMark {
  const isStacked = layout === 'stacked' || layout === 'shares';
  if (y?.type === 'category') return isContinuous(x) ? 'bar' : 'heatmap';
  if (y && size !== undefined) return 'point';
  if (x.type === 'date' || (isContinuous(x) && y && TIME_NAME.test(x.name))) return isStacked ? 'area' : 'line';
  if (!isContinuous(x)) return 'bar';
  if (!y) return 'histogram';
  return isStacked ? 'area' : statistic === 'auto' && errors === 'none' ? 'point' : 'line';
}

type Parts = Pick<Plan, 'along' | 'measure' | 'series'> & { isTurned?: boolean; unused?: string };

function partsFor(mark: ChartMark, x: Column, y?: Column, colour?: Column): Parts {
  if (mark === 'heatmap') {
    if (!y) throw new Problem('A heat map crosses two columns. Choose one for Up.');
    if (colour?.type !== 'category')
      return { along: x, series: y, measure: colour?.type === 'number' ? colour : undefined };
    return { along: x, series: y, unused: `A heat map is shaded by a number, so ${quoted(colour.name)} is not used.` };
  }
  if (mark === 'histogram') {
    const [along, other] = x.type === 'category' && y?.type === 'number' ? [y, x] : [x, y];
    if (along.type === 'category')
      throw new Problem(`A histogram needs a number or a date, and ${quoted(x.name)} is a category. Choose bars.`);
    if (!other || (!colour && other.type === 'category')) return { along, series: colour ?? other };
    return { along, series: colour, unused: `A histogram counts rows, so ${quoted(other.name)} is not used.` };
  }
  if (y?.type === 'number') return { along: x, measure: y, series: colour };
  const isSpread = mark === 'box' || mark === 'violin';
  if (x.type === 'number' && (y || isSpread)) return { along: y, measure: x, series: colour, isTurned: true };
  if (isSpread) throw new Problem(`${MARKS[mark]} show the spread of a number. Choose one for Up.`);
  if (!y || !colour) return { along: x, series: colour ?? y };
  return { along: x, series: colour, unused: `${quoted(y.name)} is a category, so it is not used. Put it in Panels.` };
}

function statisticFor(mark: ChartMark, hasMeasure: boolean, isStacked: boolean, options: ChartOptions) {
  if (!hasMeasure) return 'count';
  if (mark === 'box' || mark === 'violin') return 'median';
  if (options.statistic !== 'auto') return options.statistic;
  if (mark === 'point' && options.errors === 'none') return null;
  return isStacked ? 'sum' : 'mean';
}

export function planOf(table: Table, given: ChartOptions): Plan {
  const options = inForce(given);
  const grouping = (name?: string) => (name === undefined ? undefined : columnNamed(table, name, 'number', 'category'));
  const [x, y] = [columnNamed(table, options.x), grouping(options.y)];
  const mark = options.mark === 'auto' ? markFor(x, y, options) : options.mark;
  const { isTurned = false, unused, ...parts } = partsFor(mark, x, y, grouping(options.colour));
  const notes = unused ? [unused] : [];

  const stacksUnasked = mark === 'area' || mark === 'histogram';
  const wanted = stacksUnasked || mark === 'bar' ? options.layout : 'grouped';
  const layout = wanted === 'auto' ? (stacksUnasked ? 'stacked' : 'grouped') : wanted;
  const statistic = statisticFor(mark, parts.measure !== undefined, layout !== 'grouped', options);
  if (layout === 'shares' && !isAdditive(statistic))
    throw new Problem('Only counts and totals have shares. Choose one of those as the statistic, or another layout.');
  if (!parts.measure && options.statistic !== 'auto' && options.statistic !== 'count')
    notes.push('Rows are counted, as no number is chosen for the statistic.');

  const isStacked = layout === 'shares' || (layout === 'stacked' && parts.series !== undefined);
  const takesErrors = statistic === 'mean' && !isStacked && mark !== 'heatmap' && mark !== 'area';
  if (options.errors !== 'none' && !takesErrors) notes.push('Error bars are drawn only for means that do not stack.');
  const size = options.size === undefined ? undefined : columnNamed(table, options.size, 'number');
  if (size && statistic !== null)
    notes.push(`Only points of single rows have a size, so ${quoted(size.name)} is not used.`);

  const [logX, logY] = [options.logX && x.type === 'number', options.logY];
  const [logAlong, logMeasure] = isTurned ? [false, logX] : [logX, logY];
  const takesLog = mark === 'heatmap' ? parts.series?.type === 'number' : !isStacked && mark !== 'area';
  if (logMeasure && !takesLog)
    notes.push('The log axis is off, as stacks, areas and categories cannot be read on one.');
  return {
    ...parts,
    mark,
    size: statistic === null ? size : undefined,
    panels: grouping(options.panels),
    statistic,
    errors: takesErrors ? options.errors : 'none',
    layout,
    sort: options.sort,
    period: options.period,
    bins: x.type === 'number' && !isTurned ? options.bins : undefined,
    horizontal: isTurned !== options.swap,
    logAlong,
    logMeasure: logMeasure && takesLog,
    notes,
  };
}
