import { correlation, mean, orNull } from '../numeric/summary';

/**
 * Scores for a predicted number. `r2` and `rae` compare with the mean of these rows, and `inputCount` is what adjusted
 * R² charges for. The rows are those of `repeats` validations, pooled.
 */
export function scoreNumbers(actual: Float64Array, predicted: Float64Array, inputCount: number, repeats = 1) {
  const count = actual.length;
  const rows = Math.round(count / repeats);
  const centre = mean(actual);
  let squared = 0;
  let absolute = 0;
  let relative = 0;
  let size = 0;
  let spread = 0;
  let deviation = 0;
  let excess = 0;
  for (let i = 0; i < count; i++) {
    const error = Math.abs(actual[i] - predicted[i]);
    squared += error * error;
    absolute += error;
    relative += error / Math.abs(actual[i]);
    size += Math.abs(actual[i]);
    spread += (actual[i] - centre) * (actual[i] - centre);
    deviation += Math.abs(actual[i] - centre);
    excess += predicted[i] - actual[i];
  }
  const total = Math.abs(centre * count);
  const r2 = 1 - squared / spread;
  const r = correlation(actual, predicted);
  return {
    rows,
    rmse: orNull(Math.sqrt(squared / count)),
    mae: orNull(absolute / count),
    mse: orNull(squared / count),
    mape: orNull(relative / count),
    wmape: orNull(absolute / size),
    rae: orNull(absolute / deviation),
    // A total that is only rounding error, as of a centred column, is no base for a share.
    bias: total > 1e-9 * size ? orNull(excess / total) : null,
    r2: orNull(r2),
    adjustedR2: rows > inputCount + 1 ? orNull(1 - ((1 - r2) * (rows - 1)) / (rows - inputCount - 1)) : null,
    correlationR2: orNull(r * r),
  };
}

export type NumberScores = ReturnType<typeof scoreNumbers>;
