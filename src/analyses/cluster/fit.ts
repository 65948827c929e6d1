import type { Points } from '../../clusters/distances';
import type { Mixture } from '../../clusters/mixture/components';
import type { Space } from '../../clusters/space';

/** What every method finds. */
export interface ClusterFit {
  /** Numbered by first appearance. */
  labels: Int32Array;
  k: number;
  notes: string[];
}

/** How a row that the fit never saw gets a cluster: from its nearest exemplar, if near enough, or by likelihood. */
export type AssignmentRule = { exemplars: Points; labels: Int32Array; within?: number } | { mixture: Mixture };

/** The rows of a fit by ascending number, with their clusters. Noise has the code k. */
export interface Assignment {
  rowNumbers: Int32Array;
  codes: Int32Array;
  k: number;
}

/** The rows of the fit keep the clusters that it gave them. */
export interface LearnedClusters extends Assignment {
  /** The user's name for each cluster, or an empty one. */
  names: string[];
  notes: string[];
  placing?: { space: Space; rule: AssignmentRule };
}
