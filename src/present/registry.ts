import type { AnalysisResult } from '../analyses/analysis';
import type { AnalysisOptions } from '../analyses/registry';
import { presentDistribution } from './explore/distribution';
import type { Presenter } from './presentation';
import { presentProfile } from './profile';
import { presentRows } from './rows';

const PRESENTERS: Record<AnalysisOptions['kind'], Presenter<never, never>> = {
  distribution: presentDistribution,
  profile: presentProfile,
  rows: presentRows,
};

export const present = (result: AnalysisResult, options: AnalysisOptions) =>
  PRESENTERS[options.kind](result as never, options as never);
