import type { Part } from '../../analyses/context';
import type { Decision } from '../../metrics/classes';
import type { Presentation, Tab } from '../presentation';

export interface AboutFit<Options, View> {
  /** As fitted: "log(price)". */
  target: string;
  options: Options;
  view?: View;
  /** Stands for a postponed `view`. */
  awaits?: Part;
  decision?: Decision;
  /** The final model's rules or equation, to stand among this fit's tabs. */
  written?: Tab;
  /** The fit is there to be read, and offers no change to the options. */
  isReadOnly?: boolean;
}

/** What a learner's own summary adds to a model's presentation. */
export type FitPresenter<Summary, Options = unknown, View = unknown> = (
  fit: Summary,
  about: AboutFit<Options, View>,
) => Presentation;
