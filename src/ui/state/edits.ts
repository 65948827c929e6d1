import { analysisOptions, type AnalysisOptions } from '../../analyses/registry';
import { freeName } from '../../core/words';
import type { Chosen } from '../../engine/queries/analyses';
import type { Action } from '../../present/presentation';
import { attachedLater, attaches } from '../../recipe/attachments';
import { followColumns, followToEnd } from '../../recipe/follow-columns';
import { followLevels } from '../../recipe/follow-levels';
import { untaken, withOffered } from '../../recipe/offered-steps';
import type { Contents, Recipe, Source } from '../../recipe/recipe';
import { acrossRetyping } from '../../recipe/retyping';
import { inheritedSteps, mapTables, sourceFor, tableNameOf, tablesOf, withTable } from '../../recipe/tables';
import { stepOptions, type StepInput, type StepOptions } from '../../steps/registry';
import { ask } from '../engine/client';
import { renamedClusters } from './cluster-names';
import { fileColumns } from './file-columns';
import { goTo, gridOf, stepOf } from './place';
import { currentProject, setProject, useSnapshot } from './project';
import { attempt } from './status';
import { currentSource, currentTable } from './table';

const withColumnsFollowed = acrossRetyping<Recipe>((old, now) => followColumns(old, now, fileColumns));

type How = Parameters<typeof setProject>[1];

/** One undoable change to the tables, steps or analyses, with all that mentions a column brought into line. */
export function editRecipe(change: (recipe: Recipe) => Partial<Recipe>, how?: How): void {
  const project = currentProject();
  const { recipe } = project;
  setProject({ ...project, recipe: withColumnsFollowed(recipe, { ...recipe, ...change(recipe) }) }, how);
}

/** A table's own steps, without those of the table that it branches from. */
export const ownSteps = (table = currentTable()) => tablesOf(currentProject().recipe).get(table)?.steps ?? [];

const editSteps = (table: string, steps: StepOptions[], how?: How) =>
  editRecipe((recipe) => withTable(recipe, table, { steps }), how);

/** Adds steps at the end of a table's own, or from `at` on. With `opens`, the last of them is shown, to be filled in. */
export function addSteps(
  added: StepInput[],
  { opens = false, table = currentTable(), at = ownSteps(table).length } = {},
): void {
  const parsed = added.map((step) => stepOptions.parse(step));
  const place = opens ? stepOf({ table, index: at + parsed.length - 1 }) : undefined;
  editSteps(table, ownSteps(table).toSpliced(at, 0, ...parsed), { place });
}

// These take a place among the current table's own steps.

export function setStep(index: number, options: StepOptions, control?: string): void {
  const table = currentTable();
  editSteps(table, ownSteps().with(index, options), { control: control && `step ${table} ${index} ${control}` });
}

export function moveStep(from: number, to: number): void {
  const [table, steps] = [currentTable(), ownSteps()];
  editSteps(table, steps.toSpliced(from, 1).toSpliced(to, 0, steps[from]), { place: stepOf({ table, index: to }) });
}

export function removeStep(index: number): void {
  editSteps(currentTable(), ownSteps().toSpliced(index, 1), { place: gridOf(currentTable()) });
}

function freeId(kind: string): string {
  const { recipe } = currentProject();
  const { analyses } = recipe;
  const steps = [...tablesOf(recipe).values()].flatMap((table) => table.steps);
  // A step that has lost its analysis must not take up a new one.
  const isTaken = (id: string) =>
    analyses.some((options) => options.id === id) || steps.some((step) => attaches(step, id));
  return freeName(kind, isTaken, (copy) => `${kind}-${copy}`);
}

function newAnalysis(options: Record<string, unknown>, origin?: string): AnalysisOptions {
  const { table } = currentProject().recipe.analyses.find(({ id }) => id === origin) ?? {};
  const parsed = analysisOptions.parse({ table, ...options, id: freeId(String(options.kind)) });
  return origin ? followToEnd(parsed, origin, currentProject().recipe, fileColumns) : parsed;
}

/** Adds an analysis under a new id, and shows it. `origin` is the id of the one that its options were taken from. */
export function appendAnalysis(options: Record<string, unknown>, origin?: string): void {
  const added = newAnalysis(options, origin);
  editRecipe(({ analyses }) => ({ analyses: [...analyses, added] }), { place: { view: 'analysis', id: added.id } });
}

/** Like `appendAnalysis`, but it goes to an analysis that has just these options, if there is one. */
export function openAnalysis(options: Record<string, unknown>, origin: string): void {
  const contentOf = (analysis: AnalysisOptions) => JSON.stringify({ ...analysis, id: undefined, title: undefined });
  const wanted = contentOf(newAnalysis(options, origin));
  const same = currentProject().recipe.analyses.find((other) => other.id !== origin && contentOf(other) === wanted);
  if (same) goTo({ view: 'analysis', id: same.id });
  else appendAnalysis(options, origin);
}

/** Adds an analysis with the engine's choice of options, about the `focus` column if there is one. */
export async function addAnalysis(kind: string, focus?: string, chosen?: Chosen): Promise<void> {
  const project = currentProject();
  const source = currentSource();
  const suggested = await attempt('Choosing columns', (asking) =>
    ask('suggest', { source, kind, focus, chosen }, asking),
  );
  // The user may have left for another project meanwhile.
  if (suggested && useSnapshot.getState().project?.id === project.id)
    appendAnalysis({ ...suggested, table: source.table });
}

export function setAnalysis(options: AnalysisOptions, control?: string): void {
  const relabelling = { isMaker: (step: StepOptions) => attaches(step, options.id), names: renamedClusters(options) };
  function change(recipe: Recipe) {
    const edited = { ...recipe, analyses: recipe.analyses.map((old) => (old.id === options.id ? options : old)) };
    return relabelling.names.size ? followLevels(edited, relabelling, fileColumns) : edited;
  }
  editRecipe(change, { control: control && `analysis ${options.id} ${control}` });
}

/** The steps of a button that it has not yet added. `seen` are those behind the result that offers it. */
export const stepsToAdd = ({ steps = [] }: Pick<Action, 'steps'>, recipe: Contents, seen: readonly StepOptions[]) =>
  untaken(
    steps.map((step) => stepOptions.parse(step)),
    recipe,
    seen,
  );

/** Carries out a button as one undoable change. `id` is the analysis whose options it may change. */
export function applyAction(id: string | undefined, action: Omit<Action, 'label'>, seen: Source): void {
  const { options: changes } = action;
  const table = tableNameOf(seen);
  const source = sourceFor(currentProject().recipe, table);
  const steps = withOffered(stepsToAdd(action, source, seen.steps), source, fileColumns);
  const own = steps === source.steps ? ownSteps(table) : steps.slice(inheritedSteps(source, table).length);
  editRecipe(
    (recipe) => ({
      ...withTable(recipe, table, { steps: own }),
      analyses: recipe.analyses.map((old) =>
        old.id === id && changes ? analysisOptions.parse({ ...old, ...changes }) : old,
      ),
    }),
    { control: action.steps?.length ? undefined : `action ${id} ${Object.keys(changes ?? {}).join()}` },
  );
}

/** Lets an analysis see as many steps as it can, by adding its results later. */
export function attachLater(id: string): void {
  const { analyses } = currentProject().recipe;
  editSteps(currentTable(), attachedLater(id, { steps: ownSteps(), analyses }).steps);
}

/** The steps that add its results go with it, since they could no longer run. */
export function removeAnalysis(id: string): void {
  editRecipe(
    (recipe) => ({
      ...mapTables(recipe, (table) => ({ ...table, steps: table.steps.filter((step) => !attaches(step, id)) })),
      analyses: recipe.analyses.filter((options) => options.id !== id),
    }),
    { place: gridOf(currentTable()) },
  );
}
