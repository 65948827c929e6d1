import * as z from 'zod';
import { basketOptions, itemsOption, minSupportOption } from '../../baskets/options';
import { centresOption } from '../../clusters/kmeans/centres';
import { distanceOptions } from '../../clusters/options';
import { choiceOption, columnOption, columnsOption, seedOption, type OptionMeta } from '../../core/options';
import { networkOptions } from '../../learners/network/options';
import { binaryOptions } from '../../learners/single-trees/binary/options';
import { svmOptions } from '../../learners/svm/options';
import { covarianceOption, LINKAGE_LABELS } from '../cluster/options';
import { matrixOptions } from '../matrix';
import { flipOption } from '../map/drawing';
import { tsneOptions } from '../map/embedding/options';
import { METHOD_LABELS } from '../map/mds/options';

export const ALGORITHMS = {
  kmeans: 'k-means',
  mixture: 'Gaussian mixture (EM)',
  hierarchical: 'Hierarchical clustering',
  dbscan: 'DBSCAN',
  mds: 'Multidimensional scaling',
  tsne: 't-SNE',
  tree: 'Decision tree',
  adaboost: 'AdaBoost',
  svm: 'Support vector machine',
  network: 'Neural network',
  polynomial: 'Over-fitting by degree',
  depth: 'Over-fitting by depth',
  apriori: 'Apriori',
};

export type Algorithm = keyof typeof ALGORITHMS;

/** What else people call the algorithms that can be watched. */
const ALGORITHM_KEYWORDS: Record<Algorithm, string> = {
  kmeans: 'kmeans Lloyd',
  mixture: 'GMM expectation',
  hierarchical: 'dendrogram linkage',
  dbscan: 'density',
  mds: 'MDS stress',
  tsne: 'tsne embedding perplexity',
  tree: 'CART',
  adaboost: 'boosting',
  svm: 'SVM SMO kernel margin',
  network: 'MLP perceptron',
  polynomial: 'overfitting polynomial',
  depth: 'overfitting tree',
  apriori: 'association rules itemsets basket',
};

export const WATCH_CHOICES = (Object.keys(ALGORITHMS) as Algorithm[]).map((algorithm) => ({
  algorithm,
  title: ALGORITHMS[algorithm],
  keywords: ALGORITHM_KEYWORDS[algorithm],
}));

export const SHAPES = { blobs: 'Blobs', moons: 'Moons', rings: 'Rings', wave: 'Wave' };
export type PresetShape = keyof typeof SHAPES;

/** Painted points run from 0 to this, both ways. */
export const CANVAS = 10;
export const MOST_PAINTED = 500;
export const PAINTS = ['A', 'B', 'C', 'D'];
/** As many as have colours that everyone can tell apart. */
export const MOST_WATCHED_GROUPS = 8;

/** Their itemsets are as many as a picture can name. */
export const MOST_WATCHED_ITEMS = 5;

export const CLASSIFIERS: readonly Algorithm[] = ['tree', 'adaboost', 'svm', 'network', 'depth'];

/** They make a plane of their own, from any number of columns. */
export const MAPS: readonly Algorithm[] = ['mds', 'tsne'];

const ON_POINTS = (Object.keys(ALGORITHMS) as Algorithm[]).filter((algorithm) => algorithm !== 'apriori');
const ON_A_PLANE = ON_POINTS.filter((algorithm) => !MAPS.includes(algorithm));

const only = (...algorithm: Algorithm[]) => ({ when: { algorithm } });
const ofTable = (...algorithm: Algorithm[]) => ({ when: { algorithm, points: ['table'] } });

const count = (title: string, description: string, [least, usual, most]: number[], meta: OptionMeta) =>
  z
    .int()
    .min(least)
    .max(most)
    .default(usual)
    .meta({ title, description, ...meta });

/** Another analysis's option, shown only for some algorithms. */
const borrowed = <Option extends z.ZodType>(option: Option, meta: OptionMeta) =>
  option.meta({ ...option.meta(), ...meta });

const axis = (title: string) =>
  columnOption(title, ['number'], { placeholder: 'Automatic', ...ofTable(...ON_A_PLANE) }).optional();

const place = z.number().min(0).max(CANVAS);
const dab = z.tuple([
  place,
  place,
  z
    .int()
    .min(0)
    .max(PAINTS.length - 1),
]);

/** A painted point: across, up, and its class. */
export type Dab = z.output<typeof dab>;

const { divisive: _, ...MERGING } = LINKAGE_LABELS;
const { classical: __, ...ITERATING } = METHOD_LABELS;

const MEASURED = { ...ofTable('mds').when, input: ['columns'] };
const { distance, p } = distanceOptions(MEASURED);

export const MOST_LEAVES = 16;

export const watchOptions = z
  .strictObject({
    kind: z.literal('watch'),
    algorithm: choiceOption('Algorithm', ALGORITHMS, { description: 'The one to step through.' }).default('kmeans'),
    points: choiceOption(
      'Points',
      { table: 'The table’s rows', ...SHAPES, painted: 'Painted' },
      { description: 'The table’s own rows, or made-up points that you can paint on.', ...only(...ON_POINTS) },
    ).default('table'),
    painted: z
      .array(dab)
      .max(MOST_PAINTED)
      .optional()
      .meta({ description: 'Each painted point’s x and y, from 0 to 10, and its class, from 0 to 3.', hidden: true }),
    from: z.string().optional().meta({
      description: 'The id of the analysis that it came from. The page and the report say how the two differ.',
      hidden: true,
    }),
    x: axis('Across'),
    y: axis('Up'),
    input: borrowed(matrixOptions.input, ofTable('mds')),
    conversion: borrowed(matrixOptions.conversion, { when: { ...ofTable('mds').when, input: ['similarities'] } }),
    classes: columnOption('Classes', ['category', 'number'], {
      description: 'The column that colours the points, and that a model learns to predict.',
      placeholder: 'Automatic',
      ...ofTable(...CLASSIFIERS, ...MAPS),
    }).optional(),
    k: count(
      'Clusters',
      'How many groups to find.',
      [1, 3, MOST_WATCHED_GROUPS],
      only('kmeans', 'mixture', 'hierarchical'),
    ),
    centers: borrowed(centresOption(MOST_WATCHED_GROUPS), { hidden: true }),
    covariance: covarianceOption(only('mixture')),
    linkage: choiceOption('Linkage', MERGING, {
      description: 'How far apart two groups are. Ward and complete give compact groups, and single follows chains.',
      ...only('hierarchical'),
    }).default('average'),
    eps: z
      .number()
      .positive()
      .max(1e300)
      .optional()
      .meta({
        title: 'Radius (eps)',
        description: 'Points this near to each other are neighbours.',
        placeholder: 'Automatic',
        ...only('dbscan'),
      }),
    minPoints: count(
      'Points within the radius',
      'A point with this many neighbours, itself included, is a core point.',
      [1, 5, 100],
      only('dbscan'),
    ),
    method: choiceOption('Method', ITERATING, {
      description: 'Metric fits the distances. Non-metric fits only their order.',
      ...only('mds'),
    }).default('metric'),
    start: choiceOption(
      'Start from',
      { random: 'Random places', usual: 'The usual first guess' },
      {
        description:
          'The analyses start k-means from spread-out points, EM from k-means, scaling from the classical map and t-SNE from principal components. Random places leave more to watch.',
        ...only('kmeans', 'mixture', ...MAPS),
      },
    ).default('random'),
    starts: count('Starts', 'The best of this many runs is played.', [1, 1, 100], {
      when: { algorithm: ['kmeans', 'mixture'], start: ['usual'] },
    }),
    columns: columnsOption('Columns', undefined, {
      description: 'Those that distances are measured on.',
      placeholder: 'Automatic',
      when: { ...MEASURED, algorithm: MAPS },
    }).optional(),
    distance,
    p,
    flip: borrowed(flipOption, { description: 'The numbers of the axes to reverse.', ...only(...MAPS) }),
    perplexity: borrowed(tsneOptions.shape.perplexity, only('tsne')),
    maxLeaves: count('Most leaves', 'The weakest splits are pruned away.', [2, 8, MOST_LEAVES], only('tree')),
    cp: borrowed(binaryOptions.cp.unwrap(), { ...binaryOptions.cp.meta(), advanced: true, ...only('tree') }).default(0),
    minSplit: borrowed(binaryOptions.minSplit.unwrap(), { ...binaryOptions.minSplit.meta(), ...only('tree') }).default(
      2,
    ),
    trees: count('Rounds', 'Each adds a stump: a tree of one split.', [1, 30, 100], only('adaboost')),
    kernel: borrowed(svmOptions.shape.kernel.unwrap(), only('svm')).default('rbf'),
    cost: z
      .number()
      .min(1e-3)
      .max(100)
      .default(1)
      .meta({ ...svmOptions.shape.cost.meta(), ...only('svm') }),
    gamma: borrowed(svmOptions.shape.gamma, { when: { algorithm: ['svm'], kernel: ['rbf'] } }),
    hidden: z
      .array(z.int().min(1).max(32))
      .max(4)
      .default([8, 8])
      .meta({
        title: 'Hidden layers',
        description: 'The units in each layer: up to 4 layers of 32. With no layer, the boundaries are straight.',
        placeholder: 'None',
        widget: 'layers',
        ...only('network'),
      }),
    activation: borrowed(networkOptions.shape.activation.unwrap(), only('network')).default('tanh'),
    epochs: count('Epochs', 'Passes over the points.', [1, 100, 1000], only('network')),
    learningRate: z
      .number()
      .min(1e-4)
      .max(1)
      .default(0.01)
      .meta({ title: 'Learning rate', description: 'The size of each step.', ...only('network') }),
    degree: count('Highest degree', 'The highest power of the last curve.', [1, 15, 20], only('polynomial')),
    maxDepth: count('Greatest depth', 'The depth of the last tree.', [1, 12, 20], only('depth')),
    baskets: z
      .strictObject({
        ...basketOptions,
        items: itemsOption('Items', {
          description: `The first ${MOST_WATCHED_ITEMS} are watched. The commonest make up their number.`,
          placeholder: 'The commonest',
        }),
      })
      .optional()
      .meta({
        title: 'Choose the baskets',
        description: 'Otherwise they are found in the table, or made up.',
        ...only('apriori'),
      }),
    minSupport: borrowed(minSupportOption, only('apriori')),
    standardize: z
      .boolean()
      .default(true)
      .meta({
        title: 'Standardize',
        description: 'Gives every column mean 0 and standard deviation 1, so that its units do not matter.',
        advanced: true,
        ...ofTable('kmeans', 'mixture', 'hierarchical', 'dbscan', ...MAPS),
      }),
    seed: borrowed(seedOption, {
      description: 'Another seed gives another start, another sample and other made-up points.',
      advanced: false,
      ...only(...ON_POINTS),
    }),
  })
  .meta({
    title: 'Watch an algorithm',
    description:
      'How does it work, step by step? k-means, EM, a dendrogram, DBSCAN, MDS, t-SNE, a tree, AdaBoost, an SVM, a neural network, over-fitting, Apriori',
  });

export type WatchOptions = z.output<typeof watchOptions>;
