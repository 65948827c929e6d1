import * as z from 'zod';
import { choiceOption, levelName } from '../../core/options';
import { USUAL_CUTOFF } from '../../metrics/classes';
import { parseFormula } from '../../table/formula/formula';

// What `model` and `compare` both ask.

export const formulaOption = z.string().meta({
  title: 'Formula',
  description:
    'The target, then ~, then the inputs. A dot stands for every other column but identifiers and added results.',
  widget: 'formula',
});

const amount = (title: string, usual: number, description: string) =>
  z.number().min(-1e12).max(1e12).default(usual).meta({ title, description });

const stakesOption = z
  .strictObject({
    truePositiveGain: amount('Gain of a find', 1, 'For each positive row that is called positive.'),
    falsePositiveCost: amount('Cost of a false alarm', 1, 'For each negative row that is called positive.'),
    falseNegativeCost: amount('Cost of a miss', 0, 'For each positive row that is called negative.'),
    trueNegativeGain: amount('Gain of a right pass', 0, 'For each negative row that is called negative.'),
  })
  .meta({ title: 'Profit', description: 'Of two classes, what each outcome is worth.', twoClasses: true });

export const scoringOptions = {
  positive: levelName.optional().meta({
    title: 'Positive class',
    description:
      'Of two classes, the one to find: by default 1, yes or true, else the rarer. A cut-off or costs with no class named are for the last.',
    // The formula's control shows it, beside the target.
    hidden: true,
  }),
  cutoff: z.number().min(0).max(1).default(USUAL_CUTOFF).meta({
    title: 'Cut-off',
    description: 'Of two classes, a row is called positive above this probability.',
    widget: 'slider',
    twoClasses: true,
  }),
  profit: stakesOption.optional(),
  smearing: z.boolean().default(false).meta({
    title: 'Predict means after a logarithm',
    description: 'Undoing a logarithm predicts medians, whose total runs low. Duan’s smearing scales them up to means.',
    target: 'number',
    advanced: true,
  }),
  intervals: choiceOption(
    'Prediction intervals',
    { conformal: 'Conformal', none: 'None' },
    {
      description:
        'Predict adds a 95% interval to each number: exact for linear regression, and otherwise conformal, from held-out errors.',
      placeholder: 'Automatic',
      target: 'number',
      advanced: true,
    },
  ).optional(),
};

/** Its fit is read for its own sake, so the page starts it on all rows. Any other learner is there to predict. */
export const explainsFirst = ({ kind }: { kind: string }) => kind === 'linear' || kind === 'logistic';

/** The target's name for a title, even while the formula is being typed. */
export function targetNameIn(formula: string): string {
  try {
    return parseFormula(formula).target;
  } catch {
    return formula.split('~')[0].trim() || '…';
  }
}
