import type { OptionsOf, ResultOf } from '../../analyses/analysis';
import type { correlation } from '../../analyses/explore/correlation';
import { counted, quotedList, whole } from '../../core/words';
import { figure } from '../figure';
import type { Presenter, TableBlock } from '../presentation';
import { columnHeading, HIGH, LEVEL, LOW, orBecause, P_VALUE, pText, ROWS, symbolHeading } from './wording';

type Result = ResultOf<typeof correlation>;

/** Past this, the cells are too small for their numbers. */
const MOST_WRITTEN = 15;
const MOST_NAMED = 25;
/** Two longer names leave a narrow table room for r and p alone. */
const SHORT_NAME = 14;
const TOO_FEW = 'It needs at least four rows.';

/** Two decimals, or three where two would claim a perfect line. */
export function rText(r: number): string {
  const size = Math.abs(r).toFixed(Math.abs(r) >= 0.995 ? 3 : 2);
  return r < 0 && Number(size) > 0 ? `−${size}` : size;
}

/** "a moderate positive correlation". */
export function correlationWords(r: number): string {
  const size = Math.abs(r);
  if (size < 0.1) return 'hardly any correlation';
  return `a ${size < 0.3 ? 'weak' : size < 0.7 ? 'moderate' : 'strong'} ${r > 0 ? 'positive' : 'negative'} correlation`;
}

export const CORRELATION = symbolHeading(
  'r',
  'correlation',
  'From −1 (one falls as the other rises) through 0 (no such pattern) to 1 (both rise together).',
);

/** A sentence or two on the strongest pair. */
export function strongestSentences({ columns, strongest }: Pick<Result, 'columns' | 'strongest'>): string[] {
  const top = strongest.at(0);
  if (!top) return ['No pair of these columns varies over three or more shared rows, so no correlation can be tested.'];
  const pairCount = (columns.length * (columns.length - 1)) / 2;
  const lead =
    pairCount > 1
      ? `Of ${counted(pairCount, 'pair')}, the closest is ${quotedList(top.columns)}, with`
      : `${quotedList(top.columns)} have`;
  const doubt =
    pairCount > 1 ? 'With several pairs to pick from, chance alone could give that.' : 'Chance alone could give that.';
  return [
    `${lead} ${correlationWords(top.r)} (r = ${rText(top.r)}, ${pText(top.pValue)}, ${counted(top.rows, 'row')}).`,
    top.pValue * pairCount < LEVEL ? 'Correlation does not show that one causes the other.' : doubt,
  ];
}

export function strongestTables({ strongest }: Pick<Result, 'strongest'>): TableBlock[] {
  const isDetail = strongest.some(({ columns }) => columns.some(({ length }) => length > SHORT_NAME));
  const [low, high] = [LOW, HIGH].map((column) => ({ ...column, format: CORRELATION.format, isDetail }));
  const table: TableBlock = {
    type: 'table',
    title: 'Strongest pairs',
    caption: 'Each p-value is for its pair alone: about 1 in 20 unrelated pairs falls under 0.05.',
    columns: [columnHeading('Column'), columnHeading('With'), CORRELATION, low, high, P_VALUE, { ...ROWS, isDetail }],
    rows: strongest.map(({ columns, r, interval, pValue, rows }) => ({
      cells: [...columns, r, orBecause(interval?.low, TOO_FEW), orBecause(interval?.high, TOO_FEW), pValue, rows],
    })),
  };
  return strongest.length ? [table] : [];
}

export const presentCorrelation: Presenter<OptionsOf<typeof correlation>, Result> = (result, { method }) => {
  const { columns, pairs } = result;
  function eachCell<Cell>(own: Cell, cell: (pair: (typeof pairs)[string][string]) => Cell) {
    const lower = columns.map((down, i) => columns.slice(0, i).map((across) => cell(pairs[down][across])));
    return columns.map((_, i) => columns.map((_, j) => (i === j ? own : i > j ? lower[i][j] : lower[j][i])));
  }
  const isWritten = columns.length <= MOST_WRITTEN;
  const name = method === 'pearson' ? 'Pearson’s r' : 'Spearman’s r';
  const heatmap = figure(
    `${name} for every pair`,
    {
      x: { title: '', scale: 'category' },
      y: { title: '', scale: 'category' },
      marks: [
        {
          type: 'heatmap',
          scale: 'diverging',
          name,
          x: columns,
          y: columns,
          cells: eachCell<number | null>(null, ({ r }) => r),
          text: isWritten
            ? eachCell('', ({ r, pValue }) => (r === null ? '' : `${rText(r)}${(pValue ?? 1) < LEVEL ? '*' : ''}`))
            : undefined,
          details: eachCell('The same column', ({ r, pValue, rows }) =>
            r === null
              ? 'Undefined: the shared rows are too few, constant or too large to square'
              : `r = ${rText(r)}, ${pValue === null ? 'no p-value' : pText(pValue)}, ${whole(rows)} rows`,
          ),
        },
      ],
    },
    {
      key: ['Correlations'],
      caption: `${isWritten ? 'Where the numbers fit, a star marks p < 0.05. ' : ''}Point at a cell or tap it for its r, p-value and rows.${columns.length > MOST_NAMED ? ' Zoom in to see every name.' : ''}`,
      height: Math.min(760, 220 + 32 * columns.length),
    },
  );
  return { summary: strongestSentences(result), blocks: [heatmap, ...strongestTables(result)] };
};
