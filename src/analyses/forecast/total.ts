import type { Path } from './scores';

const BOUNDS = [
  ['lower80', 'upper80'],
  ['lower95', 'upper95'],
] as const;

/** Sums of the parts' standard errors, or of anything in proportion to them, and of their squares. */
class Spread {
  private sum = 0;
  private squares = 0;

  add(width: number): void {
    this.sum += width;
    this.squares += width * width;
  }

  /** That of the parts' total, if each two have errors of this correlation. */
  ofTotal = (correlation: number) => Math.sqrt((1 - correlation) * this.squares + correlation * this.sum * this.sum);
}

/** The mean correlation between the one-step errors of series that end together. */
export class ErrorCorrelation {
  /** By the periods back from the end. */
  private readonly periods: { total: number; squares: number; sizes: Spread }[] = [];

  add(errors: Float64Array): void {
    const known = errors.filter(Number.isFinite);
    const size = Math.sqrt(known.reduce((sum, error) => sum + error * error, 0) / known.length);
    for (let back = 0; back < errors.length; back++) {
      const period = (this.periods[back] ??= { total: 0, squares: 0, sizes: new Spread() });
      const error = errors[errors.length - 1 - back];
      if (!Number.isFinite(error)) continue;
      period.total += error;
      period.squares += error * error;
      period.sizes.add(size);
    }
  }

  /** The products of each two series' errors, over what they would be if all moved as one. With no evidence it is 1. */
  get value(): number {
    let [products, most] = [0, 0];
    for (const { total, squares, sizes } of this.periods) {
      products += total * total - squares;
      most += sizes.ofTotal(1) * sizes.ofTotal(1) - sizes.ofTotal(0) * sizes.ofTotal(0);
    }
    return most > 0 ? Math.min(1, Math.max(0, products / most)) : 1;
  }
}

/** The forecast of a total, made from those of its parts so that they agree. */
export class PathSum {
  private readonly mean: Float64Array;
  /** For each interval and each step ahead. */
  private readonly widths: { below: Spread; above: Spread }[][];
  private mayBeNegative = false;

  constructor(horizon: number) {
    this.mean = new Float64Array(horizon);
    this.widths = BOUNDS.map(() => Array.from(this.mean, () => ({ below: new Spread(), above: new Spread() })));
  }

  add(path: Path): void {
    for (const [step, mean] of path.mean.entries()) {
      this.mean[step] += mean;
      for (const [at, [lower, upper]] of BOUNDS.entries()) {
        const { below, above } = this.widths[at][step];
        const [low, high] = [path[lower][step], path[upper][step]];
        above.add(high - mean);
        // A bound that was raised to zero no longer tells the size of the errors.
        below.add(low === 0 ? high - mean : mean - low);
        this.mayBeNegative ||= low < 0;
      }
    }
  }

  path(correlation: number): Path {
    const { mean } = this;
    const floor = this.mayBeNegative ? -Infinity : 0;
    const [[lower80, upper80], [lower95, upper95]] = this.widths.map((widths) => [
      mean.map((centre, step) => Math.max(floor, centre - widths[step].below.ofTotal(correlation))),
      mean.map((centre, step) => centre + widths[step].above.ofTotal(correlation)),
    ]);
    return { mean, lower80, upper80, lower95, upper95 };
  }
}
