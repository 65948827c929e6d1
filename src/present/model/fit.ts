import type { Part } from '../../analyses/analysis';
import type { Presentation } from '../presentation';

/** What a learner's own summary adds to a model's presentation. `target` is as fitted: "log(price)". `awaits` stands for a postponed `view`. */
export type FitPresenter<Summary, Options = unknown, View = unknown> = (
  fit: Summary,
  about: { target: string; options: Options; view?: View; awaits?: Part },
) => Presentation;
