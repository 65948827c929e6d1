import { LIMITS } from '../core/limits';
import { Problem } from '../core/problem';
import { freeName, quoted, whole } from '../core/words';
import type { CategoryColumn, NumberColumn } from './column';
import type { Frame } from './frame';

// A design matrix is only ever described. Whoever needs its numbers fills in a few rows at a time.

/** One factor of a design column: an input's value, or with `level` whether the input has that level. */
interface Part {
  input: number;
  level?: number;
}

export interface DesignColumn {
  /** As coefficients are named: `(Intercept)`, `wt`, `wt:color[white]`. */
  name: string;
  /** Its place in the frame's terms; -1 for the intercept. */
  term: number;
  parts: Part[];
}

export const INTERCEPT = '(Intercept)';

/**
 * For each term, the parts that each of its inputs offers. As in R, a category drops its reference level wherever
 * an earlier term already holds the rest of this one.
 */
function choicesOf({ inputs, terms, intercept }: Frame, references: readonly number[] = []): Part[][][] {
  let hasConstant = intercept;
  return terms.map((term, place) =>
    term.map((input) => {
      const variable = inputs[input];
      if (variable.type === 'number') return [{ input }];
      const rest = term.filter((other) => other !== input);
      const isCovered = rest.length
        ? terms.some((earlier, at) => at < place && rest.every((other) => earlier.includes(other)))
        : true;
      const dropsReference = isCovered && hasConstant;
      hasConstant = true;
      const parts = variable.levels.map((_, level) => ({ input, level }));
      return dropsReference ? parts.toSpliced(references[input] ?? 0, 1) : parts;
    }),
  );
}

const widthsOf = (choices: Part[][][]) => choices.map((term) => term.reduce((width, parts) => width * parts.length, 1));

/** The number of design columns besides the intercept. */
export const designWidth = (frame: Frame) => widthsOf(choicesOf(frame)).reduce((sum, width) => sum + width, 0);

/** `references` holds each input's reference level, by default its first. */
export function designOf(frame: Frame, references?: readonly number[]): DesignColumn[] {
  const choices = choicesOf(frame, references);
  const width = designWidth(frame);
  if (width > LIMITS.coefficients) {
    const widths = widthsOf(choices);
    const widest = widths.indexOf(Math.max(...widths));
    const name = frame.terms[widest].map((input) => frame.inputs[input].name).join(':');
    const wayOut =
      widths[widest] > 100
        ? `${quoted(name)} alone needs ${whole(widths[widest])}: leave it out, or merge its rare levels`
        : 'Use fewer inputs';
    throw new Problem(
      `This model needs ${whole(width)} coefficients, and the limit is ${whole(LIMITS.coefficients)}. ${wayOut}.`,
    );
  }
  const partName = ({ input, level }: Part) => {
    const variable = frame.inputs[input];
    return level === undefined ? variable.name : `${variable.name}[${(variable as CategoryColumn).levels[level]}]`;
  };
  // A column may itself be called (Intercept), or colour[red] beside a category, and results are keyed by name.
  const taken = new Set(frame.intercept ? [INTERCEPT] : []);
  function nameFor(parts: Part[]) {
    const name = freeName(parts.map(partName).join(':'), (wanted) => taken.has(wanted));
    taken.add(name);
    return name;
  }
  const columns = choices.flatMap((term, place) =>
    term
      .reduce<Part[][]>((made, parts) => parts.flatMap((part) => made.map((earlier) => [...earlier, part])), [[]])
      .map((parts) => ({ name: nameFor(parts), term: place, parts })),
  );
  return frame.intercept ? [{ name: INTERCEPT, term: -1, parts: [] }, ...columns] : columns;
}

/**
 * Every pass over a long table spends much of its time here, and unrolling by four rows shares the loop's own checks.
 */
function copyShifted(values: Float64Array, start: number, end: number, out: Float64Array, at: number, shift: number) {
  let row = start;
  for (; row + 4 <= end; row += 4, at += 4) {
    out[at] = values[row] - shift;
    out[at + 1] = values[row + 1] - shift;
    out[at + 2] = values[row + 2] - shift;
    out[at + 3] = values[row + 3] - shift;
  }
  for (; row < end; row++, at++) out[at] = values[row] - shift;
}

/** Writes rows [start, end) of a design column, less `shift`, into `out` from `offset` on. The rows have no gaps. */
export function fillColumn(
  frame: Frame,
  { parts }: DesignColumn,
  start: number,
  end: number,
  out: Float64Array,
  offset: number,
  shift = 0,
): void {
  const to = offset - start;
  if (parts.length === 1 && parts[0].level === undefined) {
    copyShifted((frame.inputs[parts[0].input] as NumberColumn).values, start, end, out, offset, shift);
    return;
  }
  out.fill(1, offset, to + end);
  for (const { input, level } of parts) {
    const variable = frame.inputs[input];
    if (variable.type === 'number') {
      const { values } = variable;
      for (let row = start; row < end; row++) out[to + row] *= values[row];
    } else {
      const { codes } = variable;
      for (let row = start; row < end; row++) out[to + row] *= Number(codes[row] === level);
    }
  }
  if (shift !== 0) for (let i = offset; i < to + end; i++) out[i] -= shift;
}
