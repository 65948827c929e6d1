import { freeName } from '../../../core/words';
import { summaryTitle, SUMMARY_TYPES, USUAL_SUMMARY } from '../../../steps/summaries';
import { columnNamed, type Table } from '../../../table/table';
import type { PivotOptions, PivotStatistic } from './options';

/** One of the figures that each cell holds. */
export interface Measure {
  title: string;
  /** Absent for the number of rows. */
  summary?: { column: string; with: PivotStatistic };
  unit: 'count' | 'number' | 'date' | 'duration';
  /** Its parts add up to its total, so it can be shown as shares. */
  isAdditive: boolean;
}

const ROW_COUNT: Measure = { title: 'Rows', unit: 'count', isAdditive: true };

function measureOf(table: Table, asked: { column: string; with?: PivotStatistic; into?: string }): Measure {
  const statistic = asked.with ?? USUAL_SUMMARY[columnNamed(table, asked.column).type];
  const column = columnNamed(table, asked.column, ...SUMMARY_TYPES[statistic]);
  const isCount = statistic === 'count' || statistic === 'distinct';
  const isDuration = column.type === 'number' && column.isDuration;
  return {
    title: asked.into?.trim() || summaryTitle({ column: column.name, with: statistic }),
    summary: { column: column.name, with: statistic },
    unit: isCount ? 'count' : column.type === 'date' ? 'date' : isDuration ? 'duration' : 'number',
    isAdditive: statistic === 'sum' || statistic === 'count',
  };
}

/** Each has a title of its own. */
export function measuresOf(table: Table, { value, with: statistic, summaries = [], counts }: PivotOptions): Measure[] {
  const measures = [
    value ? measureOf(table, { column: value, with: statistic }) : ROW_COUNT,
    ...summaries.filter(({ column }) => column !== '').map((summary) => measureOf(table, summary)),
    ...(value && counts ? [ROW_COUNT] : []),
  ];
  const titles = new Set<string>();
  return measures.map((measure) => {
    const title = freeName(measure.title, (name) => titles.has(name));
    titles.add(title);
    return { ...measure, title };
  });
}
