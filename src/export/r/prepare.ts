import type { AnalysisOptions } from '../../analyses/registry';
import { isUnsupported, titleOf, type OfKind } from '../../core/kinds';
import { quoted } from '../../core/words';
import type { Bins } from '../../steps/bin';
import type { PlannedStep } from '../../steps/plan';
import { stepFor, type StepOptions } from '../../steps/registry';
import { attachedCode } from './attach';
import { ruleTableCode } from './baskets';
import { block, column, comment, variableFor, type Code } from './code';
import { forecastTableCode } from './forecast';
import { INVERSES } from './formula';
import type { OtherTable } from './joins';
import { scaleOrderCode } from './level-order';
import type { Project, Step } from './project';
import { isSorted } from './reshape';
import { cutCode, STEP_CODE } from './steps';
import { translate } from './translate';

/** The R function that takes a model's target back to its scale before the step. */
function inverseOf({ options, targetAfter: target }: Step): string | undefined {
  if (options.kind !== 'transform' && options.kind !== 'scale') return undefined;
  if (target === undefined || !options.columns.includes(target)) return undefined;
  return options.kind === 'scale' ? `${options.with}(${column(target, 'train')})$undo` : INVERSES[options.with];
}

const rewritesTarget = ({ options, targetAfter }: Step) =>
  (options.kind === 'derive' && options.column === targetAfter) ||
  (options.kind === 'bin' && (options.into || options.column) === targetAfter);

/** The tables that a step reads. Each is prepared once, from all its rows, by the steps that this plan gives it. */
async function otherTables(project: Project, { inputs = [] }: PlannedStep): Promise<OtherTable[]> {
  const others: OtherTable[] = [];
  for (const { name, steps } of inputs) {
    const other = project.forTable(name);
    others.push({ table: await other.prepared(steps), variable: await tableVariable(other, steps) });
  }
  return others;
}

/** Makes `data` an analysis's table, from the rows that the analysis sees. */
async function resultCode(project: Project, { tabled }: PlannedStep, before: readonly StepOptions[]): Promise<Code> {
  const options = tabled!.analysis as OfKind<AnalysisOptions, 'forecast' | 'associations'>;
  const steps = [...before.slice(0, tabled!.stepsSeen), ...(options.steps ?? [])];
  const context = await project.contextAfter(steps);
  return [
    JSON.stringify(steps) !== JSON.stringify(before) && `data <- ${await preparedCode(project, steps)}`,
    await (options.kind === 'forecast' ? forecastTableCode(options, context) : ruleTableCode(options, context)),
  ];
}

async function stepCode(project: Project, step: Step, before: readonly StepOptions[], inverse?: string): Promise<Code> {
  const { options, defines } = step;
  const definition = stepFor(options);
  if (options.kind === 'bin' && defines && step.learned) {
    return [
      '',
      comment(
        `${definition.describe(options)}. It is the target, so its edges come from all rows and suit every fold.`,
      ),
      cutCode(options, step.learned as Bins),
    ];
  }
  const table = await project.prepared(before);
  const after = await project.prepared([...before, options]);
  const attached =
    options.kind === 'result'
      ? await resultCode(project, options, before)
      : options.kind === 'attach' &&
        (await attachedCode(project, options, before, (steps) => prepareFunction(project, steps)));
  const others = await otherTables(project, options);
  const selected = (rows: number[]) =>
    `${project.defineRows('selected', [rows], 'The numbers of selected rows.')}[[1]]`;
  const translated = translate(STEP_CODE, definition, options, {
    table,
    after,
    others,
    selected,
    attached: () => attached,
  });
  return [
    '',
    comment(definition.describe(options)),
    definition.learn &&
      options.kind !== 'encode' &&
      (defines
        ? 'train <- data # The target is the question, so it is the same in every fold.'
        : 'train <- training_rows(data, held_out)'),
    inverse && `undo <- c(${inverse}, undo)`,
    isUnsupported(translated)
      ? comment(`This script has no equal of the step "${titleOf(definition)}". ${translated.reason}`)
      : [translated.output, await scaleOrderCode(project, options, before), !attached && translated.missed()],
  ];
}

/**
 * The name of an R function that runs the steps. It learns from all rows but those whose numbers it is given. Its rows
 * are as analyses take them, unless they are wanted `asListed`.
 */
export async function prepareFunction(project: Project, steps: readonly Step[], asListed = false): Promise<string> {
  const all = steps.map(({ options }) => options);
  await project.prepared(all);
  const rewritten = steps.findLastIndex(rewritesTarget);
  const inverses = steps.map((step, at) => (at > rewritten ? inverseOf(step) : undefined));
  const undoes = inverses.some(Boolean);
  const body: Code[] = [
    `data <- ${project.raw}`,
    undoes && 'undo <- list() # What takes the target back to its own scale.',
  ];
  for (const [at, step] of steps.entries()) body.push(await stepCode(project, step, all.slice(0, at), inverses[at]));
  if (!asListed && isSorted(all)) body.push('', 'data <- by_row_number(data)');
  return project.define(
    'prepare',
    block('function(held_out = NULL) {', [body, undoes ? 'structure(data, undo = undo)' : 'data']),
    'The steps. Those that learn never look at the rows whose numbers are in held_out.',
  );
}

/** R for the table after these steps, learned from all rows. */
export async function preparedCode(project: Project, steps: readonly StepOptions[]): Promise<string> {
  if (steps.length === 0) return project.raw;
  const plain = steps.map((options) => ({ options }));
  return `${await prepareFunction(project, plain, true)}()`;
}

/** The name of a variable that holds the same. */
export const tableVariable = async (project: Project, steps: readonly StepOptions[]) =>
  project.define(
    variableFor('table', project.table),
    await preparedCode(project, steps),
    `The table ${quoted(project.table)}, after its steps.`,
  );
