import { lastingBuffer } from '../../../../core/memory';
import { freeName } from '../../../../core/words';
import { startOfDay } from '../../../calendar';
import { GAP, type CategoryColumn, type Column, type NumberColumn } from '../../../column';
import { PLAIN_NUMBER, sortLevels } from '../../../levels';

// A variable of SPSS or Stata, as the file stores and declares it, and the column that it becomes.

interface Declared<Code> {
  name: string;
  /** Its label, or nothing. */
  description: string;
  labels: ReadonlyMap<Code, string>;
  /** Whether the file declares that this value stands for a missing one. */
  isMissing?: (code: Code) => boolean;
}

/** How a variable's numbers count time: `toTime` gives milliseconds since 1970, `perSecond` the units in a second. */
export type Clock = { toTime: (value: number) => number } | { perSecond: number };

export interface NumberVariable extends Declared<number> {
  /** They are changed in place, and become the column's. */
  values: Float64Array;
  clock?: Clock;
}

export interface TextVariable extends Declared<string> {
  /** Indices into `texts`, or GAP. They are changed in place, and become the column's. */
  codes: Int32Array;
  texts: readonly string[];
}

export interface FinishedVariable {
  column: Column;
  /** The cells that held a code for a missing value. */
  declaredGaps: number;
  /** The dates outside the calendar, which became gaps. */
  strayDates?: number;
  /** The cells that held binary data, which became gaps. */
  binaryCells?: number;
  /** It stays as it is stored, because only some of its values have a label. */
  isPartlyLabelled?: boolean;
}

/** Numbers that have labels will most likely give way to a category, so they need not last. */
export const roomForNumbers = (rowCount: number, { size }: ReadonlyMap<number, string>) =>
  size ? new Float64Array(rowCount) : new Float64Array(lastingBuffer(8 * rowCount));

export const roomForCodes = (rowCount: number) => new Int32Array(lastingBuffer(4 * rowCount));

const headOf = ({ name, description }: NumberVariable | TextVariable) => ({
  name,
  ...(description && { description }),
});

function blankWhere(values: Float64Array, isBlanked: (value: number) => boolean): number {
  let count = 0;
  for (let row = 0; row < values.length; row++) {
    if (Number.isNaN(values[row]) || !isBlanked(values[row])) continue;
    values[row] = NaN;
    count++;
  }
  return count;
}

function blankInfinite(values: Float64Array): Pick<NumberColumn, 'infiniteRows'> {
  const rows: number[] = [];
  for (let row = 0; row < values.length; row++) if (Math.abs(values[row]) === Infinity) rows.push(row + 1);
  for (const row of rows) values[row - 1] = NaN;
  return rows.length ? { infiniteRows: Int32Array.from(rows) } : {};
}

/** The labels of the codes that are values, in the order of `codes`. Codes that share a label are told apart. */
function levelsFor<Code extends number | string>(codes: Code[], { labels, isMissing }: Declared<Code>) {
  const labelled = codes.filter((code) => labels.get(code) && !isMissing?.(code));
  const uses = new Map<string, number>();
  for (const code of labelled) uses.set(labels.get(code)!, (uses.get(labels.get(code)!) ?? 0) + 1);
  return new Map(
    labelled.map((code) => {
      const label = labels.get(code)!;
      return [code, uses.get(label) === 1 ? label : freeName(`${label} (${code})`, (name) => uses.has(name))];
    }),
  );
}

/** The values in use, unless one of them has no label. */
function labelledValues(values: Float64Array, levelOf: ReadonlyMap<number, string>): Set<number> | undefined {
  const used = new Set<number>();
  for (let row = 0; row < values.length; row++) {
    if (Number.isNaN(values[row]) || used.has(values[row])) continue;
    if (!levelOf.has(values[row])) return undefined;
    used.add(values[row]);
  }
  return used;
}

function labelledCategory(variable: NumberVariable, levelOf: ReadonlyMap<number, string>): CategoryColumn | undefined {
  const { values } = variable;
  const used = levelOf.size ? labelledValues(values, levelOf) : undefined;
  if (!used?.size) return undefined;
  const ordered = [...used].sort((a, b) => a - b);
  const placeOf = new Map(ordered.map((value, place) => [value, place]));
  const codes = roomForCodes(values.length);
  for (let row = 0; row < values.length; row++) codes[row] = placeOf.get(values[row]) ?? GAP;
  const codeOf = new Map(Array.from(levelOf, ([code, level]) => [level, code]));
  return {
    type: 'category',
    ...headOf(variable),
    codes,
    levels: ordered.map((value) => levelOf.get(value)!),
    codeOf,
    hasOwnOrder: true,
  };
}

const [EARLIEST, LATEST] = [startOfDay(1, 1, 1), startOfDay(10_000, 1, 1) - 1];

function finishDates(variable: NumberVariable, toTime: (value: number) => number) {
  const { values } = variable;
  let strayDates = 0;
  for (let row = 0; row < values.length; row++) {
    if (Number.isNaN(values[row])) continue;
    const time = Math.round(toTime(values[row]));
    values[row] = time >= EARLIEST && time <= LATEST ? time : NaN;
    if (Number.isNaN(values[row])) strayDates++;
  }
  return { column: { type: 'date', ...headOf(variable), values } satisfies Column, strayDates };
}

export function finishNumbers(variable: NumberVariable): FinishedVariable {
  const { values, labels, isMissing, clock } = variable;
  const declaredGaps = isMissing ? blankWhere(values, isMissing) : 0;
  if (clock && 'toTime' in clock) return { ...finishDates(variable, clock.toTime), declaredGaps };
  const column: NumberColumn = { type: 'number', ...headOf(variable), values, ...blankInfinite(values) };
  if (clock) {
    for (let row = 0; row < values.length; row++) values[row] /= clock.perSecond;
    return { column: { ...column, isDuration: true }, declaredGaps };
  }
  const codes = [...labels.keys()].filter(Number.isFinite);
  const levelOf = levelsFor(codes, variable);
  const category = labelledCategory(variable, levelOf);
  const isPartlyLabelled = !category && levelOf.size > 0 && values.some((value) => levelOf.has(value));
  return { column: category ?? column, declaredGaps, isPartlyLabelled };
}

export function finishTexts(variable: TextVariable): FinishedVariable {
  const { codes, texts, labels, isMissing } = variable;
  const isDeclaredGap = texts.map((text) => Boolean(text && isMissing?.(text)));
  const kept = sortLevels([...new Set(texts.filter((text, code) => text && !isDeclaredGap[code]))]);
  const placeOf = new Map(kept.map((text, place) => [text, place]));
  const places = Int32Array.from(texts, (text) => placeOf.get(text) ?? GAP);
  let declaredGaps = 0;
  for (let row = 0; row < codes.length; row++) {
    if (codes[row] === GAP) continue;
    if (isDeclaredGap[codes[row]]) declaredGaps++;
    codes[row] = places[codes[row]];
  }
  const column: CategoryColumn = { type: 'category', ...headOf(variable), codes, levels: kept };
  const levelOf = levelsFor([...labels.keys()], variable);
  const labelled = kept.filter((text) => levelOf.has(text));
  if (labelled.length < kept.length) return { column, declaredGaps, isPartlyLabelled: labelled.length > 0 };
  const areNumbers = kept.every((text) => PLAIN_NUMBER.test(text) && Number.isFinite(Number(text)));
  const codeOf = areNumbers ? new Map(kept.map((text) => [levelOf.get(text)!, Number(text)])) : undefined;
  return {
    column: { ...column, levels: kept.map((text) => levelOf.get(text)!), codeOf, hasOwnOrder: true },
    declaredGaps,
  };
}
