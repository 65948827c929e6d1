import { adaboost } from '../../learners/adaboost';
import { network } from '../../learners/network';
import { cart } from '../../learners/single-trees/cart';
import { svmOptions } from '../../learners/svm/options';
import { dbscan } from '../cluster/dbscan';
import { hierarchical } from '../cluster/hierarchical';
import { kmeans } from '../cluster/kmeans';
import { mixture } from '../cluster/mixture';
import { tsneOptions } from '../map/embedding/options';
import { mdsOptions } from '../map/mds/options';
import type { WatchOptions } from './options';

/**
 * For each algorithm that has an ordinary analysis or learner, the options that a watch runs it with. The recorders
 * take theirs from here, so what is said to differ is what does.
 */
export const ORDINARY = {
  kmeans: ({ k, standardize, starts, seed }: WatchOptions) =>
    kmeans.options.parse({ kind: 'kmeans', k, standardize, starts, seed }),
  mixture: ({ k, covariance, standardize, starts, seed }: WatchOptions) =>
    mixture.options.parse({ kind: 'mixture', k, covariance, standardize, starts, seed }),
  hierarchical: ({ k, linkage, standardize, seed }: WatchOptions) =>
    hierarchical.options.parse({ kind: 'hierarchical', k, linkage, standardize, seed }),
  dbscan: ({ eps, minPoints, standardize, seed }: WatchOptions) =>
    dbscan.options.parse({ kind: 'dbscan', eps, minPoints, standardize, seed }),
  mds: ({ method, input, conversion, distance, p, standardize, flip, seed }: WatchOptions) =>
    mdsOptions.parse({ kind: 'mds', method, input, conversion, distance, p, standardize, flip, seed }),
  tsne: ({ perplexity, standardize, flip, seed }: WatchOptions) =>
    tsneOptions.parse({ kind: 'tsne', perplexity, standardize, flip, seed }),
  tree: ({ cp, minSplit, maxLeaves, seed }: WatchOptions) =>
    cart.options.parse({ kind: 'cart', cp, minSplit, maxLeaves, seed }),
  adaboost: ({ trees, seed }: WatchOptions) => adaboost.options.parse({ kind: 'adaboost', trees, maxDepth: 1, seed }),
  svm: ({ kernel, cost, gamma, seed }: WatchOptions) => svmOptions.parse({ kind: 'svm', kernel, cost, gamma, seed }),
  network: ({ hidden, activation, epochs, learningRate, seed }: WatchOptions) =>
    network.options.parse({ kind: 'network', hidden, activation, epochs, learningRate, seed }),
};
