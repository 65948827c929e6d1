import { max } from 'd3-array';
import { widthInDigits } from '../../../present/alignment';
import { LIGHT } from '../../../present/palette';
import type { PivotBlock } from '../../../present/pivot/block';
import { gridText, pivotGrid, type GridCell } from '../../../present/pivot/grid';
import type { StatsBlock, TableBlock } from '../../../present/presentation';
import { headingRuns, labelRuns } from '../../../present/table-style';
import { pivotOnPaper } from '../pivot';
import { reasonsOf, type Remark } from '../reading';
import { onPaper } from '../table';
import type { WordCell, WordGrid } from './grid';
import { hexOf } from './styles';

/** A table, in as many parts as the page's width takes. */
export interface WordTable {
  grids: WordGrid[];
  remarks: Remark[];
}

/** In digits. */
const [LEVEL_INDENT, WIDEST_WORD] = [3, 22];
/** The red, green and blue of the most deeply shaded cell. */
const DEEPEST_SHADE = [0x8f, 0xc8, 0xc6];

const STRESS = 0.3;

const fillOf = (shade: number) =>
  DEEPEST_SHADE.map((deepest) => Math.round(255 - shade * (255 - deepest)).toString(16)).join('');

export function tableOf(block: TableBlock): WordTable {
  const { columns, style } = block;
  const { rows, texts, padding, digits, runs, remarks } = onPaper(block);
  const alignOf = (at: number) => (columns[at].format === 'text' ? 'left' : 'right');
  function cellOf(row: number, at: number): WordCell {
    const { tone, stressed } = rows[row];
    const isBold =
      tone === 'strong' || at === stressed || (tone === 'marked' && (at === 0 || at === columns.length - 1));
    const colour = tone === 'faint' ? hexOf(LIGHT.softInk) : undefined;
    const own = labelRuns(texts[row][at] ?? '', columns[at], style).map((run) => ({ ...run, isBold, colour }));
    return {
      runs: own,
      align: alignOf(at),
      inset: padding.cells[row][at],
      fill: at === stressed ? fillOf(STRESS) : undefined,
    };
  }
  const grids = runs.map((run): WordGrid => ({
    head: [run.map((at) => ({ runs: headingRuns(columns[at], style), align: alignOf(at), inset: padding.head[at] }))],
    body: rows.map((_, row) => run.map((at) => cellOf(row, at))),
    widths: run.map((at) => ({
      least: digits[at],
      wanted: Math.max(columns[at].title.length + padding.head[at], ...texts.map((row) => row[at]?.length ?? 0)),
    })),
    isApa: style?.apa,
  }));
  return { grids, remarks: [block.caption, ...remarks] };
}

/** Headline numbers become a table of one row. */
export function statsOf(block: StatsBlock): WordTable {
  const { stats, style } = block;
  const rows = [{ cells: stats.map(({ value }) => value) }];
  return { ...tableOf({ type: 'table', title: '', columns: stats, rows, style }), remarks: reasonsOf(block) };
}

function pivotCell(cell: GridCell, align: WordCell['align']): WordCell {
  const { columnSpan = 1, rowSpan, indent = 0, isTotal, shade } = cell;
  return {
    runs: [{ text: gridText(cell), isBold: isTotal }],
    align: columnSpan > 1 ? 'center' : align,
    inset: LEVEL_INDENT * indent,
    columnSpan,
    rowSpan,
    fill: shade === undefined ? undefined : fillOf(shade),
  };
}

const longestWord = (text: string) => Math.min(WIDEST_WORD, max(text.split(' '), ({ length }) => length) ?? 0);

export function pivotOf(block: PivotBlock): WordTable {
  const { runs, remarks } = pivotOnPaper(block);
  const grids = runs.map((run): WordGrid => {
    const { head, body, foot } = pivotGrid(run);
    const rows = [...body, ...foot];
    const titles = run.columns.map(({ path, measure }) => `${path.at(-1) ?? 'Total'} ${run.measures[measure].title}`);
    const widths = [head[0][0].text, ...titles].map((title, at) => {
      const widest = (widthOf: (text: string) => number) =>
        max(rows, (row) => widthOf(gridText(row[at])) + LEVEL_INDENT * (row[at].indent ?? 0)) ?? 0;
      const least = Math.max(longestWord(title), widest(at === 0 ? longestWord : widthInDigits)) + 1;
      return { least, wanted: Math.max(at === 0 ? title.length : 0, widest(widthInDigits)) };
    });
    return {
      head: head.map((cells, row) => cells.map((cell, at) => pivotCell(cell, row + at === 0 ? 'left' : 'right'))),
      body: rows.map((cells) => cells.map((cell, at) => pivotCell(cell, at === 0 ? 'left' : 'right'))),
      widths,
      isApa: block.style?.apa,
    };
  });
  return { grids, remarks: [block.caption, ...remarks] };
}
