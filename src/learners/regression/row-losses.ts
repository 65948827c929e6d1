import type { KernelSpace } from '../../numeric/kernels';
import { log1p } from '../../numeric/portable';
import { HEIGHT } from './basis';
import type { ClassCoding } from './classes';

/** The log loss of a block of rows, and its derivatives by each row's linear predictors. */
export class RowLosses {
  private readonly kernels: KernelSpace['kernels'];
  /** Class after class, `HEIGHT` rows each, and the reference class last. They come in as linear predictors. */
  private readonly probabilities: Float64Array;
  private readonly tops: Float64Array;
  private readonly rests: Float64Array;
  /** 1 - p without cancellation, which matters once the classes are almost separated. */
  private readonly complements: Float64Array;
  /** Where each row's own class is in `probabilities`. */
  private readonly own = new Int32Array(HEIGHT);
  private readonly ownScores = new Float64Array(HEIGHT);
  private readonly weights = new Float64Array(HEIGHT);
  private readonly places: Int32Array;
  private readonly classWeights: Float64Array;

  /** The lengths of the arrays that it needs in the kernels' memory. The first takes the predictors. */
  static lengthsFor = ({ modelled, reference }: ClassCoding) => [
    (modelled.length + Number(reference !== undefined)) * HEIGHT,
    HEIGHT,
    HEIGHT,
  ];

  constructor({ modelled, weights }: ClassCoding, { kernels, arrays }: KernelSpace) {
    this.kernels = kernels;
    [this.probabilities, this.tops, this.rests] = arrays;
    this.complements = new Float64Array(modelled.length * HEIGHT);
    this.places = new Int32Array(weights.length).fill(modelled.length);
    modelled.forEach((code, place) => (this.places[code] = place));
    this.classWeights = Float64Array.from(weights);
  }

  /** Turns the predictors of rows with these classes into probabilities, and returns their loss. */
  take(codes: Int32Array): number {
    const { probabilities, tops, rests, complements, own, ownScores, weights, places, classWeights } = this;
    weights.fill(0);
    for (let row = 0; row < codes.length; row++) {
      ownScores[row] = probabilities[(own[row] = places[codes[row]] * HEIGHT + row)];
      weights[row] = classWeights[codes[row]];
    }
    this.kernels.softmax(
      probabilities.byteOffset,
      probabilities.length / HEIGHT,
      HEIGHT,
      HEIGHT,
      tops.byteOffset,
      rests.byteOffset,
    );
    for (let start = 0; start < complements.length; start += HEIGHT) {
      for (let row = 0, at = start; row < HEIGHT; row++, at++)
        complements[at] = probabilities[at] > 0.999 ? rests[row] * probabilities[at] : 1 - probabilities[at];
    }
    // One logarithm serves many rows: for each class, this is the product of their 1 + rest, less 1.
    const products = new Float64Array(places.length);
    let loss = 0;
    for (let row = 0; row < codes.length; row++) {
      const code = codes[row];
      loss += weights[row] * (tops[row] - ownScores[row]);
      products[code] += rests[row] * (1 + products[code]);
      if (products[code] > 1e200) {
        loss += weights[row] * log1p(products[code]);
        products[code] = 0;
      }
    }
    return products.reduce((sum, product, code) => sum + classWeights[code] * log1p(product), loss);
  }

  /** The first derivatives by predictor `a`. */
  fillGradient(out: Float64Array, a: number): void {
    const { probabilities, complements, own, weights } = this;
    for (let row = 0, at = a * HEIGHT; row < HEIGHT; row++, at++) {
      const isOwn = Number(own[row] === at);
      out[row] = weights[row] * ((1 - isOwn) * probabilities[at] - isOwn * complements[at]);
    }
  }

  /** The second derivatives by predictors `a` and `b`. */
  fillHessian(out: Float64Array, a: number, b: number): void {
    const { probabilities, weights } = this;
    const [others, sign] = a === b ? [this.complements, 1] : [probabilities, -1];
    for (let row = 0; row < HEIGHT; row++) {
      out[row] = sign * weights[row] * probabilities[a * HEIGHT + row] * others[b * HEIGHT + row];
    }
  }
}
