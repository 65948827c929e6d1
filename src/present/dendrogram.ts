import type { Colour } from './figure';

/** A tree with a cut that sets the option `k`. Lists of leaves are in drawing order, and merges in the order made. */
export interface DendrogramBlock {
  type: 'dendrogram';
  title: string;
  caption: string;
  /** What a leaf is: "row". */
  noun: string;
  /** Each merge joins the run of leaves [start, middle) with the run [middle, end), at its height. */
  starts: number[];
  middles: number[];
  ends: number[];
  heights: number[];
  labels: string[];
  /** 0 for a leaf that is no row. */
  rowNumbers: number[];
  /** Each leaf's cluster, and each cluster's colour. */
  clusters: number[];
  colours: Colour[];
  k: number;
  mostClusters: number;
  /** Columns to draw beside the leaves, in standard deviations from their means. */
  heat: { name: string; values: (number | null)[] }[];
}
