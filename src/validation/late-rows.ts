import { sortedPresent } from '../numeric/sort';

const SAMPLE = 5000;
const EARLY_SHARE = 0.7;

/** The value from which about the last 30% of the rows run, unless all are equal. */
export function startOfLateRows(values: Float64Array): number | undefined {
  const stride = Math.ceil(values.length / SAMPLE);
  const sample = sortedPresent(Float64Array.from({ length: values.length / stride }, (_, i) => values[i * stride]));
  return sample.subarray(sample.length * EARLY_SHARE).find((value) => value > sample[0]);
}
