import { create } from 'zustand';
import { mayBeHeavy, unpackLink } from '../../recipe/link';
import type { Recipe } from '../../recipe/recipe';
import { addFile, type OpenFile } from '../engine/client';
import { firstResult, openProject, takeIn, useOpening } from '../import/open';
import { newId } from '../keep/shelf';
import { replacePlace, type Place } from '../state/place';
import { useSnapshot } from '../state/project';
import { attempt } from '../state/status';
import { isAtLink, MARK } from './address';
import { findSample } from './samples';

/** A link that has been read. It stays in the address until it is opened or given up, so that a reload asks again. */
export interface Offer {
  /** That of the project which it will be. */
  id: string;
  recipe: Recipe;
  place: Place;
  /** Absent where the recipient must choose the file. */
  bytes?: Blob;
  isCarried: boolean;
  isHeavy: boolean;
  /** It was pasted over an open page, whose entry in the history comes just before. */
  isPasted: boolean;
}

/** The offer that waits for its file, or for Run. */
export const useOffer = create<{ waiting?: Offer }>(() => ({}));

function ask(waiting?: Offer): void {
  useOffer.setState({ waiting });
  useOpening.setState({ takeFiles: waiting && !waiting.bytes ? ([file]) => accept(waiting, takeIn(file)) : undefined });
}

const clearAddress = () => history.replaceState(history.state, '', location.href.split('#')[0]);

export function giveUp({ isPasted }: Pick<Offer, 'isPasted'>): void {
  ask();
  clearAddress();
  if (isPasted) history.back();
}

let latest: Offer | undefined;

/** Opens it as a new project, on the given file or else on its own data. */
export function accept(offer: Offer, given?: OpenFile | Promise<OpenFile>): Promise<boolean> {
  const { id, recipe, bytes } = (latest = offer);
  async function make() {
    const file = (await given) ?? addFile({ name: recipe.data.file, bytes: bytes! });
    return {
      id,
      files: new Map([[file.name, file]]),
      recipe: { ...recipe, data: { ...recipe.data, file: file.name } },
    };
  }
  return openProject(make, { isConfirmed: true });
}

// The project may also open later, from the import panel.
useSnapshot.subscribe(({ project }) => {
  if (!latest || project?.id !== latest.id) return;
  ask();
  clearAddress();
  replacePlace(latest.place);
  latest = undefined;
});

/** Acts on the link in the address, or on its having gone. */
export async function followLink(isPasted: boolean): Promise<void> {
  ask();
  if (!isAtLink()) return;
  const { hash } = location;
  const offer = await attempt('Reading the link', async () => {
    const link = await unpackLink(hash.slice(MARK.length));
    const { recipe, at, sample, data } = link;
    const bytes = data ?? (sample === undefined ? undefined : await findSample(recipe.data.file, sample));
    const shown = recipe.analyses.find(({ id }) => id === at);
    const place: Place = shown ? { view: 'analysis', id: shown.id } : firstResult(recipe);
    return { id: newId(), recipe, place, bytes, isCarried: data !== undefined, isHeavy: mayBeHeavy(link), isPasted };
  });
  if (location.hash !== hash) return;
  if (offer && (offer.isHeavy || !offer.bytes)) ask(offer);
  else if (!offer || !(await accept(offer))) giveUp({ isPasted });
}
