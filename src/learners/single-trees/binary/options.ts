import * as z from 'zod';
import { choiceOption, countOption, seedOption } from '../../../core/options';
import { whole } from '../../../core/words';
import { depthOption } from '../options';

const USUAL_FOLDS = 10;
const MOST_ROWS_VALIDATED_UNASKED = 20_000;

/** What CART and QUEST both ask. The defaults are rpart's. */
export const binaryOptions = {
  prune: choiceOption(
    'Prune',
    { none: 'At the complexity below', minimum: 'At the least error', oneSe: 'By one standard error' },
    { description: 'Cross-validation can pick the tree with the least error, or the smallest that comes close to it.' },
  ).default('none'),
  cp: z.number().min(0).max(1).default(0.01).meta({
    title: 'Complexity (cp)',
    description: 'A split must remove more than this share of the root’s error. Lower values grow larger trees.',
  }),
  maxLeaves: countOption(1).optional().meta({
    title: 'Most leaves',
    description: 'Prunes the weakest splits until no more leaves than this are left.',
    placeholder: 'No limit',
  }),
  maxDepth: depthOption(30),
  minSplit: countOption(2)
    .default(20)
    .meta({ title: 'Fewest rows to split', description: 'A node with fewer rows becomes a leaf.', advanced: true }),
  minLeaf: countOption(1).optional().meta({
    title: 'Fewest rows in a leaf',
    description: 'By default a third of the fewest rows to split.',
    placeholder: 'Automatic',
    advanced: true,
  }),
  purity: z.number().min(0).max(1).default(1).meta({
    title: 'Pure enough',
    description: 'A node becomes a leaf once one class has this share of it.',
    target: 'category',
    advanced: true,
  }),
  surrogates: countOption(0, 20).default(5).meta({
    title: 'Surrogates',
    description: 'How many other inputs may stand in at a split for a row with a gap.',
    advanced: true,
  }),
  folds: countOption(0, 100)
    .refine((folds) => folds !== 1, 'use 2 folds or more, or 0 for none')
    .optional()
    .meta({
      title: 'Folds for pruning',
      description: `By default ${USUAL_FOLDS}, but none above ${whole(MOST_ROWS_VALIDATED_UNASKED)} rows unless pruning needs them.`,
      placeholder: 'Automatic',
      advanced: true,
    }),
  seed: seedOption,
};

export type BinaryOptions = z.output<z.ZodObject<typeof binaryOptions>>;

export const withLeafSize = <Options extends BinaryOptions>(options: Options) => ({
  ...options,
  minLeaf: options.minLeaf ?? Math.max(1, Math.round(options.minSplit / 3)),
});

/** How many folds to grow. Those that do not prune only fill in the cp table, so they wait for a `reported` fit. */
export function foldsFor({ prune, folds }: BinaryOptions, rows: number, reported: boolean): number {
  if (prune === 'none' && !reported) return 0;
  return Math.min(rows, folds ?? (prune !== 'none' || rows <= MOST_ROWS_VALIDATED_UNASKED ? USUAL_FOLDS : 0));
}

export const binarySpace = () => ({ cp: [0.0003, 0.001, 0.003, 0.01, 0.03], minLeaf: [2, 7, 20, 50] });
