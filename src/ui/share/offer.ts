import { create } from 'zustand';
import { quotedList } from '../../core/words';
import { filesInUse, mapFiles, matchedFiles, withPlainNames } from '../../recipe/files';
import type { Recipe } from '../../recipe/recipe';
import { filesOf } from '../../recipe/tables';
import type { DataFile } from '../../table/read';
import { addFile, type OpenFile } from '../engine/client';
import { openProject, takeIn, useOpening } from '../import/open';
import { replacePlace, type Place } from '../state/place';
import { useSnapshot, type Project } from '../state/project';
import { attempt, say } from '../state/status';

/**
 * A link that has been read, or a recipe that came without all of its files. A link stays in the address until it is
 * opened or given up, so that a reload asks again.
 */
export interface Offer {
  /** That of the project which it will be. */
  id: string;
  recipe: Recipe;
  place: Place;
  /** The name of the recipe's own file, where it is no link. */
  recipeName?: string;
  /** What it came with: the data in the link, and samples. */
  brought: ReadonlyMap<string, DataFile & { isCarried: boolean }>;
  /** What the user has chosen so far. Both are by what the recipe calls each file. */
  chosen: ReadonlyMap<string, OpenFile>;
  isHeavy: boolean;
  /** It was pasted over an open page, whose entry in the history comes just before. */
  isPasted: boolean;
}

/** The offer that waits for its files, or for Run. */
export const useOffer = create<{ waiting?: Offer }>(() => ({}));

/** The files that the user must choose. */
export const wantedBy = ({ recipe, brought }: Offer) => filesOf(recipe).filter((path) => !brought.has(path));

/** Those of them that are not chosen yet. */
export const lackedBy = (offer: Offer) => wantedBy(offer).filter((path) => !offer.chosen.has(path));

export const openFilesOf = (project?: Project) => (project ? [...filesInUse(project).values()] : []);

export function showOffer(waiting?: Offer): void {
  useOffer.setState({ waiting });
  const isWanting = waiting && wantedBy(waiting).length > 0;
  useOpening.setState({ takeFiles: isWanting ? (files) => takeByName(waiting, files) : undefined });
}

/** Gives the waiting offer more of its files, and opens it once it has them all. */
export async function supply(files: ReadonlyMap<string, OpenFile>): Promise<void> {
  const { waiting } = useOffer.getState();
  if (!waiting) return;
  const offer = { ...waiting, chosen: new Map([...waiting.chosen, ...files]) };
  // An only file that cannot be read is simply asked for again.
  if (filesOf(offer.recipe).length > 1) showOffer(offer);
  if (lackedBy(offer).length === 0) await accept(offer);
}

export async function take(files: ReadonlyMap<string, File>): Promise<void> {
  const id = useOffer.getState().waiting?.id;
  const taken = await attempt('Reading the file', () => takeInEach(files));
  if (taken && useOffer.getState().waiting?.id === id) await supply(taken);
}

export async function takeInEach(files: ReadonlyMap<string, File>): Promise<Map<string, OpenFile>> {
  const taken = new Map<string, OpenFile>();
  for (const [path, file] of files) taken.set(path, await takeIn(file));
  return taken;
}

/** Names the files that were chosen and found no place. */
export function sayUnmatched(files: readonly File[], matched: ReadonlyMap<string, File>): void {
  const spare = files.filter((file) => ![...matched.values()].includes(file)).map(({ name }) => name);
  if (spare.length === 0) return;
  const [names, verb] = [quotedList(spare), spare.length > 1 ? 'were' : 'was'];
  say({ text: `${names} ${verb} left out, since the name does not tell which table it is for.`, isNotice: true });
}

async function takeByName(offer: Offer, files: readonly File[]): Promise<void> {
  const matched = matchedFiles(wantedBy(offer), files, lackedBy(offer));
  if (matched.size > 0) await take(matched);
  sayUnmatched(files, matched);
}

const clearAddress = () => history.replaceState(history.state, '', location.href.split('#')[0]);

export function giveUp({ isPasted }: Pick<Offer, 'isPasted'>): void {
  showOffer();
  clearAddress();
  if (isPasted) history.back();
}

let latest: Offer | undefined;

/** Opens it as a new project. It must lack no file. */
export function accept(offer: Offer): Promise<boolean> {
  const { id, recipe, brought, chosen } = (latest = offer);
  const files = new Map([...mapFiles(brought, addFile), ...chosen]);
  return openProject(async () => ({ id, ...withPlainNames({ recipe, files }) }), { isConfirmed: true });
}

// The project may also open later, from the import panel.
useSnapshot.subscribe(({ project }) => {
  if (!latest || project?.id !== latest.id) return;
  showOffer();
  clearAddress();
  replacePlace(latest.place);
  latest = undefined;
});
