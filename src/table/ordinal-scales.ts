// English words that have an order of their own.

interface Scale {
  ranks: Map<string, number>;
  /** It takes this many different ranks to tell the scale from other uses of its words. */
  least: number;
}

/** Commas part the ranks, and bars the words of one rank. */
const listedScale = (ranks: string, least = 2): Scale => ({
  ranks: new Map(ranks.split(', ').flatMap((words, rank) => words.split('|').map((word) => [word, rank] as const))),
  least,
});

/** Each name, and its abbreviations of three letters or more. */
const calendarScale = (names: string) =>
  listedScale(
    names.replace(/\w{4,}/g, (name) => Array.from(name.slice(2), (_, at) => name.slice(0, at + 3)).join('|')),
  );

/** From the weakest. The empty one is the plain word. */
const INTENSITIES = [
  'slightly|a little|mildly',
  'somewhat|rather|tend to|partly|partially',
  'moderately|fairly',
  '',
  'mostly|quite',
  'very|strongly|highly|much',
  'extremely|completely|totally|entirely|very strongly|definitely',
];
const MIDDLES = ['neutral', 'neither', 'undecided', 'uncertain', 'indifferent', 'same', 'the same', 'about the same'];

/** Degrees of a word and of its opposites, round a middle: from "strongly disagree" to "agree strongly". */
function bipolarScale([word, ...opposites]: string[]): Scale {
  const ranks = new Map(MIDDLES.map((middle) => [middle, 0]));
  const addDegrees = (pole: string, sign: number) => {
    for (const [strength, adverbs] of INTENSITIES.entries()) {
      for (const adverb of adverbs.split('|')) {
        for (const phrase of [`${adverb} ${pole}`, `${pole} ${adverb}`])
          ranks.set(phrase.trim(), sign * (strength + 1));
      }
    }
  };
  addDegrees(word, 1);
  for (const opposite of [...opposites, `not ${word}`]) {
    addDegrees(opposite, -1);
    for (const link of ['nor', 'or'])
      ranks.set(`neither ${word} ${link} ${opposite}`, 0).set(`neither ${opposite} ${link} ${word}`, 0);
  }
  for (const adverb of ['very', 'so', 'too']) ranks.set(`not ${adverb} ${word}`, -1);
  for (const phrase of [`not at all ${word}`, `not ${word} at all`]) ranks.set(phrase, -INTENSITIES.length - 1);
  return { ranks, least: 2 };
}

const POLES = `agree disagree, satisfied dissatisfied unsatisfied, likely unlikely, important unimportant, approve disapprove,
  support oppose, happy unhappy, easy difficult, better worse, positive negative, comfortable uncomfortable,
  effective ineffective, helpful unhelpful, useful useless, interested uninterested, confident, concerned, familiar unfamiliar`;

const makeScales = (): Scale[] => [
  calendarScale('january, february, march, april, may, june, july, august, september, october, november, december'),
  calendarScale('monday, tuesday, wednesday|weds, thursday, friday, saturday, sunday'),
  listedScale('mo, tu, we, th, fr, sa, su', 3),
  listedScale(
    'none, very low|vlow|lowest, low|lo, medium low|low medium|lower middle, ' +
      'medium|med|mid|middle|moderate|average|intermediate, medium high|upper middle, high|hi, ' +
      'very high|vhigh|highest, critical|extreme|urgent',
  ),
  listedScale('very low, low, normal, high, very high', 3),
  listedScale('l, m, h', 3),
  listedScale(
    'tiny|xxs, very small|extra small|x small|xsmall|xs, small|sm|sml, medium|med|md|mid, large|lg|lrg|big, ' +
      'very large|extra large|x large|xlarge|xl, huge|xx large|xxl',
  ),
  listedScale('xxs|2xs, xs, s, m, l, xl, xxl|2xl, xxxl|3xl, 4xl, 5xl', 3),
  listedScale('none, minimal, mild, moderate, severe, very severe'),
  listedScale(
    'never, almost never|very rarely|hardly ever, rarely|seldom, occasionally, sometimes, about half the time, ' +
      'often|frequently, very often|very frequently, usually|most of the time, almost always, always',
  ),
  listedScale(
    'not at all, a little|slightly, somewhat, moderately, quite a bit, very|very much|a lot, extremely|a great deal',
  ),
  listedScale(
    'terrible, very poor|very bad, poor|bad, fair, below average, average|neutral|ok|okay, above average, good, ' +
      'very good, excellent, outstanding',
  ),
  ...POLES.split(/,\s+/).map((poles) => bipolarScale(poles.split(' '))),
];

let scales: Scale[] | undefined;

/** Answers that stand beside any scale, and follow it. */
const OFF_SCALE =
  /^(other|unknown|missing|refused|no (answer|opinion|response)|n\/?a|not (applicable|sure|stated|answered)|unsure|(don'?t|do not) know|prefer not to (say|answer))$/;

/** More levels than this are no scale, even in several spellings. */
const MOST_LEVELS = 60;

/** `Very_Low`, `VeryLow` and `very low.` are all "very low". */
const plainWords = (level: string) =>
  level
    .replace(/([a-z]{2})([A-Z][a-z])/g, '$1 $2')
    .toLowerCase()
    .replaceAll('’', "'")
    .replace(/[\s_.,-]+/g, ' ')
    .trim();

/**
 * Each level's rank, if all of them belong to one ordinal scale, such as the months. A single stranger rules a scale
 * out, so April and May among other people stay names.
 */
export function scaleRanks(levels: readonly string[]): Float64Array | undefined {
  if (levels.length < 2 || levels.length > MOST_LEVELS) return undefined;
  const words = levels.map(plainWords);
  const onScale = words.filter((word) => !OFF_SCALE.test(word));
  const scale = (scales ??= makeScales()).find(
    ({ ranks, least }) =>
      onScale.every((word) => ranks.has(word)) && new Set(onScale.map((word) => ranks.get(word))).size >= least,
  );
  return scale && Float64Array.from(words, (word) => scale.ranks.get(word) ?? Infinity);
}
