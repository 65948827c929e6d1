import { checkLimit, LIMITS } from '../core/limits';
import { Problem, tooLargeToSquare } from '../core/problem';
import { counted, quoted, quotedList, whole } from '../core/words';
import type { Work } from '../core/work';
import { withPositiveClass } from '../learners/combined/members';
import { learnerFor, type LearnerOptions } from '../learners/registry';
import { placesIn } from '../numeric/indices';
import { extent } from '../numeric/summary';
import { giveaways, isMadeFromTarget, originsOf } from '../steps/lineage';
import { renumbersRows, stepFor, type StepOptions } from '../steps/registry';
import { countGaps, takeColumn } from '../table/column';
import { inText } from '../table/expression/evaluate';
import { namesIn, PlacedProblem } from '../table/expression/syntax';
import { parseFormula, type Formula } from '../table/formula/formula';
import { frameOf, partsIn, termsIn } from '../table/formula/variables';
import type { Frame, Variable } from '../table/frame';
import { asCategory, dropUnusedLevels } from '../table/levels';
import { columnNamed, findColumn, noSuchColumn, rowCountOf, type Table } from '../table/table';
import { leftOutOfDot } from './dot';
import { encodingNotes, encodingSteps } from './encoding';
import { fillNotes, type Applied } from './fills';
import { splitColumns, type ValidationOptions } from './options';
import { stepsForTarget, runSteps, type ModelStep } from './pipeline';
import { strayClasses, strayNotes } from './stray-classes';
import { positiveIn, twoClassesIn, type ClassCues } from './two-classes';
import type { Undo } from './undo';

const LARGEST_TARGET = 1e150;

/** What is to be predicted, from what, on which rows. It is the same in every fold and for every learner. */
export interface Question {
  formula: Formula;
  /** The table after the steps that no split can change. */
  start: { table: Table; target: string };
  /** The steps that follow it, learned again in every fold. */
  steps: ModelStep[];
  /** What they learned from all rows. Folds take it only for the steps that define the target. */
  learned: unknown[];
  /** The prepared table, for its rows and its columns' kinds. Nothing is fitted on it. */
  table: Table;
  frame: Frame;
  /** Both as they were before any input was encoded by the target. */
  unencoded: { table: Table; frame: Frame };
  /** What takes the target in `table` back to its own scale. */
  undo: Undo;
  /** Any row may be a test row, so `table` still has those that a learned step would remove. */
  isValidated: boolean;
  /** The target on its own scale, for each row of `table`. */
  actual: Variable;
  /** The positive class's place among the classes. */
  positive: number;
  /** The places of the classes that means over classes skip. */
  strays: number[];
  /** The target and the inputs' columns, and the file's columns that they are made from. */
  used: string[];
  /** The columns that `.` skips. */
  leftOut: string[];
  /** Those of them that could leak the target. */
  leaking: string[];
  notes: string[];
}

/** None where the target is a number. */
export const classesOf = ({ actual }: Question) => (actual.type === 'category' ? actual.levels : []);

/** All the steps that lead to a question, as they run for it. */
export const stepsForQuestion = (steps: readonly StepOptions[], question: Question) => [
  ...stepsForTarget(steps, question.formula.target),
  ...question.steps.filter(({ options }) => options.encodes),
];

/** The learner, told the positive class if its fit speaks of one. */
export const withPositive = <Options extends { kind: string }>(learner: Options, question: Question): Options =>
  withPositiveClass(learnerFor(learner), learner, classesOf(question)[question.positive]);

export interface QuestionSource {
  prepared(steps: readonly StepOptions[]): Promise<Table>;
  work: Work;
}

/** How many leading steps can run once for all folds. */
function countSettled(planned: readonly ModelStep[], isValidated: boolean): number {
  const regrouped = planned.findLastIndex(({ options }) => renumbersRows(options));
  const early = planned.find(({ options }, index) => index < regrouped && stepFor(options).learn);
  if (early && isValidated) {
    const [learning, grouping] = [early, planned[regrouped]].map(({ options }) =>
      quoted(stepFor(options).describe(options)),
    );
    throw new Problem(
      `The step ${learning} would learn from test rows, because it comes before ${grouping}. Move it below that step.`,
    );
  }
  const unsettled = planned.findIndex(({ options, targetAfter }, index) => {
    const step = stepFor(options);
    return index > regrouped && (step.learn || step.target?.undo?.(options, targetAfter, undefined));
  });
  return unsettled < 0 ? planned.length : unsettled;
}

/** The formula's target in a table, as numbers or as classes. */
export function targetIn(table: Table, name: string, { asClasses, scale }: Formula): Variable {
  if (asClasses) return asCategory(columnNamed(table, name));
  return scale ? columnNamed(table, name, 'number') : columnNamed(table, name, 'number', 'category');
}

function checked(actual: Variable): Variable {
  const name = quoted(actual.name);
  if (actual.type === 'number') {
    // Errors are squared to fit and to score.
    if (extent(actual.values).some((end) => Math.abs(end) > LARGEST_TARGET)) throw tooLargeToSquare(actual.name);
    return actual;
  }
  const classes = dropUnusedLevels(actual);
  const { levels } = classes;
  if (levels.length === 1) {
    throw new Problem(
      `${name} has only one class, ${quoted(levels[0])}, so there is nothing to tell apart. Choose another target, or keep more rows.`,
    );
  }
  if (levels.length > LIMITS.classes) {
    throw new Problem(
      `${name} has ${whole(levels.length)} classes, and the limit is ${LIMITS.classes}. Merge its rare levels, or choose another target.`,
    );
  }
  const say = (count: string) => `The ${levels.length} classes of ${name} need ${count} probabilities`;
  checkLimit(
    classes.codes.length * levels.length,
    LIMITS.probabilities,
    say,
    'Merge its rare levels, or use fewer rows',
  );
  return classes;
}

function leakage(inputs: string[], target: string): Problem {
  const [are, them] = inputs.length > 1 ? ['are', 'them'] : ['is', 'it'];
  return new Problem(
    `${quotedList(inputs)} ${are} made from ${quoted(target)}, so the test rows would carry their own answers. ` +
      `Make ${them} without ${quoted(target)}, or take ${them} out of the inputs.`,
  );
}

/** The question for a learner that may read columns beside the formula's. */
export function withExtraColumns(question: Question, learner: LearnerOptions): Question {
  const beside = learnerFor(learner).reads?.(learner) ?? [];
  if (beside.length === 0) return question;
  const { target } = question.formula;
  const leaking = beside.find((name) => name === target || question.leaking.includes(name));
  if (leaking !== undefined) {
    throw new Problem(
      `${quoted(leaking)} gives ${quoted(target)} away, and new rows will not have it. Choose other columns.`,
    );
  }
  return { ...question, formula: { ...question.formula, beside } };
}

export async function poseQuestion(
  text: string,
  steps: readonly StepOptions[],
  validation: ValidationOptions,
  source: QuestionSource,
  cues: ClassCues,
): Promise<Question> {
  const formula = parseFormula(text);
  const isValidated = validation.kind !== 'none';
  const planned = stepsForTarget(steps, formula.target);
  const settled = countSettled(planned, isValidated);
  const later = planned.slice(settled);
  const start = {
    table: await source.prepared(planned.slice(0, settled).map(({ options }) => options)),
    target: later[0]?.targetBefore ?? formula.target,
  };
  const applied: Applied[] = [];
  // Under validation any row may be a test row, so no learned step removes one yet.
  const everyRow = { isTraining: () => true, isHeldOut: () => isValidated };
  const { table, learned, own, undo } = await runSteps(start, later, everyRow, source.work, undefined, (step) =>
    applied.push(step),
  );

  const names = table.columns.map(({ name }) => name);
  inText('formula', text, () => {
    if (findColumn(table, formula.target)) return;
    throw new PlacedProblem(noSuchColumn(formula.target, names).message, { start: 0, end: text.indexOf('~') });
  });
  const related = giveaways(steps, formula.target, names);
  const dot = leftOutOfDot(formula, table, splitColumns(validation), related);
  const parts = [...partsIn(table)];
  const isPart = new Set(parts.flat(2));
  if (parts.length) formula.mayLack = namesIn(formula.inputs).filter((name) => isPart.has(name));
  // A fold may find other words in a text that gives the target away.
  const leftOut = [...dot.leftOut, ...parts.flatMap(([name, [first]]) => (related.includes(first) ? [name] : []))];
  const frame = frameOf(formula, table, leftOut);
  const { variables } = termsIn(formula, table, leftOut);
  const inputs = [...new Set(variables.flatMap(namesIn))];
  const leaks = inputs.filter((name) => related.includes(name) && isMadeFromTarget(steps, name, formula.target));
  if (leaks.length && isValidated) throw leakage(leaks, formula.target);

  await source.work.pause();
  const isPlain = !formula.asClasses && !formula.asNumber && !formula.scale && undo.length === 0;
  const twoClasses = isPlain && twoClassesIn(columnNamed(table, formula.target), cues);
  if (twoClasses) formula.asClasses = true;
  if (formula.asClasses && undo.length) {
    throw new Problem(
      `${quoted(formula.target)} is read as classes, which cannot be scaled or transformed. Take it out of those steps.`,
    );
  }
  const target = targetIn(own.table, own.name, formula);
  const sameRows = rowCountOf(own.table) === rowCountOf(table);
  const aligned = sameRows ? target : takeColumn(target, placesIn(own.table.rowNumbers, table.rowNumbers));
  const gaps = countGaps(aligned);
  if (gaps === rowCountOf(table)) {
    throw new Problem(
      gaps
        ? `${quoted(formula.target)} is missing in every row. Choose another target.`
        : 'No rows are left after the steps. Loosen a filter.',
    );
  }

  const notes: string[] = [];
  if (gaps)
    notes.push(`${counted(gaps, 'row')} without ${quoted(formula.target)} ${gaps > 1 ? 'were' : 'was'} left out.`);
  if (twoClasses)
    notes.push(`${quoted(formula.target)} holds only ${twoClasses.join(' and ')}, which are read as classes.`);
  if (leaks.length)
    notes.push(`The fit is flattered by inputs made from ${quoted(formula.target)}: ${quotedList(leaks)}.`);
  notes.push(...dot.notes, ...fillNotes(applied, inputs));

  const actual = checked({ ...aligned, name: formula.target });
  const strays = strayClasses(actual);
  if (actual.type === 'category') notes.push(...strayNotes(actual.levels, strays));
  const encodings = encodingSteps(table, variables, formula, actual);
  const encoded = await runSteps({ table, target: formula.target }, encodings, everyRow, source.work);
  notes.push(...encodingNotes(encodings, actual));
  return {
    formula,
    start,
    steps: [...later, ...encodings],
    learned: [...learned, ...encoded.learned],
    table: encoded.table,
    frame: encodings.length ? frameOf(formula, encoded.table, leftOut) : frame,
    unencoded: { table, frame },
    undo,
    isValidated,
    actual,
    positive: actual.type === 'category' ? positiveIn(actual, cues) : -1,
    strays,
    used: [...new Set([...inputs, formula.target].flatMap((name) => [name, ...originsOf(steps, name)]))],
    leftOut,
    leaking: related,
    notes,
  };
}
