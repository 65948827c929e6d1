import { log } from '../../numeric/portable';
import { autocovariances, type Lags } from './polynomials';

/** Once the prediction variance is this near the errors' own, the gain has settled. */
const SETTLED = 1e-11;

/** The next entry of a window of the process's forecasts, which past the moving average follow the autoregression. */
function continued(ar: Lags, used: readonly number[], window: Float64Array, end: number): number {
  let sum = 0;
  for (let j = 0; j < used.length; j++) sum += ar[used[j]] * window[end - 1 - used[j]];
  return sum;
}

/**
 * The Kalman filter of a stationary ARMA process, by the Chandrasekhar recursions (Morf, Sidhu and Kailath, 1974), whose
 * cost grows with the size of the state and not with its square. The state is the next forecasts, so it slides along one array.
 *
 * For each column it writes its one-step errors, each over its standard deviation, to `whitened`, and its forecasts to
 * `predicted`: one step ahead through the history, and then from its end. Returns the log determinant of the covariance,
 * or Infinity if the process is not stationary.
 */
export function whiten(
  ar: Lags,
  ma: Lags,
  columns: readonly Float64Array[],
  { whitened, predicted, spare }: Workspace,
): number {
  const count = columns[0].length;
  const size = Math.max(ar.length, ma.length + 1);
  const covariances = autocovariances(ar, ma, size + 1);
  if (!covariances) return Infinity;
  const used: number[] = [];
  for (let j = 0; j < ar.length; j++) if (ar[j] !== 0) used.push(j);
  const gain = covariances.subarray(1);
  // The change in the state's covariance has rank one, and `spare` holds its vector.
  spare.set(gain);
  for (const forecasts of predicted) forecasts.fill(0, 0, size);
  let variance = covariances[0];
  let determinant = 1;
  let logs = 0;

  for (let t = 0; t < count; t++) {
    if (!(variance > 0.5)) return Infinity;
    const precision = 1 / variance;
    const root = Math.sqrt(precision);
    for (let c = 0; c < columns.length; c++) {
      const forecasts = predicted[c];
      const error = columns[c][t] - forecasts[t];
      const pull = error * precision;
      whitened[c][t] = error * root;
      forecasts[t + size] = continued(ar, used, forecasts, t + size);
      for (let i = 0; i < size; i++) forecasts[t + 1 + i] += pull * gain[i];
    }
    if (variance - 1 < SETTLED) continue;
    determinant *= variance;
    if (determinant > 1e100) {
      logs += log(determinant);
      determinant = 1;
    }
    const reflection = spare[t] * precision;
    spare[t + size] = continued(ar, used, spare, t + size);
    if (reflection === 0) continue;
    for (let i = 0; i < size; i++) {
      const change = spare[t + 1 + i];
      spare[t + 1 + i] = change - reflection * gain[i];
      gain[i] -= reflection * change;
    }
    variance *= 1 - reflection * reflection;
  }
  return logs + log(determinant);
}

export type Workspace = ReturnType<typeof workspaceFor>;

/** Room to whiten the columns with a state of up to `size`. */
export const workspaceFor = (columns: readonly Float64Array[], size: number) => ({
  whitened: columns.map(({ length }) => new Float64Array(length)),
  predicted: columns.map(({ length }) => new Float64Array(length + size)),
  spare: new Float64Array(columns[0].length + size),
});
