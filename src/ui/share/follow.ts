import { mayBeHeavy, unpackLink } from '../../recipe/link';
import type { DataFile } from '../../table/read';
import { firstResult } from '../import/open';
import { newId } from '../keep/shelf';
import type { Place } from '../state/place';
import { attempt } from '../state/status';
import { isAtLink, MARK } from './address';
import { accept, giveUp, lackedBy, showOffer, type Offer } from './offer';
import { findSample } from './samples';

/** Acts on the link in the address, or on its having gone. */
export async function followLink(isPasted: boolean): Promise<void> {
  showOffer();
  if (!isAtLink()) return;
  const { hash } = location;
  const offer = await attempt('Reading the link', async (): Promise<Offer> => {
    const link = await unpackLink(hash.slice(MARK.length));
    const { recipe, at, files } = link;
    const brought = new Map<string, DataFile & { isCarried: boolean }>();
    for (const [name, { sample, data }] of files) {
      const bytes = data ?? (sample === undefined ? undefined : await findSample(name, sample));
      if (bytes) brought.set(name, { name, bytes, isCarried: data !== undefined });
    }
    const shown = recipe.analyses.find(({ id }) => id === at);
    const place: Place = shown ? { view: 'analysis', id: shown.id } : firstResult(recipe);
    return { id: newId(), recipe, place, brought, chosen: new Map(), isHeavy: mayBeHeavy(link), isPasted };
  });
  if (location.hash !== hash) return;
  if (offer && (offer.isHeavy || lackedBy(offer).length > 0)) showOffer(offer);
  else if (!offer || !(await accept(offer))) giveUp({ isPasted });
}
