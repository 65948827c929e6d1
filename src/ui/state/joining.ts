import { quoted, quotedList } from '../../core/words';
import type { Recipe, Source } from '../../recipe/recipe';
import { tablesNeededBy } from '../../recipe/table-graph';
import { tableNameOf, tablesOf, withTable } from '../../recipe/tables';
import type { Repair } from '../../steps/append-preview';
import { keysOption } from '../../steps/join/keys';
import { stepOptions, tablesReadBy, type StepOptions } from '../../steps/registry';
import { ask } from '../engine/client';
import { addSteps, editRecipe, ownSteps } from './edits';
import { stepOf } from './place';
import { currentProject, sourceOf, type Project } from './project';
import { attempt, say } from './status';
import { tableTitle } from './table';
import { branchTable } from './table-edits';

// The edits behind steps that read other tables.

/** Where a step stands among a table's own. */
export interface StepPlace {
  table: string;
  index: number;
}

export const otherTables = (recipe: Recipe, table: string) =>
  [...tablesOf(recipe).keys()].filter((name) => name !== table);

const withoutStep = (recipe: Recipe, { table, index }: StepPlace) =>
  withTable(recipe, table, { steps: tablesOf(recipe).get(table)!.steps.toSpliced(index, 1) });

/** The tables that a step reads, and that are themselves made from `table`. */
export const circlesOf = (step: StepOptions, table: string) =>
  tablesReadBy(step).filter((other) => tablesNeededBy(currentProject().recipe, other).has(table));

/** Puts a step that would make `table` need itself in a branch of it. `index` is its place, if it has one yet. */
export function branchFor(step: StepOptions, table: string, index?: number): void {
  const project = currentProject();
  const circles = circlesOf(step, table);
  const name = branchTable(table, [step], step.kind === 'join' ? 'joined' : 'appended', (recipe) =>
    index === undefined ? recipe : withoutStep(recipe, { table, index }),
  );
  const made = `${quotedList(circles.map((other) => tableTitle(project, other)))} ${circles.length > 1 ? 'are' : 'is'} made from ${quoted(tableTitle(project, table))}`;
  say({ text: `${made}, so the step went into a new branch of it, ${quoted(name)}.`, isNotice: true });
}

/** A table that is already joined, or made from this one, is less often meant. */
const LESS_LIKELY = 0.3;

/** The likeliest of `names` to join to `source`, with its keys. There is no answer once the project has changed. */
export async function proposeJoin(source: Source, names: string[], place?: StepPlace) {
  const project = currentProject();
  // The step as it stands may not run, and would then stop the tables that are made from its own.
  const rest: Project = place ? { ...project, recipe: withoutStep(project.recipe, place) } : project;
  const table = tableNameOf(source);
  const here = { source, title: tableTitle(project, table) };
  const others = names.map((name) => ({ source: sourceOf(rest, name), title: tableTitle(project, name) }));
  const proposals = await attempt('Looking for keys', (asking) => ask('proposedKeys', { here, others }, asking));
  if (!proposals || currentProject() !== project) return undefined;
  const joined = source.steps.flatMap(tablesReadBy);
  const scores = proposals.map(({ score }, at) => {
    const isKin =
      tablesNeededBy(project.recipe, names[at]).has(table) || tablesNeededBy(project.recipe, table).has(names[at]);
    return score * (joined.includes(names[at]) ? LESS_LIKELY ** 2 : isKin ? LESS_LIKELY : 1);
  });
  const best = scores.indexOf(Math.max(...scores));
  return { table: names[best], on: keysOption(proposals[best].keys) };
}

/** A new step, with the likeliest table and keys if it is a join. There is none once the project has changed. */
export async function withProposal(step: StepOptions, source: Source): Promise<StepOptions | undefined> {
  const names = otherTables(currentProject().recipe, tableNameOf(source));
  if (step.kind !== 'join' || names.length === 0) return step;
  const proposal = await proposeJoin(source, names);
  const isGuess = proposal && names.length > 1 && Object.keys(proposal.on).length === 0;
  return proposal && (isGuess ? step : { ...step, ...proposal });
}

/** Adds a join or an append at the end of a table, filled in as far as it can be, and shows it. */
export async function startCombining(given: StepOptions, table: string): Promise<void> {
  const project = currentProject();
  const step = await withProposal(given, sourceOf(project, table));
  if (!step) return;
  const [only, ...more] = otherTables(project.recipe, table);
  const isPlain = only !== undefined && more.length === 0 && !tablesNeededBy(project.recipe, only).has(table);
  if (circlesOf(step, table).length) branchFor(step, table);
  else addSteps([step.kind === 'append' && isPlain ? { ...step, tables: [only] } : step], { opens: true, table });
}

/** Lines up the columns of the append at `place`, in one edit. Each other table gets its steps last, and this one before the append. */
export function repairAppend(
  repairs: readonly Repair[],
  appended: readonly string[],
  { table, index }: StepPlace,
): void {
  const stepsFor = (at: number) =>
    repairs.filter((repair) => repair.table === at).map(({ step }) => stepOptions.parse(step));
  const own = stepsFor(0);
  editRecipe(
    (recipe) =>
      [...new Set(appended)].reduce(
        (edited, name) =>
          withTable(edited, name, { steps: [...ownSteps(name), ...stepsFor(1 + appended.indexOf(name))] }),
        withTable(recipe, table, { steps: ownSteps(table).toSpliced(index, 0, ...own) }),
      ),
    { place: stepOf({ table, index: index + own.length }) },
  );
}
