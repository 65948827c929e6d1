import { orNull } from '../../numeric/summary';

/** A coefficient's row in a summary. `reach` is half the 95% interval in standard errors. */
export function coefficientOf(
  { estimate, standardError, standardized }: { estimate: number; standardError: number; standardized: number },
  reach: number,
  twoSided: (statistic: number) => number,
) {
  return {
    estimate: orNull(estimate),
    standardError: orNull(standardError),
    statistic: orNull(estimate / standardError),
    pValue: orNull(twoSided(estimate / standardError)),
    lower: orNull(estimate - reach * standardError),
    upper: orNull(estimate + reach * standardError),
    standardized: orNull(standardized),
  };
}

export type Coefficient = ReturnType<typeof coefficientOf>;
