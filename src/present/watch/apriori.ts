import { isWithin, membersOf, sizeOf, type Counted } from '../../baskets/apriori';
import { counted as countedAs, listed, percent, whole } from '../../core/words';
import { itemsText } from '../patterns/rule-wording';
import { GREY, type Scene, type Segment } from './scene';
import { dotsOf, placeOf, type Director } from './shared';

const [FREQUENT, RARE] = [0, 1];

export const directApriori: Director<'apriori'> = ({ items, lattice, counted, minCount, baskets }, view) => {
  const letters = (itemset: number) => view.names![lattice.indexOf(itemset)];
  const link = (...ends: number[]) => ends.map((itemset) => placeOf(view, lattice.indexOf(itemset))) as Segment;
  const linksUp = (itemset: number) =>
    lattice
      .filter((part) => isWithin(part, itemset) && sizeOf(part) === sizeOf(itemset) - 1)
      .map((part) => link(part, itemset));
  const ruledOutBy = (done: readonly Counted[]) =>
    lattice.filter((itemset) =>
      done.some((part) => !part.isFrequent && part.itemset !== itemset && isWithin(part.itemset, itemset)),
    );

  function picture(done: readonly Counted[]): Omit<Scene, 'text'> {
    const ruledOut = ruledOutBy(done);
    const found = lattice.map((itemset) => done.find((each) => each.itemset === itemset));
    const colours = lattice.map((itemset, at) =>
      found[at]?.isFrequent ? FREQUENT : found[at] || ruledOut.includes(itemset) ? RARE : GREY,
    );
    return {
      dots: dotsOf(view, colours, { hollow: found.map((each) => !each), sizes: found.map((each) => (each ? 2 : 1)) }),
      lines: done.flatMap(({ itemset, isFrequent }) => (isFrequent ? linksUp(itemset) : [])),
    };
  }

  function step({ itemset, count, isFrequent }: Counted, at: number): Scene {
    const earlier = ruledOutBy(counted.slice(0, at));
    const spared = ruledOutBy(counted.slice(0, at + 1)).filter((other) => !earlier.includes(other));
    const found = `${letters(itemset)}, ${itemsText(membersOf(itemset, items))}, is in ${countedAs(count, 'basket')}`;
    const rest = spared.length
      ? ` No set that holds it can be commoner, so ${listed(spared.map(letters), 8)} need no counting.`
      : '';
    return {
      ...picture(counted.slice(0, at + 1)),
      text: isFrequent
        ? `${found}, so it is frequent.`
        : `${found}, short of ${whole(minCount)}.${spared.length === 1 ? rest.replace('need no', 'needs no') : rest}`,
      ringed: [itemset, ...spared].map((each) => lattice.indexOf(each)),
      fresh: linksUp(itemset),
    };
  }

  const frequent = counted.filter(({ isFrequent }) => isFrequent).length;
  const outcome = `It counts ${whole(counted.length)} of the ${lattice.length} itemsets of ${items.length} items, and finds ${whole(frequent)} frequent.`;
  const scenes: Scene[] = [
    {
      ...picture([]),
      text: `An itemset is frequent if at least ${whole(minCount)} of the ${countedAs(baskets, 'basket')} (${percent(minCount / baskets)}) hold it. Single items are counted first, then pairs, and so on.`,
    },
    ...counted.map(step),
    { ...picture(counted), text: `Nothing is left to count. ${outcome}` },
  ];
  const doneBy = scenes.map((_, at) => counted.slice(0, at));
  return {
    summary: ['Apriori counts a set of items only if all its parts are frequent.', outcome],
    scenes,
    diagram: {
      key: items.map((name, bit) => `${letters(1 << bit)}: ${name}`),
      legend: [
        { name: 'Frequent', colour: FREQUENT },
        { name: 'Too rare', colour: RARE },
      ],
    },
    charts: [
      {
        title: 'Itemsets',
        explain: 'Those that were counted in the baskets, and those ruled out by a rare part.',
        across: 'Step',
        format: 'number',
        at: [...scenes.keys()],
        series: [
          { name: 'Counted', colour: 'accent', values: doneBy.map(({ length }) => length) },
          { name: 'Ruled out', colour: 'contrast', values: doneBy.map((done) => ruledOutBy(done).length) },
        ],
      },
    ],
    caption: 'Each dot is a set of items, under the sets one item smaller. A hollow one has not been counted.',
  };
};
