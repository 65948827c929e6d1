import * as z from 'zod';
import { Problem } from '../core/problem';
import { tableReshaped } from './shared';
import { defineStep } from './step';

export const result = defineStep({
  options: z
    .strictObject({
      kind: z.literal('result'),
      analysis: z.string().meta({
        title: 'Analysis',
        description: 'The id of a forecast, or of association rules, of a table that this one branches from.',
        hidden: true,
      }),
    })
    .meta({
      title: 'Take a result as the table',
      description: 'The rows become an analysis’s forecasts or rules, and follow every change to that analysis.',
    }),
  describe: ({ analysis }) => `Take the result of ${analysis}`,
  apply(_table, { tabled }, _learned, { work }) {
    if (!tabled) throw new Problem('No analysis is chosen. Remove the step.');
    return tabled.make(work);
  },
  rows: 'regroups',
  effect: tableReshaped,
  target: {
    sources: ({ tabled }, target) => (tabled?.adds.includes(target) ? tabled.reads : []),
    mixes: ({ tabled }, name) => (tabled?.adds.includes(name) ? [] : undefined),
  },
});
