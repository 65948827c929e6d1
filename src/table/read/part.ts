import { GAP } from '../column';
import { cellsOf, DATE, NUMBER, textAt, type Cells } from './cells';
import type { TextList } from './csv/text-list';
import { marksValueGap } from './markers';
import { survey, type Tally } from './survey';
import { valueOf, type ColumnPlan } from './value';

/** One block of a column, read by a plan. The tally does not depend on the plan, so it can overturn it. */
export interface ColumnPart {
  tally: Tally;
  /** Values, or for a category indices into `texts`. */
  data: Float64Array | Int32Array;
  texts: string[];
  /** In place of `texts`, where a CSV file's category has many. */
  list?: TextList;
  infiniteAt: number[];
  /** How many cells did not fit the plan and became gaps. The first few are in `texts`. */
  strays: number;
}

const STRAYS_SHOWN = 3;

/** Writes over `cells.values`. */
export function readPart(cells: Cells, plan: ColumnPlan, tally = survey(cells, plan.marks)): ColumnPart {
  const { codes, values, texts } = cells;
  if (plan.type === 'category') {
    const spelled = values.length && hasValues(codes) ? cellsOf(codes.length, (row) => textAt(cells, row)) : cells;
    return { tally, data: spelled.codes, texts: spelled.texts, infiniteAt: [], strays: 0 };
  }
  const part: ColumnPart = { tally, data: values, texts: [], infiniteAt: [], strays: 0 };
  // Among times, a bare number could be hours or minutes, so it is a stray.
  const kind = plan.isDuration ? undefined : plan.type === 'number' ? NUMBER : DATE;
  const parsed = texts.map((text) => valueOf(text, plan));
  for (let row = 0; row < codes.length; row++) {
    const code = codes[row];
    if (code === kind && Number.isFinite(values[row])) continue;
    let value = code >= 0 ? parsed[code] : code === kind ? values[row] : NaN;
    if (code < GAP && code !== kind) value = valueOf(textAt(cells, row), plan);
    if (Math.abs(value) === Infinity) {
      part.infiniteAt.push(row);
      value = NaN;
    } else if (code !== GAP && Number.isNaN(value)) countStray(part, textAt(cells, row), plan);
    values[row] = value;
  }
  return part;
}

const hasValues = (codes: Int32Array) => codes.includes(NUMBER) || codes.includes(DATE);

function countStray(part: ColumnPart, text: string, { marks }: ColumnPlan): void {
  if (marksValueGap(text, marks)) return;
  part.strays++;
  if (part.texts.length < STRAYS_SHOWN && !part.texts.includes(text)) part.texts.push(text);
}
