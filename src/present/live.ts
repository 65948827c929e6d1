import type { AnalysisOptions } from '../analyses/registry';
import type { Snapshot } from '../core/work';
import { presentSettling } from './map/embedding';
import { presentField } from './model/auto';
import { presentGrowing } from './model/error-by-trees';
import { presentLearning } from './model/network';
import { presentRace } from './model/race';
import { presentSearch } from './model/tuning-actions';
import type { Presentation, Presenter } from './presentation';

/** By the snapshot's kind. The options are those of the analysis that is running. */
const PRESENTERS: Record<string, Presenter<never, never>> = {
  'error-by-trees': presentGrowing,
  contest: presentRace,
  tuning: presentSearch,
  field: presentField,
  network: presentLearning,
  'settling-map': presentSettling,
};

export const presentSnapshot = (snapshot: Snapshot, options: AnalysisOptions): Presentation =>
  PRESENTERS[snapshot.kind](snapshot as never, options as never);
