import * as z from 'zod';
import { memberOf, oneOfKinds } from '../core/options';
import { ownStepsOption } from '../steps/registry';
import type { Analysis } from './analysis';
import { distribution } from './explore/distribution';
import { profile } from './explore/profile';
import { rows } from './explore/rows';
import { compare } from './model/compare';
import { model } from './model/model';

export const ANALYSES = [profile, distribution, rows, model, compare];

export const analysisOptions = oneOfKinds(ANALYSES, {
  id: z.string().min(1).meta({ hidden: true }),
  steps: ownStepsOption,
});

/** An analysis as the recipe holds it. */
export type AnalysisOptions = z.output<typeof analysisOptions>;

export const analysisFor = ({ kind }: { kind: string }) =>
  memberOf(ANALYSES, kind) as unknown as Analysis<AnalysisOptions>;
