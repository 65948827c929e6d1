import { LIMITS } from '../core/limits';
import { Problem } from '../core/problem';
import { counted, toDigits, whole } from '../core/words';
import { unmetered, type Work } from '../core/work';
import { indicesWhere } from '../numeric/indices';
import type { Baskets } from './baskets';
import { countForSupport, minerOf, type Itemsets, type Miner } from './itemsets';
import type { RuleOptions } from './options';
import { countsOf, MEASURE_OF, rulesOf, type Rules } from './rules';

export type Thresholds = Pick<RuleOptions, 'minSupport' | 'minConfidence' | 'maxLength'>;

export interface Mined extends Rules {
  minSupport: number;
  minConfidence: number;
}

/** A threshold with all its digits: "0.05%". */
export const shareText = (share: number) => `${toDigits(100 * share, 6)}%`;

/** Round supports, falling. */
export const SUPPORTS = [1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.15].concat(
  [2, 3, 4, 5, 6, 7, 8].flatMap((power) => [10, 7, 5, 3, 2].map((digit) => Number(`${digit}e-${power}`))),
);
const CONFIDENCES = [0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.25];
/** Where no rule reaches those, as in a shop with very many things. */
const LOW_CONFIDENCES = [0.2, 0.15, 0.1, 0.05, 0.02, 0];

/** Automatic thresholds aim at this many rules that are not redundant and have a lift above 1. */
const READABLE = 50;
/** With fewer than this they settle for rarer and weaker rules. */
const FEW = 20;
/** They stay within this many itemsets, and so does a proposal. */
const COMFORTABLE = LIMITS.itemsets / 10;

/** Each round support from the greatest that any pair could have, with its itemsets, until those are too many. */
async function* descend(baskets: Baskets, mine: Miner, maxLength: number, leastCount: number, work: Work) {
  let earlier = Math.max(baskets.counts[1] ?? 0, leastCount) + 1;
  for (const minSupport of SUPPORTS) {
    const minCount = countForSupport(minSupport, baskets.count);
    if (minCount >= earlier) continue;
    const itemsets = minCount >= leastCount && (await mine({ minCount, maxLength, most: COMFORTABLE }, work));
    if (!itemsets) return;
    earlier = minCount;
    yield { minSupport, itemsets };
  }
}

/** Refuses a support, and proposes one that was tried, with shorter rules where no support alone would do. */
async function tooMany(baskets: Baskets, mine: Miner, { minSupport, maxLength }: Thresholds, work: Work) {
  const fault =
    minSupport === undefined
      ? 'Even a high support gives very many frequent itemsets.'
      : `A support of ${shareText(minSupport)} gives over ${whole(LIMITS.itemsets)} frequent itemsets, which is the limit.`;
  for (let length = maxLength; length >= 2; length = Math.min(length - 1, Math.ceil(length / 2))) {
    let fitting: { minSupport: number; itemsets: Itemsets } | undefined;
    const leastCount = countForSupport(minSupport ?? 0, baskets.count);
    for await (const tried of descend(baskets, mine, length, leastCount, work)) fitting = tried;
    if (!fitting || fitting.itemsets.items.length === fitting.itemsets.singles) continue;
    const proposal = `a support of ${shareText(fitting.minSupport)}${length < maxLength ? ` and at most ${length} items in a rule` : ''}`;
    return new Problem(
      `${fault} Use ${proposal}, for ${counted(fitting.itemsets.items.length, 'itemset')}.`,
    ).withRemedy({
      label: `Use ${proposal}`,
      options: { minSupport: fitting.minSupport, maxLength: length },
    });
  }
  return new Problem(`${fault} Leave out the items that nearly every basket holds.`);
}

/** The confidences of the rules that are worth reading. */
function tellingConfidences(rules: Rules): Float64Array {
  const isTelling = (rule: number) => !rules.redundant[rule] && MEASURE_OF.lift(countsOf(rules, rule)) > 1;
  return Float64Array.from(indicesWhere(rules.counts.length, isTelling), (rule) =>
    MEASURE_OF.confidence(countsOf(rules, rule)),
  );
}

const reaching = (confidences: Float64Array, least: number) => confidences.filter((each) => each >= least).length;

/** It is raised only to thin out very many rules, since a high confidence favours the items that most baskets hold. */
function chooseConfidence(confidences: Float64Array): number {
  const enough = (list: number[], count: number) => list.find((least) => reaching(confidences, least) >= count);
  return (
    enough(CONFIDENCES, 3 * READABLE) ??
    enough([CONFIDENCES.at(-1)!, ...LOW_CONFIDENCES], Math.min(FEW, confidences.length))!
  );
}

/** The highest round support that leaves enough to read. It lets a few baskets make a rule only if there are hardly any others. */
async function chooseSupport(baskets: Baskets, mine: Miner, asked: Thresholds, work: Work) {
  const leastCount = Math.min(2, baskets.count);
  const isLow = (support: number) => support * baskets.count < Math.sqrt(baskets.count) / 3;
  let chosen: { minSupport: number; itemsets: Itemsets } | undefined;
  for await (chosen of descend(baskets, mine, asked.maxLength, leastCount, work)) {
    const confidences = tellingConfidences(
      await rulesOf(chosen.itemsets, baskets.count, asked.minConfidence ?? 0, work),
    );
    if (reaching(confidences, asked.minConfidence ?? CONFIDENCES.at(-1)!) >= READABLE) break;
    if (isLow(chosen.minSupport) && confidences.length >= FEW) break;
  }
  if (chosen) return chosen;
  // No two items are common enough for a rule, or else even the commonest give too many.
  const minSupport = SUPPORTS.findLast((support) => countForSupport(support, baskets.count) >= leastCount)!;
  return {
    minSupport,
    itemsets: await mine({ ...asked, minCount: countForSupport(minSupport, baskets.count), most: COMFORTABLE }, work),
  };
}

/** The rules of some baskets. A threshold that is not given is chosen, so that there are some dozens to read. */
export async function mineRules(baskets: Baskets, asked: Thresholds, work: Work): Promise<Mined> {
  const [searching, deriving] = work.split([4, 1]);
  const aside = unmetered(work);
  const mine = minerOf(baskets);
  const { maxLength } = asked;
  const { minSupport, itemsets } =
    asked.minSupport === undefined
      ? await chooseSupport(baskets, mine, asked, aside)
      : {
          minSupport: asked.minSupport,
          itemsets: await mine(
            { minCount: countForSupport(asked.minSupport, baskets.count), maxLength, most: LIMITS.itemsets },
            searching,
          ),
        };
  if (!itemsets) throw await tooMany(baskets, mine, asked, aside);
  const minConfidence =
    asked.minConfidence ?? chooseConfidence(tellingConfidences(await rulesOf(itemsets, baskets.count, 0, aside)));
  return { ...(await rulesOf(itemsets, baskets.count, minConfidence, deriving)), minSupport, minConfidence };
}
