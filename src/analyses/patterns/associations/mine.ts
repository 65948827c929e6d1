import { layoutOf } from '../../../baskets/layout';
import type { RuleOptions } from '../../../baskets/options';
import { mineRules } from '../../../baskets/thresholds';
import { Problem } from '../../../core/problem';
import type { AnalysisContext } from '../../context';
import { basketsIn } from '../baskets';

/** An analysis's baskets and all their rules, found once however they are then listed. */
export async function minedIn(context: AnalysisContext, options: RuleOptions) {
  const { minSupport, minConfidence, maxLength } = options;
  const [gathering, mining] = context.work.split([1, 3]);
  const layout = layoutOf(await context.prepared(), options);
  const baskets = await basketsIn(context, layout, gathering);
  if (baskets.count === 0) throw new Problem('There are no baskets. Check the steps, and the column of baskets.');
  const thresholds = { minSupport, minConfidence, maxLength };
  const mined = await context.cached(['rules', context.steps, layout, thresholds], mining, (own) =>
    mineRules(baskets, thresholds, own),
  );
  await mining.pause();
  return { layout, baskets, mined };
}
