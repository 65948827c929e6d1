import { sum } from 'd3-array';
import { LIGHT } from '../../../present/palette';
import { markup, type Markup } from '../markup';
import { hexOf, TEXT_WIDTH } from './styles';
import { KEEP_WITH_NEXT, paragraph, run, type Run } from './text';

/** In twips: a digit of a table's text, and the margin on each side of a cell. */
const [DIGIT, MARGIN] = [95, 60];
/** A table of more rows may break between pages. */
const MOST_KEPT_TOGETHER = 16;

export interface WordCell {
  runs: Run[];
  align: 'left' | 'right' | 'center';
  /** The room on the side that it is aligned to, in digits. */
  inset?: number;
  columnSpan?: number;
  rowSpan?: number;
  fill?: string;
}

/** As in HTML, a cell that another spans is left out of its row. */
export interface WordGrid {
  head: WordCell[][];
  body: WordCell[][];
  /** In digits: what each column needs, and what it would take to wrap nothing. */
  widths: { least: number; wanted: number }[];
  isApa?: boolean;
}

/** In twips. What room is left goes to the columns that would wrap. */
function fitted(widths: WordGrid['widths']): number[] {
  const least = widths.map((width) => DIGIT * width.least + 2 * MARGIN);
  const extra = widths.map((width) => DIGIT * (Math.max(0, width.wanted - width.least) + 4));
  const share = Math.min(1, (TEXT_WIDTH - sum(least)) / sum(extra));
  return least.map((width, at) =>
    Math.floor(share < 0 ? (width * TEXT_WIDTH) / sum(least) : width + share * extra[at]),
  );
}

interface Placed {
  cell: WordCell;
  column: number;
  /** How many rows of its span lie above. */
  depth: number;
}

/** Word wants a cell in every row that it spans. */
function placed(rows: readonly WordCell[][]): Placed[][] {
  let above: Placed[] = [];
  return rows.map((cells) => {
    const continued = above
      .map((each) => ({ ...each, depth: each.depth + 1 }))
      .filter(({ cell, depth }) => depth < (cell.rowSpan ?? 1));
    const [own, row] = [[...cells], new Array<Placed>()];
    for (let column = 0; own.length + continued.length > 0; column += row.at(-1)!.cell.columnSpan ?? 1)
      row.push(
        own.length === 0 || continued[0]?.column === column
          ? continued.shift()!
          : { cell: own.shift()!, column, depth: 0 },
      );
    above = row;
    return row;
  });
}

const rule = (side: string, colour: string) =>
  markup`<w:${side} w:val="single" w:sz="4" w:space="0" w:color="${hexOf(colour)}"/>`;

export function gridXml({ head, body, widths: given, isApa }: WordGrid): Markup {
  const widths = fitted(given);
  const rows = placed([...head, ...body]);
  const ink = isApa ? '#000000' : LIGHT.muted;

  function cellXml({ cell, column, depth }: Placed, row: number) {
    const { runs, align, inset, columnSpan = 1, rowSpan = 1, fill } = cell;
    const isHead = row < head.length;
    const properties = [
      markup`<w:tcW w:w="${sum(widths.slice(column, column + columnSpan))}" w:type="dxa"/>`,
      columnSpan > 1 && markup`<w:gridSpan w:val="${columnSpan}"/>`,
      rowSpan > 1 && markup`<w:vMerge w:val="${depth ? 'continue' : 'restart'}"/>`,
      isHead && markup`<w:tcBorders>${rule('bottom', ink)}</w:tcBorders>`,
      fill && markup`<w:shd w:val="clear" w:color="auto" w:fill="${fill}"/>`,
      isHead && markup`<w:vAlign w:val="bottom"/>`,
    ];
    const layout = [
      row < rows.length - 1 && (row <= head.length || rows.length <= MOST_KEPT_TOGETHER) && KEEP_WITH_NEXT,
      !!inset && markup`<w:ind w:${align === 'left' ? 'left' : 'right'}="${Math.round(DIGIT * inset)}"/>`,
      markup`<w:jc w:val="${align}"/>`,
    ];
    return markup`<w:tc><w:tcPr>${properties}</w:tcPr>${paragraph('TableText', depth ? [] : runs.map(run), layout)}</w:tc>`;
  }
  const lines = rows.map(
    (cells, row) => markup`<w:tr><w:trPr><w:cantSplit/>${row < head.length && markup`<w:tblHeader/>`}</w:trPr>
      ${cells.map((cell) => cellXml(cell, row))}</w:tr>`,
  );
  return markup`<w:tbl><w:tblPr><w:tblW w:w="${sum(widths)}" w:type="dxa"/>
    <w:tblBorders>${isApa && rule('top', ink)}${rule('bottom', ink)}${!isApa && rule('insideH', LIGHT.grid)}</w:tblBorders>
    <w:tblLayout w:type="fixed"/>
    <w:tblCellMar><w:left w:w="${MARGIN}" w:type="dxa"/><w:right w:w="${MARGIN}" w:type="dxa"/></w:tblCellMar></w:tblPr>
    <w:tblGrid>${widths.map((width) => markup`<w:gridCol w:w="${width}"/>`)}</w:tblGrid>${lines}</w:tbl>`;
}
