import { countGaps } from '../../table/column';
import { columnNamed, numberColumns, rowCountOf, type Table } from '../../table/table';
import { candidates, nothingSuitable } from '../choose';
import { TIME_NAME } from '../explore/periods';
import { evenSpacing, sensibleEvery } from './spacing';
import { distinctTimes } from './timeline';

/** The likeliest first. */
const WORTH_TOTALLING = [/amount|sales|revenue|turnover|total/i, /units|quantity|qty|demand|value|count/i];

/** The time and the value of a new analysis, and a period to total by if the rows are not a series already. */
export function suggestSeries(table: Table, what: string, focus?: string) {
  const { dates, numbers } = candidates(table, focus);
  // A column of years may count the rows, as an identifier does.
  const time = dates.at(0) ?? numberColumns(table).find(({ name }) => TIME_NAME.test(name))?.name;
  const others = numbers.filter((name) => name !== time);
  const named = WORTH_TOTALLING.flatMap((words) => others.filter((name) => words.test(name)));
  const column = others.find((name) => name === focus) ?? named.at(0) ?? others.at(0);
  if (time === undefined || column === undefined)
    throw nothingSuitable(what, 'a column of dates and a column of numbers');
  const when = columnNamed(table, time, 'date', 'number');
  if (when.type === 'number') return { time, column };
  const times = distinctTimes(when.values);
  const isSeries = times.length > 1 && times.length + countGaps(when) === rowCountOf(table) && evenSpacing(times, true);
  return { time, column, ...(!isSeries && { every: sensibleEvery(times) }) };
}
