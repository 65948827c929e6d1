import * as z from 'zod';
import { choiceOption, columnsOption, countOption, seedOption } from '../../../core/options';
import { stoppingOptions } from '../../early-stopping';
import { positiveOption } from '../../regression/options';
import { learningRateOption, shallowDepthOption, treesOption } from '../options';

const trees = treesOption(
  'Each tree corrects those before it. By default, as many as do best on folds of the training rows.',
);

const shareOption = (usual: number, title: string, description: string) =>
  z.number().min(0.01).max(1).default(usual).meta({ title, description, advanced: true });

const monotoneOption = (title: string, moves: string) =>
  columnsOption(title, ['number', 'date'], {
    description: `As one of these rises, the prediction or the chance of the positive class never ${moves}.`,
    placeholder: 'No input',
    advanced: true,
  }).optional();

export const boostingOptions = z
  .strictObject({
    kind: z.literal('boosting'),
    trees: trees
      .unwrap()
      .optional()
      .meta({ ...trees.meta(), placeholder: 'Automatic' }),
    maxDepth: shallowDepthOption(6),
    learningRate: learningRateOption(0.05, 1),
    loss: choiceOption(
      'Loss',
      { squared: 'Squared error', absolute: 'Absolute error', quantile: 'Quantile', poisson: 'Poisson' },
      {
        description: 'Squared error predicts means, and absolute error medians. Poisson suits counts.',
        target: 'number',
      },
    ).default('squared'),
    quantile: z
      .number()
      .min(0.001)
      .max(0.999)
      .default(0.9)
      .meta({
        title: 'Quantile',
        description: 'The share of rows that should lie at or below their prediction.',
        when: { loss: ['quantile'] },
        target: 'number',
      }),
    increasing: monotoneOption('Rises with', 'falls'),
    decreasing: monotoneOption('Falls with', 'rises'),
    minLeaf: countOption(1).optional().meta({
      title: 'Fewest rows in a leaf',
      description:
        'Larger leaves smooth over a noisy target. By default 10, more for a far quantile, or a twentieth of the rows if fewer.',
      placeholder: 'Automatic',
      advanced: true,
    }),
    leafPenalty: z.number().min(0).max(1e6).default(1).meta({
      title: 'Leaf penalty',
      description: 'An L2 penalty, which shrinks the step of a leaf with few rows.',
      advanced: true,
    }),
    rowShare: shareOption(
      0.7,
      'Share of rows for each tree',
      'Below 1, each tree learns from a fresh random sample, which often predicts better.',
    ),
    columnShare: shareOption(
      0.4,
      'Share of columns for each split',
      'Below 1, each split chooses among inputs drawn at random.',
    ),
    levelSmoothing: z.number().min(0).max(1e6).default(10).meta({
      title: 'Smoothing of levels',
      description: 'A category’s level with far fewer rows than this is treated as an average one.',
      advanced: true,
    }),
    cuts: choiceOption(
      'Cuts',
      { best: 'The best of each input', random: 'One at random for each input' },
      { description: 'Random cuts need more trees, and give smoother predictions.', advanced: true },
    ).default('best'),
    splits: choiceOption(
      'Choose splits by',
      { newton: 'Slope and curvature (Newton)', gradient: 'Slope alone (Friedman)' },
      { description: 'Newton’s way attends more to rows of rare classes.', target: 'category', advanced: true },
    ).default('newton'),
    ...stoppingOptions('trees', 20),
    positive: positiveOption,
    seed: seedOption,
  })
  .meta({ title: 'Gradient boosting', description: 'Small trees in turn, each fitted to the error that is left.' });

export type BoostingOptions = z.output<typeof boostingOptions>;
