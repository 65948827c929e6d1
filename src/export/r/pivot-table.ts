import { keyOf } from '../../analyses/explore/pivot-table/keys';
import { measuresOf, type Measure } from '../../analyses/explore/pivot-table/measures';
import type { PivotOptions } from '../../analyses/explore/pivot-table/options';
import { columnNamed, type Table } from '../../table/table';
import { call, column, comment, text, texts, type Code } from './code';
import { floorDateCode } from './expression';
import { SUMMARIES } from './reshape';

const MARGINS = { rowShare: '1', columnShare: '2', share: undefined };

export function pivotTableCode(options: PivotOptions, table: Table): Code {
  const { rows, columns, period, show } = options;
  const keys = [...rows, ...columns].map((name) => keyOf(columnNamed(table, name), period));
  function cells({ summary, isAdditive }: Measure) {
    const values = summary ? column(summary.column) : 'seq_len(nrow(data))';
    const statistic = summary ? SUMMARIES[summary.with] : 'length';
    const code = call('pivot_table', values, `keys[${texts(rows)}]`, `keys[${texts(columns)}]`, statistic);
    return show === 'value' || !isAdditive ? code : call('pivot_shares', code, MARGINS[show]);
  }
  const [first, ...more] = measuresOf(table, options);
  return [
    `keys <- data[${texts([...rows, ...columns])}]`,
    keys.map(
      ({ column: { name }, period: unit }) => unit && `${column(name, 'keys')} <- ${floorDateCode(column(name), unit)}`,
    ),
    comment(`${first.title}. Subtotals follow the cells, and the totals come last.`),
    `result <- ${cells(first)}`,
    'result',
    more.map((measure) => [`writeLines(${text(measure.title)})`, cells(measure)]),
  ];
}
