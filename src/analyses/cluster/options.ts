import * as z from 'zod';
import { distanceOptions } from '../../clusters/options';
import type { Linkage } from '../../clusters/tree';
import { LIMITS } from '../../core/limits';
import { choiceOption, columnOption, countOption, seedOption, type OptionMeta } from '../../core/options';
import { matrixOptions } from '../matrix';

export const MOST_CLUSTERS = 500;

export const clusterCountOption = (meta?: OptionMeta) =>
  z
    .int()
    .min(1)
    .max(MOST_CLUSTERS)
    .meta({ title: 'Clusters', description: 'How many groups to find.', ...meta });

export const kOption = clusterCountOption().default(3);

export const LINKAGE_LABELS: Record<Linkage, string> = {
  ward: 'Ward',
  average: 'Average',
  complete: 'Complete',
  single: 'Single',
  centroid: 'Centroid',
  divisive: 'Divisive',
};

export const linkageOption = (meta?: OptionMeta) =>
  choiceOption('Linkage', LINKAGE_LABELS, {
    description:
      'How far apart two groups are. Ward and complete give compact groups, single follows chains, and divisive splits from the top.',
    ...meta,
  }).default('ward');

export const covarianceOption = (meta?: OptionMeta) =>
  choiceOption(
    'Shape',
    { full: 'Any ellipse', diagonal: 'Ellipse along the columns', spherical: 'Sphere' },
    { description: 'The covariance that each cluster may have. Freer shapes need more rows.', ...meta },
  ).default('full');

/** For a method that needs nothing but distances, and so can also start from a ready-made matrix. */
export const anyDistanceOptions = (when?: OptionMeta['when']) => ({
  ...distanceOptions({ ...when, input: ['columns'] }),
  input: matrixOptions.input.meta({ ...matrixOptions.input.unwrap().meta(), advanced: true, when }),
  conversion: matrixOptions.conversion,
});

const drawnColumn = (title: string) =>
  columnOption(title, ['number'], {
    description: 'Choose both to draw the clusters on two columns.',
    placeholder: 'Principal component',
    advanced: true,
  }).optional();

const rowSample = z.strictObject({
  size: countOption(0, LIMITS.rows),
  sampled: countOption(0, LIMITS.rows),
  fingerprints: z.string(),
});

/** A group of `size` rows, of which `sampled` have one of the `fingerprints`. */
export type RowSample = z.output<typeof rowSample>;

const namedRowsOption = z.strictObject({ clusters: z.array(rowSample), others: rowSample.optional() });

/** The rows of each of `names`, and all the other rows that were clustered with them. */
export type NamedRows = z.output<typeof namedRowsOption>;

/** What every method takes last. */
export const reportOptions = {
  truth: columnOption('Known classes', ['category', 'number'], {
    description: 'Scores the clusters against this column, which plays no part in finding them.',
    placeholder: 'None',
  }).optional(),
  names: z.array(z.string()).optional().meta({
    title: 'Names',
    description: 'What to call each cluster, here and in an added column.',
    widget: 'clusterNames',
  }),
  namedRows: namedRowsOption.optional().meta({
    description:
      'The page’s record of the rows that each name was given to, which the name follows. Without it, names go by the clusters’ order.',
    hidden: true,
  }),
  x: drawnColumn('Draw across'),
  y: drawnColumn('Draw up'),
  silhouette: z.boolean().default(true).meta({
    title: 'Silhouettes',
    description: 'Measures how well each row fits its cluster, which compares all pairs of rows.',
    advanced: true,
  }),
  seed: seedOption,
};

export type ReportOptions = z.output<z.ZodObject<typeof reportOptions>>;
