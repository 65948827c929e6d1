import { termsInFormula } from '../../../table/formula/edit';
import { useScope } from '../scope';
import { useModel } from './ModelScope';
import { dotOf, unlessFaulty } from './target';

/** The code of each factor in the terms of the form's formula, such as `log(price)`. */
export function useFactors(): Set<string> {
  const { root } = useScope();
  const { facts, target } = useModel();
  const { dot } = dotOf(facts, target?.traits.name ?? '', root);
  return new Set(unlessFaulty(() => termsInFormula(String(root.formula), dot).flat()));
}
