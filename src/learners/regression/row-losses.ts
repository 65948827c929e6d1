import { exp, log1p } from '../../numeric/portable';
import { HEIGHT } from './basis';
import type { Classes } from './classes';

/** The log loss of a block of rows, and its derivatives by each row's linear predictors. */
export class RowLosses {
  /** Class after class, `HEIGHT` rows each. They come in as linear predictors. */
  private readonly chances: Float64Array;
  /** 1 - p without cancellation, which matters once the classes are almost separated. */
  private readonly misses: Float64Array;
  /** Where each row's own class is in those two, or a negative number for the reference class. */
  private readonly own = new Int32Array(HEIGHT);
  private readonly weights = new Float64Array(HEIGHT);
  private readonly places: Int32Array;
  private readonly classWeights: Float64Array;
  private readonly hasReference: boolean;

  constructor({ modelled, reference, weights }: Classes, predictors: Float64Array) {
    this.chances = predictors;
    this.misses = new Float64Array(predictors.length);
    this.places = Int32Array.from(weights, (_, code) => modelled.indexOf(code));
    this.classWeights = Float64Array.from(weights);
    this.hasReference = reference !== undefined;
  }

  /** Turns the predictors of rows with these classes into probabilities, and returns their loss. */
  take(codes: Int32Array): number {
    const { chances, misses, own, weights, places, classWeights, hasReference } = this;
    // One logarithm serves many rows: for each class, this is the product of their 1 + others, less 1.
    const products = new Float64Array(places.length);
    let loss = 0;
    weights.fill(0);
    for (let row = 0; row < codes.length; row++) {
      const code = codes[row];
      own[row] = places[code] * HEIGHT + row;
      weights[row] = classWeights[code];
      let top = hasReference ? -1 : row;
      let greatest = hasReference ? 0 : chances[row];
      for (let at = row; at < chances.length; at += HEIGHT) if (chances[at] > greatest) greatest = chances[(top = at)];
      loss += weights[row] * (greatest - (own[row] < 0 ? 0 : chances[own[row]]));
      let others = hasReference && top >= 0 ? exp(-greatest) : 0;
      for (let at = row; at < chances.length; at += HEIGHT) {
        if (at !== top) others += chances[at] = exp(chances[at] - greatest);
      }
      const share = 1 / (1 + others);
      for (let at = row; at < chances.length; at += HEIGHT) {
        chances[at] = at === top ? share : chances[at] * share;
        misses[at] = at === top ? others * share : 1 - chances[at];
      }
      products[code] += others * (1 + products[code]);
      if (products[code] > 1e200) {
        loss += weights[row] * log1p(products[code]);
        products[code] = 0;
      }
    }
    return products.reduce((sum, product, code) => sum + classWeights[code] * log1p(product), loss);
  }

  /** The first derivatives by predictor `a`. */
  fillSlopes(out: Float64Array, a: number): void {
    const { chances, misses, own, weights } = this;
    for (let row = 0, at = a * HEIGHT; row < HEIGHT; row++, at++) {
      const isOwn = Number(own[row] === at);
      out[row] = weights[row] * ((1 - isOwn) * chances[at] - isOwn * misses[at]);
    }
  }

  /** The second derivatives by predictors `a` and `b`. */
  fillCurvatures(out: Float64Array, a: number, b: number): void {
    const { chances, weights } = this;
    const [others, sign] = a === b ? [this.misses, 1] : [chances, -1];
    for (let row = 0; row < HEIGHT; row++) {
      out[row] = sign * weights[row] * chances[a * HEIGHT + row] * others[b * HEIGHT + row];
    }
  }
}
