import { defineTask, type Work } from '../../core/work';
import { sumBy } from '../../numeric/summary';
import { addMultiple, sumOf } from '../../numeric/vectors';
import { fillColumn, type DesignColumn } from '../../table/design';
import type { Frame } from '../../table/frame';
import { overBlocks } from '../regression/blocks';
import type { OddsModel } from '../regression/classes';
import { linearPredictor, type Combination } from '../regression/linear-predictor';
import { logOddsWeight, type Additive, type Players } from './additive';

// A design column is a product of some players' parts. With only some of them known, it is worth their product times
// the training rows' mean product of the rest. So each player's value is itself a weighted sum of such products.

/** A column of this many players has 256 products. */
const MOST_INTERACTING = 8;

const sumColumns = defineTask('shapley/sums', function* ({ frame }: { frame: Frame }, design: DesignColumn[]) {
  const values = new Float64Array(frame.rowCount);
  const sums = new Float64Array(design.length);
  for (const [at, column] of design.entries()) {
    fillColumn(frame, column, 0, frame.rowCount, values, 0);
    sums[at] = sumOf(values);
    yield at / design.length;
  }
  return sums;
});

/** The share of the orders of `count` players in which a given one comes just after `before` given others. */
function shapleyWeight(count: number, before: number): number {
  let weight = 1 / count;
  for (let k = 1; k <= before; k++) weight *= k / (count - k);
  return weight;
}

/** The coefficients of a number, or of a class's log odds. */
function coefficientsFor(model: Combination | OddsModel, output: number): Float64Array {
  if (!('modelled' in model)) return model.coefficients;
  const { modelled, reference, coefficients, design } = model;
  const present = reference === undefined ? modelled : [reference, ...modelled];
  return modelled.reduce<Float64Array>(
    (sums, code, at) => addMultiple(sums, logOddsWeight(present, output, code), coefficients[at]),
    new Float64Array(design.length),
  );
}

/** Without interactions, a value is the coefficient times the input's distance from its training mean. */
export async function additiveLine(
  model: Combination | OddsModel,
  training: Frame,
  players: Players,
  work: Work,
): Promise<Additive | undefined> {
  const owners = model.design.map(({ parts }) => [...new Set(parts.map(({ input }) => players.of[input]))]);
  if (owners.some(({ length }) => length > MOST_INTERACTING)) return undefined;
  /** Each column's products, by the bits of the players in them. */
  const products = model.design.map((column, j) =>
    Array.from({ length: 1 << owners[j].length }, (_, known) => ({
      ...column,
      parts: column.parts.filter(({ input }) => (known >> owners[j].indexOf(players.of[input])) & 1),
    })),
  );
  const all = products.flat();
  const sums = new Float64Array(all.length);
  const batch = { shared: all, cost: 2 * training.rowCount * all.length };
  for await (const block of overBlocks(work, sumColumns, training, () => ({}), batch)) addMultiple(sums, 1, block);
  const means = new Map(all.map((product, at) => [product, sums[at] / training.rowCount]));

  return {
    link: 'modelled' in model ? 'logOdds' : 'identity',
    cost: 4 * all.length,
    async contributions(frame, output, ownWork) {
      const coefficients = coefficientsFor(model, output);
      const terms = Array.from({ length: players.count }, () => new Map<DesignColumn, number>());
      for (const [j, own] of products.entries()) {
        if (coefficients[j] === 0) continue;
        for (const [known, product] of own.entries()) {
          const worth = coefficients[j] * means.get(own[own.length - 1 - known])!;
          const isKnown = owners[j].map((_, bit) => (known >> bit) & 1);
          const size = sumOf(isKnown);
          for (const [bit, player] of owners[j].entries()) {
            const weight = shapleyWeight(isKnown.length, size - isKnown[bit]);
            terms[player].set(product, (isKnown[bit] ? weight : -weight) * worth);
          }
        }
      }
      const values: Float64Array[] = [];
      const parts = ownWork.split(terms.map(({ size }) => size + 1));
      for (const [player, own] of terms.entries()) {
        const combination = { design: [...own.keys()], coefficients: Float64Array.from(own.values()) };
        values.push(await linearPredictor(combination, frame, parts[player]));
      }
      return { base: sumBy([...products.keys()], (j) => coefficients[j] * means.get(products[j].at(-1)!)!), values };
    },
  };
}
