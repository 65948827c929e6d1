import * as z from 'zod';
import { spaceOptions } from '../../../clusters/options';
import { countOption, seedOption } from '../../../core/options';
import { colourOption } from '../../cloud';
import { flipOption, labelOption } from '../drawing';

const drawing = { colour: colourOption, label: labelOption(), flip: flipOption };

export const tsneOptions = z
  .strictObject({
    kind: z.literal('tsne'),
    ...spaceOptions(),
    perplexity: z.number().min(2).max(200).default(30).meta({
      title: 'Perplexity',
      description: 'About how many neighbours each row heeds. More shows larger shapes, and less detail.',
    }),
    ...drawing,
    iterations: countOption(50, 5000).default(500).meta({
      title: 'Iterations',
      description: 'Those after the first 250, in which groups form.',
      advanced: true,
    }),
    seed: seedOption,
  })
  .meta({ title: 't-SNE', description: 'Which rows are neighbours? A map that sets groups apart.' });

export const umapOptions = z
  .strictObject({
    kind: z.literal('umap'),
    ...spaceOptions(),
    neighbours: countOption(3, 200).default(15).meta({
      title: 'Neighbours',
      description: 'How many rows, itself included, each is linked to. More shows larger shapes, and less detail.',
    }),
    minDistance: z.number().min(0).max(1).default(0.1).meta({
      title: 'Least distance',
      description: 'How tightly neighbours pack on the map. Lower gives denser groups.',
    }),
    ...drawing,
    epochs: countOption(10, 5000).optional().meta({
      title: 'Epochs',
      description: 'Passes over the links.',
      placeholder: '500, or 200 past 10,000 rows',
      advanced: true,
    }),
    seed: seedOption,
  })
  .meta({ title: 'UMAP', description: 'Which rows are neighbours? A quicker map, with tighter groups.' });

export type EmbeddingOptions = z.output<typeof tsneOptions> | z.output<typeof umapOptions>;

export const EMBEDDING_TITLES = { tsne: 't-SNE', umap: 'UMAP' };
