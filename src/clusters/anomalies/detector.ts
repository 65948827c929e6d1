import type { Work } from '../../core/work';
import type { Points } from '../distances';
import type { SpaceAxis } from '../space';

export interface DetectorSettings {
  trees: number;
  sampleSize: number;
  neighbours: number;
  standardize: boolean;
  seed: number;
}

/** Why a point has its score, by column. */
export interface Attribution {
  /** What each column adds to its oddness, in any unit. One that makes it more usual is negative. */
  weights: number[];
  /** The coordinate that the method would find usual there, where it has one. */
  expected?: (number | undefined)[];
}

/**
 * A way to score points, higher for odder. They lie in Gower's space, where a number is scaled by its range and a
 * category is its level's index. An index past the axis's levels is a level that the fit never saw.
 */
export interface Detector<Model> {
  makesDummies: boolean;
  /** Rough nanoseconds for a fit. `width` counts each level of a category. */
  cost(size: { rows: number; width: number }, settings: DetectorSettings): number;
  fit(
    points: Points,
    axes: SpaceAxis[],
    settings: DetectorSettings,
    work: Work,
  ): Promise<{ model: Model; scores: Float64Array; notes: string[] }>;
  /** A point that the fit had gets the score that it had there. */
  score(model: Model, points: Points, work: Work): Promise<Float64Array>;
  explain(model: Model, points: Points, work: Work): Promise<Attribution[]>;
}
