import { log } from '../../numeric/portable';
import type { SeasonType } from '../decompose';
import { ROUNDING_SQUARE } from '../likelihood';
import type { Objective } from '../minimise';

export interface Form {
  error: SeasonType;
  trend: 'none' | 'additive' | 'damped';
  season: 'none' | SeasonType;
}

/**
 * Places in the parameters. Beta is stored as a share of alpha and gamma as a share of 1 - alpha, so that their bounds are
 * fixed. The first states follow, with one for each place in the season.
 */
export const [ALPHA, BETA, GAMMA, PHI, LEVEL, SLOPE, SEASON] = [0, 1, 2, 3, 4, 5, 6];

export const ratesOf = (at: Float64Array) => ({
  alpha: at[ALPHA],
  beta: at[ALPHA] * at[BETA],
  gamma: (1 - at[ALPHA]) * at[GAMMA],
  phi: at[PHI],
});

/**
 * The state-space recursions of exponential smoothing (Hyndman and others, 2008), and their negative log likelihood up to a
 * constant. The gradient is one pass backwards, so it costs no more for a long season.
 */
export class Filter implements Objective {
  readonly values: Float64Array;
  /** Each period's level plus damped slope, its slope and its seasonal state, all before its value is seen. */
  readonly bases: Float64Array;
  readonly slopes: Float64Array;
  readonly seasons: Float64Array;
  level = 0;
  squares = 0;
  private readonly fullPeriod: number;
  private period = 1;
  private relative = false;
  private scaled = false;

  constructor(values: Float64Array, fullPeriod: number) {
    this.values = values;
    this.fullPeriod = fullPeriod;
    this.bases = new Float64Array(values.length);
    this.slopes = new Float64Array(values.length + 1);
    this.seasons = new Float64Array(values.length + fullPeriod);
  }

  /** One filter serves every form in turn. */
  use({ error, season }: Form): this {
    this.period = season === 'none' ? 1 : this.fullPeriod;
    this.relative = error === 'multiplicative';
    this.scaled = season === 'multiplicative';
    return this;
  }

  value(at: Float64Array): number {
    const { values, bases, slopes, seasons, period, relative, scaled } = this;
    const { alpha, beta, gamma, phi } = ratesOf(at);
    const count = values.length;
    for (let place = 0; place < period; place++) seasons[place] = at[SEASON + place];
    let level = at[LEVEL];
    let slope = at[SLOPE];
    let squares = count * ROUNDING_SQUARE;
    let product = 1;
    let logs = 0;
    for (let t = 0; t < count; t++) {
      const season = seasons[t];
      const base = level + phi * slope;
      const expected = scaled ? base * season : base + season;
      const error = values[t] - expected;
      const surprise = scaled ? values[t] / season - base : error;
      bases[t] = base;
      slopes[t] = slope;
      level = base + alpha * surprise;
      slope = phi * slope + beta * surprise;
      seasons[t + period] = season + gamma * (scaled ? error / base : error);
      if (relative) {
        if (!(expected > 0)) return Infinity;
        const share = error / expected;
        squares += share * share;
        product *= expected;
        if (product > 1e100 || product < 1e-100) {
          logs += log(product);
          product = 1;
        }
      } else squares += error * error;
    }
    slopes[count] = slope;
    this.level = level;
    this.squares = squares;
    return (count / 2) * log(squares) + logs + log(product);
  }

  gradient(at: Float64Array, _value: number, into: Float64Array): void {
    const { values, bases, slopes, seasons, period, relative, scaled } = this;
    const { alpha, beta, gamma, phi } = ratesOf(at);
    const precision = values.length / this.squares;
    into.fill(0);
    // Each `by` is the loss's derivative by that quantity.
    let byLevel = 0;
    let bySlope = 0;
    let byAlpha = 0;
    let byBeta = 0;
    let byGamma = 0;
    let byPhi = 0;
    for (let t = values.length - 1, place = t % period; t >= 0; t--, place = (place || period) - 1) {
      const value = values[t];
      const base = bases[t];
      const season = seasons[t];
      const bySeason = into[SEASON + place];
      const expected = scaled ? base * season : base + season;
      const error = value - expected;
      const inverse = relative || scaled ? 1 / expected : 1;
      const byExpected = relative ? inverse * (1 - precision * error * value * inverse * inverse) : -precision * error;
      const bySurprise = alpha * byLevel + beta * bySlope;
      const overSeason = scaled ? base * inverse : 1;
      const overBase = scaled ? season * inverse : 1;
      byAlpha += byLevel * error * overSeason;
      byBeta += bySlope * error * overSeason;
      byGamma += bySeason * error * overBase;
      if (scaled) {
        byLevel += byExpected * season - gamma * bySeason * value * overBase * overBase - bySurprise;
        into[SEASON + place] += byExpected * base - gamma * bySeason - bySurprise * value * overSeason * overSeason;
      } else {
        const byBoth = byExpected - gamma * bySeason - bySurprise;
        byLevel += byBoth;
        into[SEASON + place] += byBoth;
      }
      byPhi += slopes[t] * (byLevel + bySlope);
      bySlope = phi * (byLevel + bySlope);
    }
    into[ALPHA] = byAlpha + byBeta * at[BETA] - byGamma * at[GAMMA];
    into[BETA] = byBeta * alpha;
    into[GAMMA] = byGamma * (1 - alpha);
    into[PHI] = byPhi;
    into[LEVEL] = byLevel;
    into[SLOPE] = bySlope;
  }
}
