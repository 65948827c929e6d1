import type { LearnerOptions } from '../../learners/registry';
import type { Tab } from '../presentation';

const OFFERS = [
  { calibrate: 'sigmoid', label: 'Calibrate by Platt scaling' },
  { calibrate: 'isotonic', label: 'Calibrate by isotonic regression' },
  { calibrate: undefined, label: 'Do not calibrate' },
] as const;

/** Where held-out rows show how well the probabilities are calibrated, that tab offers the other choices. */
export function withCalibration(tab: Tab, learner: LearnerOptions, isTested: boolean): Tab {
  if (tab.title !== 'Calibration' || !isTested) return tab;
  const actions = OFFERS.filter(({ calibrate }) => calibrate !== learner.calibrate).map(({ calibrate, label }) => ({
    label,
    isMinor: true,
    options: { learner: { ...learner, calibrate } },
  }));
  return { ...tab, blocks: [...tab.blocks, { type: 'actions', actions }] };
}
