import { temporal } from 'zundo';
import { create, useStore } from 'zustand';
import { LIMITS } from '../../core/limits';
import { whole } from '../../core/words';
import { unworded } from '../../recipe/unworded';
import type { Recipe, Source } from '../../recipe/recipe';
import { mapData, sourceFor, tablesOf } from '../../recipe/tables';
import type { OpenFile } from '../engine/client';
import { DATA, goTo, replacePlace, usePlace, type Place } from './place';
import { say } from './status';
import { startVisit } from './visit';

/** All that the user has made. Everything on screen derives from it. */
export interface Project {
  /** The same through every edit, and never that of another project. */
  id: string;
  recipe: Recipe;
  /** By what the recipe calls each in `data.file`. */
  files: ReadonlyMap<string, OpenFile>;
}

/** The file that a table starts from. */
export const fileOf = ({ recipe, files }: Project, table?: string) => files.get(sourceFor(recipe, table).data.file)!;

interface Snapshot {
  project?: Project;
  /** Where the change that led here was made, and where it left the user. Undo and redo return there. */
  places?: { before: Place; after: Place };
}

const UNDO_DEPTH = 500;
/** Changes to one control that follow each other this closely undo together. */
const BURST_MS = 900;

export const useSnapshot = create<Snapshot>()(temporal(() => ({}), { limit: UNDO_DEPTH }));

/** For views that exist only while a project is open. */
export const useProject = () => useSnapshot((snapshot) => snapshot.project!);
export const currentProject = () => useSnapshot.getState().project!;

/** The recipe with each file under the key that the engine knows it by. */
export const keyedRecipe = ({ recipe, files }: Project) =>
  mapData(recipe, (data) => ({ ...data, file: files.get(data.file)!.key }));

/** A table as the engine must hear of it, with the analyses only if a step takes the result of one. */
export function sourceOf(project: Project, table?: string): Source {
  const { data, steps, tables, analyses } = keyedRecipe(project);
  const attaches = /"kind":"(attach|result)"/.test(JSON.stringify([steps, tables, analyses]));
  return sourceFor({ data, steps, tables, analyses: attaches ? analyses.map(unworded) : [] }, table);
}

let lastChange = { control: '', time: 0 };
let isDragging = false;

/** What one control changes from now until the pointer is let go undoes together, however slow the drag. */
export function startDrag(): void {
  lastChange = { control: '', time: 0 };
  isDragging = true;
  const ended = new AbortController();
  const end = () => {
    isDragging = false;
    ended.abort();
  };
  for (const type of ['pointerup', 'pointercancel']) addEventListener(type, end, { signal: ended.signal });
}

/** Opening a project is no change to the one before: undo stops here, and Back is the way to that one. */
function enter(project: Project, place = DATA): void {
  startVisit(project.id);
  replacePlace(place);
  lastChange = { control: '', time: 0 };
  useSnapshot.setState({ project, places: undefined });
  useSnapshot.temporal.getState().clear();
}

/** One undoable change, or the opening of another project. `control` names what made it, where that can fire in bursts. */
export function setProject(project: Project, { place, control = '' }: { place?: Place; control?: string } = {}): void {
  const { analyses } = project.recipe;
  const tables = [...tablesOf(project.recipe).values()];
  // A recipe past a limit could be saved, but never opened again.
  if (
    tables.length > LIMITS.tables ||
    tables.some(({ steps }) => steps.length > LIMITS.steps) ||
    analyses.length > LIMITS.analyses
  ) {
    const most = `${LIMITS.tables} tables, ${whole(LIMITS.steps)} steps in each and ${whole(LIMITS.analyses)} analyses`;
    return say({ text: `A project holds at most ${most}. Remove some, or export the prepared data and open that.` });
  }
  const before = useSnapshot.getState().project;
  if (before?.id !== project.id) return enter(project, place);
  const here = usePlace.getState();
  if (before.files !== project.files || JSON.stringify(before.recipe) !== JSON.stringify(project.recipe)) {
    const continues =
      control !== '' &&
      control === lastChange.control &&
      (isDragging || performance.now() - lastChange.time < BURST_MS);
    lastChange = { control, time: performance.now() };
    const { pause, resume } = useSnapshot.temporal.getState();
    if (continues) pause();
    useSnapshot.setState({ project, places: { before: here, after: place ?? here } });
    resume();
  }
  if (place) goTo(place);
}

export function changeRecipe(
  change: (recipe: Recipe) => Partial<Recipe>,
  how?: Parameters<typeof setProject>[1],
): void {
  const project = currentProject();
  setProject({ ...project, recipe: { ...project.recipe, ...change(project.recipe) } }, how);
}

/** Brings the recipe up to date without the user, so there is nothing to undo. */
export function amendRecipe(recipe: Recipe): void {
  const { pause, resume } = useSnapshot.temporal.getState();
  pause();
  useSnapshot.setState({ project: { ...currentProject(), recipe } });
  resume();
}

/** Back to the start screen. */
export function closeProject(): void {
  useSnapshot.setState({ project: undefined });
  useSnapshot.temporal.getState().clear();
}

function travel(direction: 'undo' | 'redo'): void {
  const left = useSnapshot.getState();
  useSnapshot.temporal.getState()[direction]();
  const reached = useSnapshot.getState();
  if (reached.project === left.project) return;
  lastChange = { control: '', time: 0 };
  goTo(direction === 'undo' ? left.places!.before : reached.places!.after);
}

export const undo = () => travel('undo');
export const redo = () => travel('redo');

export const useCanUndo = () => useStore(useSnapshot.temporal, ({ pastStates }) => pastStates.length > 0);
export const useCanRedo = () => useStore(useSnapshot.temporal, ({ futureStates }) => futureStates.length > 0);
