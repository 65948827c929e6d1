import { analysisOptions, type AnalysisOptions } from '../../analyses/registry';
import type { Chosen } from '../../engine/queries/analyses';
import type { Action } from '../../present/presentation';
import { stepOptions, type StepInput, type StepOptions } from '../../steps/registry';
import { ask } from '../engine/client';
import { DATA } from './place';
import { changeRecipe, currentProject, sourceOf, useSnapshot } from './project';
import { attempt } from './status';

/** Adds steps at the end, or from `at` on. With `opens`, the last of them is shown, to be filled in. */
export function addSteps(added: StepInput[], { opens = false, at = currentProject().recipe.steps.length } = {}): void {
  const parsed = added.map((step) => stepOptions.parse(step));
  const place = opens ? ({ view: 'step', index: at + parsed.length - 1 } as const) : undefined;
  changeRecipe(({ steps }) => ({ steps: steps.toSpliced(at, 0, ...parsed) }), { place });
}

export function setStep(index: number, options: StepOptions, control?: string): void {
  changeRecipe(({ steps }) => ({ steps: steps.with(index, options) }), {
    control: control && `step ${index} ${control}`,
  });
}

export function moveStep(from: number, to: number): void {
  changeRecipe(({ steps }) => ({ steps: steps.toSpliced(from, 1).toSpliced(to, 0, steps[from]) }), {
    place: { view: 'step', index: to },
  });
}

export function removeStep(index: number): void {
  changeRecipe(({ steps }) => ({ steps: steps.toSpliced(index, 1) }), { place: DATA });
}

function freeId(kind: string): string {
  const taken = new Set(currentProject().recipe.analyses.map(({ id }) => id));
  let id = kind;
  for (let copy = 2; taken.has(id); copy++) id = `${kind}-${copy}`;
  return id;
}

/** Adds an analysis under a new id, and shows it. */
export function appendAnalysis(options: Record<string, unknown>): void {
  const added = analysisOptions.parse({ ...options, id: freeId(String(options.kind)) });
  changeRecipe(({ analyses }) => ({ analyses: [...analyses, added] }), { place: { view: 'analysis', id: added.id } });
}

/** Adds an analysis with the engine's choice of options, about the `focus` column if there is one. */
export async function addAnalysis(kind: string, focus?: string, chosen?: Chosen): Promise<void> {
  const project = currentProject();
  const source = sourceOf(project);
  const suggested = await attempt('Choosing columns', (asking) =>
    ask('suggest', { source, kind, focus, chosen }, asking),
  );
  // The user may have left for another project meanwhile.
  if (suggested && useSnapshot.getState().project?.id === project.id) appendAnalysis(suggested);
}

export function setAnalysis(options: AnalysisOptions, control?: string): void {
  changeRecipe(({ analyses }) => ({ analyses: analyses.map((old) => (old.id === options.id ? options : old)) }), {
    control: control && `analysis ${options.id} ${control}`,
  });
}

/** Carries out a result's button as one undoable change. */
export function applyAction(id: string, { steps: added = [], options: changes }: Omit<Action, 'label'>): void {
  changeRecipe(
    ({ steps, analyses }) => ({
      steps: [...steps, ...added.map((step) => stepOptions.parse(step))],
      analyses: analyses.map((old) => (old.id === id && changes ? analysisOptions.parse({ ...old, ...changes }) : old)),
    }),
    { control: added.length ? undefined : `action ${id} ${Object.keys(changes ?? {}).join()}` },
  );
}

export function removeAnalysis(id: string): void {
  changeRecipe(({ analyses }) => ({ analyses: analyses.filter((options) => options.id !== id) }), { place: DATA });
}
