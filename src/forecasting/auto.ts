import { addMultiple } from '../numeric/vectors';
import { searchArima } from './arima/search';
import { ets } from './ets/search';
import { plainFit, type Projection, type Series } from './model';
import { theta } from './theta';

export function auto({ values, period, inputs = [] }: Series, horizon: number): Projection {
  if (inputs.length > 0) return searchArima(values, period, inputs, horizon);
  const parts = [
    ets(values, period, horizon),
    theta(values, period, horizon),
    searchArima(values, period, [], horizon),
  ];
  const averaged = (field: 'mean' | 'standardErrors' | 'fitted') =>
    parts.reduce<Float64Array>(
      (sum, part) => addMultiple(sum, 1 / parts.length, part[field]),
      new Float64Array(parts[0][field].length),
    );
  return {
    mean: averaged('mean'),
    standardErrors: averaged('standardErrors'),
    fitted: averaged('fitted'),
    fit: {
      ...plainFit('auto', 'Combination', 0),
      sigma: null,
      parts: parts.map(({ fit }) => ({ ...fit, weight: 1 / parts.length })),
    },
  };
}
