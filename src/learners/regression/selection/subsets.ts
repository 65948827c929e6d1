import { unmetered, type Work } from '../../../core/work';
import type { Family } from '../family';
import type { Submodel } from '../terms';

export interface Subset {
  terms: number[];
  trial: Submodel;
}

/**
 * The best subset of each size, by branch and bound (Furnival and Wilson 1974; Hofmann, Gatu and Kontoghiorghes 2007).
 * Dropping terms never lowers the deviance, so a branch is cut once it cannot win at any size that it holds.
 */
export async function bestSubsets(
  family: Family,
  holders: readonly number[][],
  all: number[],
  charge: number,
  work: Work,
): Promise<Subset[]> {
  const best: Subset[] = [];
  const toBeat = Array.from({ length: all.length + 1 }, () => Infinity);
  const widths = all.map((term) => family.widthOf(term));
  const silent = unmetered(work);
  // A constant term would only pad a smaller subset to a larger size.
  const [empty, ...alone] = await family.fitAll([[], ...all.map((term) => [term])], silent);
  const offered = all.filter((term) => alone[term].rank > empty.rank || holders[term].length > 0);
  const parts = offered.filter((term) => holders[term].length > 0);

  /** Whether the subset holds an interaction of which `term` is a part. */
  const needs = (terms: number[], term: number) => holders[term].some((holder) => terms.includes(holder));

  function consider({ terms, trial }: Subset) {
    const value = family.criterion(trial, charge);
    if (!(value < toBeat[terms.length] - 1e-9)) return;
    if (parts.some((term) => !terms.includes(term) && needs(terms, term))) return;
    toBeat[terms.length] = value;
    best[terms.length] = { terms, trial };
  }

  /** `free` may still be dropped, each with a deviance that no subset without it can be under. */
  function canWin({ terms, trial }: Subset, free: { term: number; deviance: number }[]): boolean {
    const widest = free.map(({ term }) => widths[term]).sort((a, b) => b - a);
    let { rank } = trial;
    // Dropping n terms costs at least what the nth cheapest costs alone.
    const cheapest = free.map(({ deviance }) => deviance).sort((a, b) => a - b);
    return cheapest.some((deviance, cheaper) => {
      rank -= widest[cheaper];
      const bound = family.criterion({ rank, deviance: Math.max(deviance, trial.deviance) }, charge);
      return bound < toBeat[terms.length - cheaper - 1];
    });
  }

  async function search({ terms, trial }: Subset, free: number[], onBranch?: (share: number) => void): Promise<void> {
    const subsets = free.map((term) => terms.filter((other) => other !== term));
    const trials = await family.fitAll(subsets, silent);
    const looseness = ({ term, trial: { rank } }: { term: number; trial: Submodel }) =>
      rank === trial.rank ? widths[term] + 1 : widths[term];
    // The term that matters most is dropped at the head of the largest branch, which is then the likeliest to be cut.
    // Wide and aliased terms go before it, because bounds are loose until they are settled.
    const children = free
      .map((term, at) => ({ term, terms: subsets[at], trial: trials[at], deviance: trials[at].deviance }))
      .sort((a, b) => looseness(b) - looseness(a) || b.deviance - a.deviance);
    children.forEach(consider);
    for (let at = children.length - 2; at >= 0; at--) {
      const [child, later] = [children[at], children.slice(at + 1)];
      const stillFree = later.map(({ term }) => term);
      const fixed = child.terms.filter((term) => !stillFree.includes(term));
      const isBroken = parts.some((term) => !child.terms.includes(term) && needs(fixed, term));
      if (!isBroken && canWin(child, later)) await search(child, stillFree);
      onBranch?.(1 - at / children.length);
    }
  }

  const full = { terms: offered, trial: (await family.fitAll([offered], silent))[0] };
  consider(full);
  await search(full, offered, work.onProgress);
  return best;
}
