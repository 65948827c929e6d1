import { sumOf } from '../../numeric/vectors';
import { leastBy } from '../likelihood';
import type { Input, Order, Projection } from '../model';
import { constantOf, designOf, type Design } from './design';
import { chooseDifferences } from './differences';
import { expanded, factorsOf, fitArima, split, type Arima, type Effort, type Four } from './fit';
import { hasRootsBeyond } from './polynomials';
import { projectArima } from './project';

const MOST_MODELS = 94;
const FIRST_TERMS: Four<number>[] = [
  [2, 2, 1, 1],
  [0, 0, 0, 0],
  [1, 0, 1, 0],
  [0, 1, 0, 1],
];
const PAIR_MOVES = [
  [-1, 0],
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, -1],
  [-1, 1],
  [1, -1],
  [1, 1],
];
const MOVES = [...PAIR_MOVES.map((pair) => [0, 0, ...pair]), ...PAIR_MOVES.map((pair) => [...pair, 0, 0])];

const FINE = 1e-7;
const ROUGH = 1e-2;

const termsBy = (count: (kind: number) => number): Four<number> => [count(0), count(1), count(2), count(3)];

/** A root near the unit circle makes forecasts unstable. */
function isSound({ terms, partials, design }: Arima): boolean {
  const { ar, ma } = expanded(factorsOf(terms, partials), design.differences.period);
  return hasRootsBeyond(ar, 1.01) && hasRootsBeyond(ma, 1.01);
}

/** A model's partial autocorrelations, cut or padded with zeros to suit other terms. */
function resized({ terms, partials }: Arima, wanted: Four<number>): Float64Array {
  const parts = split(terms, (start, count) => partials.subarray(start, start + count));
  return Float64Array.from(parts.flatMap((part, kind) => Array.from({ length: wanted[kind] }, (_, j) => part[j] ?? 0)));
}

/**
 * The stepwise search of Hyndman and Khandakar (2008): it moves to the first neighbour of less AICc, until there is none.
 * `designs` has one with a constant and one without, if both are allowed.
 */
function stepwise(designs: readonly Design[]): Arima {
  const {
    values,
    differences: { period },
  } = designs[0];
  const mostPlain = Math.min(5, Math.floor(values.length / 3), period > 1 ? period - 1 : 5);
  const mostSeasonal = period > 1 ? Math.min(2, Math.floor(values.length / 3 / period)) : 0;
  const most = [mostPlain, mostPlain, mostSeasonal, mostSeasonal];
  const stages: Effort['stages'] = [values.length > 150 ? 'conditional' : 'exact'];
  const tried = new Set<string>();
  let best = fitArima(designs[0], FIRST_TERMS[1], { stages, tolerance: ROUGH });

  function improves(design: Design, terms: Four<number>, start?: Float64Array): boolean {
    const key = `${designs.indexOf(design)} ${terms.join()}`;
    if (tried.has(key) || tried.size >= MOST_MODELS) return false;
    if (sumOf(terms) + design.columns.length + 2 > design.columns[0].length) return false;
    tried.add(key);
    const model = fitArima(design, terms, { stages, tolerance: ROUGH, start });
    const better = model.aicc < best.aicc && isSound(model);
    if (better) best = model;
    return better;
  }

  for (const first of FIRST_TERMS)
    improves(
      designs[0],
      termsBy((kind) => Math.min(first[kind], most[kind])),
    );
  improves(designs.at(-1)!, FIRST_TERMS[1]);
  for (let moved = true; moved;) {
    const neighbours = MOVES.map((move) => termsBy((kind) => best.terms[kind] + move[kind]));
    moved =
      neighbours
        .filter((terms) => terms.every((count, kind) => count >= 0 && count <= most[kind]))
        .some((terms) => improves(best.design, terms, resized(best, terms))) ||
      designs.some((design) => improves(design, best.terms, best.partials));
  }
  const refined = fitArima(best.design, best.terms, { stages: ['exact'], tolerance: FINE, start: best.partials });
  return isSound(refined) ? refined : best;
}

/** Chooses the differences by tests, and the terms and a constant by AICc, as R's `auto.arima`. */
export function searchArima(
  values: Float64Array,
  period: number,
  inputs: readonly Input[],
  horizon: number,
): Projection {
  const differences = chooseDifferences(values, period, inputs);
  const constant = constantOf(differences, values.length + horizon);
  const choices = constant.length > 0 ? [[...constant, ...inputs], inputs] : [inputs];
  const designs = choices.map((regressors) => designOf(values, differences, regressors));
  return projectArima(stepwise(designs), horizon, inputs.length);
}

export interface Orders {
  order: Order;
  seasonalOrder: Order;
}

/** The given model, with a mean if it is not differenced, as R's `Arima`. The likelihood may have several peaks, so it starts twice. */
export function givenArima(
  values: Float64Array,
  period: number,
  inputs: readonly Input[],
  { order: [p, plain, q], seasonalOrder: [seasonalP, seasonal, seasonalQ] }: Orders,
  horizon: number,
): Projection {
  const differences = { plain, seasonal, period };
  const constant = plain + seasonal === 0 ? constantOf(differences, values.length + horizon) : [];
  const design = designOf(values, differences, [...constant, ...inputs]);
  const routes: Effort['stages'][] = [['conditional', 'exact'], ['exact']];
  const fits = routes.map((stages) => fitArima(design, [p, q, seasonalP, seasonalQ], { stages, tolerance: FINE }));
  return projectArima(
    leastBy(fits, ({ logLikelihood }) => -logLikelihood),
    horizon,
    inputs.length,
  );
}
