import * as z from 'zod';
import { spaceOptions } from '../../clusters/options';
import { choiceOption, columnOption, columnsOption, countOption, levelName, seedOption } from '../../core/options';
import { labelOption } from '../map/drawing';

export const DETECTOR_LABELS = {
  isolation: 'Isolation forest',
  lof: 'Local outlier factor',
  mahalanobis: 'Mahalanobis distance',
};

const ISOLATION = { method: ['isolation'] };
const LOF = { method: ['lof'] };

export const anomalyOptions = z
  .strictObject({
    kind: z.literal('anomalies'),
    method: choiceOption('Method', DETECTOR_LABELS, {
      description:
        'The forest finds rows that are easy to set apart, and takes gaps. The factor finds rows far from their own neighbours, and the distance those that break the columns’ correlations.',
    }).default('isolation'),
    columns: columnsOption('Columns', undefined, {
      description: 'Numbers, dates and categories.',
      placeholder: 'All numbers',
    }).optional(),
    withGaps: z.boolean().default(false).meta({
      title: 'Score rows with gaps',
      description:
        'They are judged on the values that they have. Otherwise they are left out, as by the other methods.',
      when: ISOLATION,
    }),
    neighbours: countOption(1, 200)
      .default(20)
      .meta({ title: 'Neighbours', description: 'A group smaller than this can be found odd as a whole.', when: LOF }),
    standardize: spaceOptions(LOF).standardize,
    top: countOption(1, 1000).default(10).meta({ title: 'Rows to list', description: 'The oddest come first.' }),
    row: z.int().min(1).max(1e9).optional().meta({
      title: 'Row to explain',
      description: 'Its number in the file.',
      placeholder: 'The oddest',
    }),
    label: labelOption(),
    truth: columnOption('Known anomalies', ['category', 'number'], {
      description: 'A column of two values to score the ranking against. It plays no part in the scores.',
      placeholder: 'None',
    }).optional(),
    positive: levelName.optional().meta({
      title: 'Value of an anomaly',
      description: 'The value in that column which marks one.',
      placeholder: '1, yes, or the rarer',
      whenGiven: { truth: true },
    }),
    trees: countOption(1, 1000)
      .default(200)
      .meta({ title: 'Trees', description: 'More give steadier scores.', advanced: true, when: ISOLATION }),
    sampleSize: countOption(2, 2048).default(256).meta({
      title: 'Rows for each tree',
      description: 'Small samples keep a group of anomalies from hiding one another.',
      advanced: true,
      when: ISOLATION,
    }),
    seed: seedOption.meta({ ...seedOption.meta(), when: ISOLATION }),
  })
  .meta({ title: 'Anomalies', description: 'Which rows are odd, and why?' });

export type AnomalyOptions = z.output<typeof anomalyOptions>;

export const scoresGaps = ({ method, withGaps }: AnomalyOptions) => withGaps && method === 'isolation';
