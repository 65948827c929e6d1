import * as z from 'zod';
import { parseFormula } from '../../table/formula/formula';

/** What `model` and `compare` both ask. */
export const formulaOption = z.string().meta({
  title: 'Formula',
  description: 'The target, then ~, then the inputs. A dot stands for every other column.',
  widget: 'formula',
});

export const decisionOptions = {
  positive: z
    .union([z.string(), z.number().transform(String)])
    .optional()
    .meta({
      title: 'Positive class',
      description: 'Of two classes, the one to find.',
      placeholder: 'The last class',
      widget: 'targetLevel',
      advanced: true,
    }),
  cutoff: z
    .number()
    .min(0)
    .max(1)
    .default(0.5)
    .meta({ title: 'Cut-off', description: 'A row is called positive above this probability.', advanced: true }),
};

/** The target's name for a title, even while the formula is being typed. */
export function targetNameIn(formula: string): string {
  try {
    return parseFormula(formula).target;
  } catch {
    return formula.split('~')[0].trim() || '…';
  }
}
