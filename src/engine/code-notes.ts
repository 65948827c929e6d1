import type { AnalysisContext } from '../analyses/context';
import { analysisFor, analysisOptions, type AnalysisOptions } from '../analyses/registry';
import { defaultColumns } from '../clusters/space';
import { counted, quotedList } from '../core/words';
import { mapMentions, type Visitor } from '../recipe/mentions';
import { traceBack } from '../steps/lineage';
import { stepFor, type StepOptions } from '../steps/registry';
import { namesIn } from '../table/expression/syntax';
import { parseFormula } from '../table/formula/formula';
import { termsIn } from '../table/formula/variables';
import { codeList, missingCodesIn, type MissingCodes } from '../table/missing-codes';
import { findColumn, type Table } from '../table/table';
import { leftOutOfDot } from '../validation/dot';

// The note on every result that takes a code for no answer, such as -99, as a number.

type Prepared = AnalysisContext['prepared'];
type Found = Map<string, MissingCodes>;

/** After these, a code is no longer to be seen in the values that it went into. */
const COMPUTING = new Set<StepOptions['kind']>([
  'derive',
  'transform',
  'scale',
  'bin',
  'window',
  'aggregate',
  'pivot',
  'attach',
]);

/** The columns that the options name, or take by default. */
function columnsUsed(options: AnalysisOptions, table: Table): string[] {
  const names: string[] = [];
  const visitor: Visitor = {
    column(name, { meta }) {
      // A formula also mentions the columns that it takes out.
      if (meta.widget !== 'formula') names.push(name);
      return name;
    },
    steps: (steps) => ({ steps, after: visitor }),
  };
  mapMentions(analysisOptions, options, visitor);
  if ('formula' in options && options.formula) {
    const formula = parseFormula(options.formula);
    const { leftOut } = leftOutOfDot(formula, table, [], []);
    return [formula.target, ...termsIn(formula, table, leftOut).variables.flatMap(namesIn), ...names];
  }
  const takesAll = 'columns' in analysisFor(options).options.shape && !('columns' in options && options.columns);
  return takesAll ? [...defaultColumns(table).map(({ name }) => name), ...names] : names;
}

function codesAmong(table: Table, names: Iterable<string>): Found {
  const found: Found = new Map();
  for (const name of names) {
    const column = findColumn(table, name);
    const codes = column && missingCodesIn(column);
    if (codes) found.set(name, codes);
  }
  return found;
}

/** An expression that names a code, as in `if(age == 999, missing(), age)`, has dealt with it. */
const handles = (step: StepOptions, { codes }: MissingCodes) =>
  step.kind === 'derive' && step.expression.match(/[\d.]+/g)?.some((text) => Number(text) === Math.abs(codes[0]));

/** The codes in the columns that the analysis uses after `steps`, and in those that they were computed from. */
async function codesUsed(options: AnalysisOptions, steps: readonly StepOptions[], prepared: Prepared): Promise<Found> {
  const table = await prepared(steps);
  let names = new Set(columnsUsed(options, table));
  const found = codesAmong(table, names);
  for (const [at, step] of [...steps.entries()].toReversed()) {
    const sourcesOf = (name: string) => [...traceBack([step], name, true)];
    if (COMPUTING.has(step.kind)) {
      const [before, after] = [await prepared(steps.slice(0, at)), await prepared(steps.slice(0, at + 1))];
      const made = [...names].filter((name) => findColumn(before, name) !== findColumn(after, name));
      for (const [name, codes] of codesAmong(before, made.flatMap(sourcesOf)))
        if (!found.has(name) && !handles(step, codes)) found.set(name, codes);
    }
    names = new Set([...names].flatMap(sourcesOf));
  }
  return found;
}

/** A model learns its steps fold by fold. They are run on all rows only where there may be a code to follow. */
async function mayHaveCodes(steps: readonly StepOptions[], prepared: Prepared): Promise<boolean> {
  const learned = steps.findIndex((step) => stepFor(step).learn);
  if (learned < 0 || steps.slice(learned).some((step) => step.kind === 'convert' && step.to === 'number')) return true;
  const tables = [await prepared([]), await prepared(steps.slice(0, learned))];
  return tables.some(({ columns }) => columns.some(missingCodesIn));
}

function noteOn(found: Found): string {
  const all = [...found.values()];
  const codes = [...new Set(all.flatMap((each) => each.codes))].sort((a, b) => a - b);
  const cells = all.reduce((sum, { rows }) => sum + rows, 0);
  const [looks, it] = codes.length > 1 ? ['look like codes', 'them'] : ['looks like a code', 'it'];
  return (
    `${codeList(codes)} in ${quotedList([...found.keys()])} ${looks} for no answer (${counted(cells, 'cell')}), ` +
    `but this result takes ${it} at face value. The step “Declare missing codes” makes gaps of ${it}.`
  );
}

/** The further steps of each learner. Any other analysis has none. */
function learnerSteps(options: AnalysisOptions): StepOptions[][] {
  if (options.kind === 'compare') return Object.values(options.learners).map(({ steps = [] }) => steps);
  return [options.kind === 'model' ? (options.learner.steps ?? []) : []];
}

export async function missingCodeNotes(options: AnalysisOptions, { steps, prepared }: AnalysisContext) {
  // The one has a finding for them, and the other only lists cells.
  if (options.kind === 'profile' || options.kind === 'rows') return [];
  const found: Found = new Map();
  for (const own of learnerSteps(options)) {
    const all = [...steps, ...own];
    if (await mayHaveCodes(all, prepared))
      for (const [name, codes] of await codesUsed(options, all, prepared)) found.set(name, codes);
  }
  return found.size ? [noteOn(found)] : [];
}
