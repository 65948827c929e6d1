import * as z from 'zod';
import { choiceOption, seedOption } from '../../core/options';

export const svmOptions = z
  .strictObject({
    kind: z.literal('svm'),
    kernel: choiceOption(
      'Kernel',
      { rbf: 'Radial (RBF)', linear: 'Linear' },
      { description: 'A radial kernel can follow any curve. A linear one gives each input a weight.' },
    ).default('rbf'),
    cost: z.number().min(1e-6).max(1e6).default(1).meta({
      title: 'Cost (C)',
      description: 'The charge for a row on the wrong side of the margin. More follows the training rows more closely.',
    }),
    gamma: z
      .number()
      .min(1e-6)
      .max(1e6)
      .optional()
      .meta({
        title: 'Gamma (γ)',
        description: 'More shortens each row’s reach, which allows tighter curves. By default 1 over the columns.',
        placeholder: 'Automatic',
        when: { kernel: ['rbf'] },
      }),
    epsilon: z.number().min(0).max(10).default(0.1).meta({
      title: 'Epsilon (ε)',
      description: 'Errors up to this many standard deviations of the target cost nothing.',
      target: 'number',
    }),
    seed: seedOption,
  })
  .meta({
    title: 'Support vector machine',
    description: 'The widest margin between classes, or the flattest tube around numbers, straight or curved.',
  });

export type SvmOptions = z.output<typeof svmOptions>;
