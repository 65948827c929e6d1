import type { TableStyle } from '../recipe/table-style';
import type { PivotBlock } from './pivot/block';
import type { Block, TableColumn } from './presentation';

/** A value that is whole in every cell, or too small or large to write out, stays as it is. */
function withDecimals(block: PivotBlock, decimals?: number): PivotBlock {
  if (decimals === undefined) return block;
  const hasFractions = (measure: number) =>
    block.rows.some(({ cells }) =>
      cells.some((cell, at) => block.columns[at].measure === measure && !Number.isInteger(cell?.value ?? 0)),
    );
  const measures = block.measures.map((measure, at) =>
    measure.unit === 'number' && measure.decimals !== undefined && !measure.hasOwnDecimals && hasFractions(at)
      ? { ...measure, decimals }
      : measure,
  );
  return { ...block, measures };
}

/** The block as the project's style writes it. */
export function styled(block: Block, style?: TableStyle): Block {
  if (!style) return block;
  if (block.type === 'pivot') return { ...withDecimals(block, style.decimals), style };
  return block.type === 'table' || block.type === 'stats' ? { ...block, style } : block;
}

/** A stretch of text in one type. */
export interface TextRun {
  text: string;
  isItalic?: boolean;
}

/** Latin symbols of statistics, as words of their own. APA style leaves Greek ones upright. */
const SYMBOL = /(?<=^| )(SD|SE|df|[dprtzFHRVW])(?=²?(?:$|[ ,])|-value)/;

function withItalicSymbols(text: string): TextRun[] {
  const runs = text.split(SYMBOL).map((part, at) => ({ text: part, isItalic: at % 2 === 1 }));
  return runs.filter((run) => run.text);
}

/** A column's title. One that is the user's own name for a column or a level has no symbols, whatever it spells. */
export const headingRuns = ({ title, hasSymbol }: TableColumn, style?: TableStyle): TextRun[] =>
  style?.apa && hasSymbol ? withItalicSymbols(title) : [{ text: title }];

/** A cell of text in `column`. */
export const labelRuns = (text: string, { namesStatistics }: TableColumn, style?: TableStyle): TextRun[] =>
  style?.apa && namesStatistics ? withItalicSymbols(text) : [{ text }];
