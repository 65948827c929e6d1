import { own } from '../../core/records';
import { counted, quoted, quotedList } from '../../core/words';
import type { CategoryColumn } from '../../table/column';
import { designOf, type DesignColumn } from '../../table/design';
import { termNames } from '../../table/formula/variables';
import type { Frame } from '../../table/frame';

/** The design of a frame with the chosen reference levels, and what a reader must know of it. */
export function designLayoutOf(frame: Frame, reference?: Record<string, string>) {
  const notes: string[] = [];
  const used = new Set(frame.terms.flat());
  const references: [string, string][] = [];
  const codes = frame.inputs.map((input, at) => {
    if (input.type === 'number' || !used.has(at)) return 0;
    const { name, levels } = input;
    const wanted = own(reference, name) ?? own(reference, name.replace(/^factor\((.*)\)$/s, '$1')) ?? levels[0];
    const code = Math.max(0, levels.indexOf(wanted));
    references.push([name, levels[code]]);
    if (levels.length === 1) {
      notes.push(`${quoted(name)} is ${quoted(levels[0])} in every row that was used, so it can explain nothing.`);
    } else if (levels[code] !== wanted) {
      notes.push(
        `${quoted(name)} is never ${quoted(wanted)} in the rows used, so its reference is ${quoted(levels[0])}.`,
      );
    }
    return code;
  });
  const design = designOf(frame, codes);
  const summary = {
    rows: frame.rowCount,
    terms: termNames(frame),
    references: Object.fromEntries(references),
    coefficientNames: design.map(({ name }) => name),
    /** The inputs that each coefficient multiplies. */
    coefficientParts: design.map(({ parts }) =>
      parts.map(({ input, level }) => ({
        input: frame.inputs[input].name,
        level: level === undefined ? undefined : (frame.inputs[input] as CategoryColumn).levels[level],
      })),
    ),
  };
  return { design, summary, notes };
}

export type LayoutSummary = ReturnType<typeof designLayoutOf>['summary'];

/** Names the columns that a fit had to leave out. */
export function aliasNotes(design: readonly DesignColumn[], kept: readonly number[], rows: number): string[] {
  const isKept = new Set(kept);
  const aliased = design.filter((_, j) => !isKept.has(j)).map(({ name }) => name);
  const notes: string[] = [];
  if (kept.length >= rows) {
    notes.push(
      `With ${counted(rows, 'row')} for ${counted(design.length, 'coefficient')}, ` +
        'the model passes through every row and nothing can be tested. Use fewer inputs, or ridge or lasso.',
    );
  }
  if (aliased.length) {
    notes.push(
      `${quotedList(aliased)} ${aliased.length > 1 ? 'have no estimates: each' : 'has no estimate: it'} is constant, or follows exactly from the inputs before it.`,
    );
  }
  return notes;
}
