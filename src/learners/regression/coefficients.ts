import { orNull } from '../../numeric/summary';

/** A coefficient's row in a summary. `criticalValue` is half the 95% interval, in standard errors. */
export function coefficientOf(
  { estimate, standardError, standardized }: { estimate: number; standardError: number; standardized: number },
  criticalValue: number,
  twoSided: (statistic: number) => number,
) {
  return {
    estimate: orNull(estimate),
    standardError: orNull(standardError),
    statistic: orNull(estimate / standardError),
    pValue: orNull(twoSided(estimate / standardError)),
    lower: orNull(estimate - criticalValue * standardError),
    upper: orNull(estimate + criticalValue * standardError),
    standardized: orNull(standardized),
  };
}

export type Coefficient = ReturnType<typeof coefficientOf>;
