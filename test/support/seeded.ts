import fc from 'fast-check';
import { inspect } from 'node:util';
import { isProblem } from '../../src/core/problem';
import { EFFORT } from './effort.js';

/** For a longer run on other cases: `ASSAY_EFFORT=50 ASSAY_SEED=2 npx vitest run test/invariants test/fuzz`. */
const SEED = Number(process.env.ASSAY_SEED ?? 1);

export const PATIENCE = { timeout: 120_000 * EFFORT };

const MOST_TRIES_A_RESULT = 50;

export function* drawn(cases) {
  for (let batch = 0; ; batch++) yield* fc.sample(cases, { seed: 1e6 * SEED + batch, numRuns: 4, unbiased: true });
}

/**
 * Checks a property on seeded cases, and reports one case of each kind of fault. `check` returns whether its case got
 * past every refusal. It goes on until `results` cases have, so that the property cannot hold of refusals alone.
 */
export async function holds(cases, { results, describe = (given) => inspect(given, { depth: 9 }) }, check) {
  const faults = new Map();
  const wanted = results * EFFORT;
  let [tried, reached] = [0, 0];
  for (const given of drawn(cases)) {
    try {
      if (await check(given)) reached++;
    } catch (error) {
      reached++;
      const kind = error.message.replace(/[\d.]+|“.*?”|expected [^]*/g, '').slice(0, 60);
      if (!faults.has(kind)) faults.set(kind, `${error.stack.split('\n', 5).join('\n')}\n${describe(given)}`);
    }
    if (++tried === MOST_TRIES_A_RESULT * wanted || reached === wanted) break;
  }
  if (faults.size) throw new Error([...faults.values()].join('\n\n'));
  if (reached < wanted) throw new Error(`Only ${reached} of ${tried} cases gave a result.`);
}

export const BROKEN_TEXT = /NaN|undefined(?! in| on)|Infinity|∞|\[object/;

/** What `act` gives, or nothing if it refuses with a Problem in a whole sentence. Any other error is a fault. */
export async function unlessRefused(act, broken = BROKEN_TEXT) {
  try {
    return await act();
  } catch (error) {
    if (!isProblem(error)) throw error;
    if (broken.test(error.message) || !/[.?]$/.test(error.message)) throw new Error(`Not plain: ${error.message}`);
    return undefined;
  }
}
