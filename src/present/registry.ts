import type { AnalysisResult } from '../analyses/analysis';
import type { AnalysisOptions } from '../analyses/registry';
import { presentDistribution } from './explore/distribution';
import { presentCompare } from './model/compare';
import { presentModel } from './model/model';
import type { Presenter } from './presentation';
import { presentProfile } from './profile';
import { presentRows } from './rows';

const PRESENTERS: Record<AnalysisOptions['kind'], Presenter<never, never>> = {
  distribution: presentDistribution,
  profile: presentProfile,
  rows: presentRows,
  model: presentModel,
  compare: presentCompare,
};

export const present = (result: AnalysisResult, options: AnalysisOptions) =>
  PRESENTERS[options.kind](result as never, options as never);
