import { unmetered, type Work } from '../../../core/work';
import type { Family } from '../family';
import type { Select } from '../options';
import { gainOf, type Submodel } from '../terms';

export interface StepwiseMove {
  action: 'add' | 'drop';
  term: number;
  /** The model after the move. */
  terms: number[];
  trial: Submodel;
  df: number;
  /** Only when asked, as a search by AIC or BIC tests few of its moves. */
  test(): ReturnType<Family['test']>;
}

/** A fall in AIC or BIC smaller than this is rounding. */
const NEGLIGIBLE = 1e-7;

/** The least by `measure`, and the first of equals. */
const leastOf = <Each>(moves: Each[], measure: (move: Each) => number) =>
  moves.toSorted((a, b) => measure(a) - measure(b)).at(0);

/** The weakest term leaves if it can. Otherwise the strongest enters. */
function byPValue(moves: StepwiseMove[], alpha: number): StepwiseMove | undefined {
  const tested = moves.map((move) => ({ ...move, pValue: move.test().pValue! }));
  const leaving = tested.filter(({ action, pValue }) => action === 'drop' && pValue > alpha);
  const entering = tested.filter(({ action, pValue }) => action === 'add' && pValue < alpha);
  // P-values too small for a double are all zero, and then the larger fall in deviance goes first.
  entering.sort((a, b) => a.trial.deviance - b.trial.deviance);
  return leastOf(leaving, ({ pValue }) => -pValue) ?? leastOf(entering, ({ pValue }) => pValue);
}

/**
 * One term in or out at a time, as R's `step`. It keeps to marginality: an interaction is only ever in the model with
 * all of its parts.
 */
export async function stepwise(
  family: Family,
  holders: readonly number[][],
  start: { terms: number[]; trial: Submodel },
  { method, by, alpha, charge }: Select & { charge: number },
  work: Work,
): Promise<StepwiseMove[]> {
  const path: StepwiseMove[] = [];
  const visited = new Set([start.terms.join()]);
  const silent = unmetered(work);
  for (let { terms, trial } = start; ;) {
    const isIn = new Set(terms);
    const outside = [...holders.keys()].filter((term) => !isIn.has(term));
    const lacksPart = new Set(outside.flatMap((term) => holders[term]));
    const drops = method === 'forward' ? [] : terms.filter((term) => !holders[term].some((other) => isIn.has(other)));
    const adds = method === 'backward' ? [] : outside.filter((term) => !lacksPart.has(term));
    const offers = [
      ...drops.map((term) => ({ action: 'drop' as const, term, terms: terms.filter((other) => other !== term) })),
      ...adds.map((term) => ({ action: 'add' as const, term, terms: [...terms, term].sort((a, b) => a - b) })),
    ].filter((offer) => !visited.has(offer.terms.join()));
    const trials = await family.fitAll(
      offers.map((offer) => offer.terms),
      silent,
    );
    const moves = offers.map((offer, at): StepwiseMove => {
      const [smaller, larger] = offer.action === 'add' ? [trial, trials[at]] : [trials[at], trial];
      const gain = gainOf(smaller, larger);
      return { ...offer, trial: trials[at], df: gain.df, test: () => family.test(gain, larger) };
    });

    const redundant = moves.findLast(({ action, df }) => action === 'drop' && df === 0);
    const open = moves.filter((move) => move.df > 0 && move.trial.rank < family.saturated);
    const rise = (move: StepwiseMove) => family.criterion(move.trial, charge) - family.criterion(trial, charge);
    const improving = () => open.filter((move) => rise(move) < -NEGLIGIBLE);
    const move = redundant ?? (by === 'pValue' ? byPValue(open, alpha) : leastOf(improving(), rise));
    if (!move) return path;
    path.push(move);
    ({ terms, trial } = move);
    visited.add(terms.join());
    work.onProgress(Math.min(0.95, path.length / holders.length));
  }
}
