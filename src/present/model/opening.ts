import type { OptionsOf, ResultOf } from '../../analyses/analysis';
import type { compare } from '../../analyses/model/compare';
import { learnerFor } from '../../learners/registry';
import { parseFormula } from '../../table/formula/formula';
import type { Action } from '../action';

type Result = ResultOf<typeof compare>;

/** A target of 0 and 1 that another entrant made a number would, alone, be read as classes. */
function keptAsNumber(formula: string, { view }: Result, name: string): string {
  if (!view[name]?.points?.actual.every((value) => value === 0 || value === 1)) return formula;
  const { scale, asNumber } = parseFormula(formula);
  return scale || asNumber ? formula : formula.replace(/^\s*(`[^`]*`|[^~]*?)\s*~/, 'I($1) ~');
}

/** Opens a ranked model as an analysis of its own, which gives the same predictions on the same split. */
export function openingOf(name: string, result: Result, options: OptionsOf<typeof compare>): Action {
  const { validation, cutoff, profit, smearing } = options;
  const { formula = options.formula, ...learner } = options.learners[name];
  return {
    label: `Open ${name} as its own analysis`,
    analysis: {
      kind: 'model',
      formula: keptAsNumber(formula, result, name),
      learner: learnerFor(learner).takesGaps ? learner : { ...learner, fillGaps: true },
      validation,
      positive: result.classes?.length === 2 ? result.positive : options.positive,
      cutoff,
      profit,
      smearing,
    },
  };
}
