import { onTestFinished } from 'vitest';

const now = performance.now.bind(performance);
let [ahead, leap] = [0, 0];
// Never put back: a clock that ran backwards would keep later tests from ever ending a slice.
performance.now = () => now() + (ahead += leap);

/** For the rest of the test, each look at the clock finds a second gone, so work reports at every yield on any machine. */
export function hurryTheClock() {
  leap = 1000;
  onTestFinished(() => void (leap = 0));
}
