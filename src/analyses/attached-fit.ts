import type { LearnedClusters } from './cluster/fit';

export type ClusteringKind = 'kmeans' | 'kmedoids' | 'hierarchical' | 'mixture' | 'dbscan' | 'cluster-count';

/** What an attachment fitted, by the kind of its analysis. Adding a kind makes the type checker ask for its R and SQL. */
export type AttachedFit =
  | { kind: ClusteringKind; learned: LearnedClusters }
  | { kind: 'pca' | 'mds' | 'tsne' | 'umap' | 'anomalies' | 'associations' | 'model' };

export type AttachableKind = AttachedFit['kind'];
