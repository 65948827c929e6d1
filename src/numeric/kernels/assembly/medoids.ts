import { total } from './vector';

// @ts-ignore: AssemblyScript allows decorators on functions.
@inline
function addAt(changes: usize, label: u32, amount: f64): void {
  store<f64>(changes + usize(label) * 8, load<f64>(changes + usize(label) * 8) + amount);
}

/**
 * FastPAM's swap gains: for a candidate medoid at the distances `apart`, adds to `changes` what it saves the items of
 * each medoid if that one leaves, and returns what it saves whichever leaves. Items have their nearest two distances in
 * `first` and `second`. It is quickest where equal `labels` lie together. Arrays are padded with zeros to an even
 * length.
 */
export function weighNewcomer(apart: usize, first: usize, second: usize, labels: usize, count: usize, changes: usize): f64 {
  let shared = f64x2.splat(0);
  let run = shared;
  let label = load<u32>(labels);
  let twice = u64(label) * 0x100000001;
  for (let i: usize = 0; i < count * 8; i += 16, labels += 8) {
    const distance = v128.load(apart + i);
    const nearest = v128.load(first + i);
    const next = v128.load(second + i);
    shared = f64x2.add(shared, f64x2.sub(f64x2.pmin(distance, nearest), nearest));
    const saved = f64x2.sub(f64x2.pmin(f64x2.pmax(distance, nearest), next), next);
    if (load<u64>(labels) == twice) {
      run = f64x2.add(run, saved);
      continue;
    }
    addAt(changes, label, total(run));
    addAt(changes, load<u32>(labels), f64x2.extract_lane(saved, 0));
    run = f64x2.replace_lane(saved, 0, 0);
    label = load<u32>(labels, 4);
    twice = u64(label) * 0x100000001;
  }
  addAt(changes, label, total(run));
  return total(shared);
}
