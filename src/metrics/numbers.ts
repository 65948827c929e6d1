import { correlation, mean, orNull } from '../numeric/summary';

/** Scores for a predicted number. `r2` is 1 - SSE/SST on these rows; `inputCount` is what adjusted R² charges for. */
export function scoreNumbers(actual: Float64Array, predicted: Float64Array, inputCount: number) {
  const rows = actual.length;
  const centre = mean(actual);
  let squared = 0;
  let absolute = 0;
  let relative = 0;
  let size = 0;
  let spread = 0;
  for (let i = 0; i < rows; i++) {
    const error = Math.abs(actual[i] - predicted[i]);
    squared += error * error;
    absolute += error;
    relative += error / Math.abs(actual[i]);
    size += Math.abs(actual[i]);
    spread += (actual[i] - centre) * (actual[i] - centre);
  }
  const r2 = 1 - squared / spread;
  const r = correlation(actual, predicted);
  return {
    rows,
    rmse: orNull(Math.sqrt(squared / rows)),
    mae: orNull(absolute / rows),
    mse: orNull(squared / rows),
    mape: orNull(relative / rows),
    wmape: orNull(absolute / size),
    r2: orNull(r2),
    adjustedR2: rows > inputCount + 1 ? orNull(1 - ((1 - r2) * (rows - 1)) / (rows - inputCount - 1)) : null,
    correlationR2: orNull(r * r),
  };
}

export type NumberScores = ReturnType<typeof scoreNumbers>;
