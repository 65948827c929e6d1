import * as z from 'zod';
import { keyedByText } from '../../core/options';

/** What the recipe's `data` may say about reading, besides the file's name. What is left out is guessed. */
export const readOptions = z.strictObject({
  label: z.string().optional(),
  types: keyedByText(z.enum(['number', 'category', 'date'])).optional(),
});

export type ReadOptions = z.output<typeof readOptions>;
