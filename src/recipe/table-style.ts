import * as z from 'zod';

export const MOST_DECIMALS = 6;

export const tableStyleSchema = z.strictObject({
  decimals: z.int().min(0).max(MOST_DECIMALS).optional().meta({
    title: 'Decimals',
    description: 'For every statistic in a table. Without it, each column takes those that suit its values.',
  }),
  apa: z.boolean().optional().meta({
    title: 'APA style',
    description: 'Three rules, italic symbols, and no zero before the point of a p-value or a correlation.',
  }),
});

/** How the tables of results are written. It changes no result. */
export type TableStyle = z.output<typeof tableStyleSchema>;
