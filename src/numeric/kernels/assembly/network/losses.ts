// Each returns the summed loss of the rows that `indices` name, and writes `scale` times its slopes by the scores.

/** Half the squared error. */
export function squaredLoss(
  slopes: usize, scores: usize, pitch: usize, targets: usize, indices: usize, rows: usize, scale: f32,
): f64 {
  let loss: f64 = 0;
  for (let row: usize = 0; row < rows; row++) {
    const error = load<f32>(scores + row * pitch) - load<f32>(targets + load<u32>(indices + row * 4) * 4);
    store<f32>(slopes + row * pitch, error * scale);
    loss += <f64>error * error;
  }
  return loss / 2;
}

/** A class this far behind the leader has no chance that counts. */
const VANISHING: f32 = -20;

/** The log loss of a softmax, weighted by class. Two classes have one score, and the padding's zero for the other. */
export function logLoss(
  slopes: usize, scores: usize, pitch: usize, targets: usize, indices: usize, rows: usize, scale: f32,
  classes: usize, classWeights: usize,
): f64 {
  const bytes = classes * 4;
  let loss: f64 = 0;
  for (let row: usize = 0; row < rows; row++, scores += pitch, slopes += pitch) {
    const actual = <usize>load<f32>(targets + load<u32>(indices + row * 4) * 4) * 4;
    const weight = load<f32>(classWeights + actual);
    let greatest = load<f32>(scores);
    for (let k: usize = 4; k < bytes; k += 4) greatest = max(greatest, load<f32>(scores + k));
    let sum: f32 = 0;
    for (let k: usize = 0; k < bytes; k += 4) {
      const lag = load<f32>(scores + k) - greatest;
      const share: f32 = lag < VANISHING ? 0 : Mathf.exp(lag);
      store<f32>(slopes + k, share);
      sum += share;
    }
    loss += weight * (Mathf.log(sum) + (greatest - load<f32>(scores + actual)));
    for (let k: usize = 0; k < bytes; k += 4)
      store<f32>(slopes + k, (load<f32>(slopes + k) / sum - <f32>(k == actual)) * weight * scale);
    if (classes == 2) store<f32>(slopes + 4, 0);
  }
  return loss;
}
