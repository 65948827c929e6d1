import { expect, test } from 'vitest';
import { study } from './run';

// What the studies' remarks say of their results. A claim that is reworded, or stops being true, fails here.

const percent = (share, decimals = 0) => `${(100 * share).toFixed(decimals)}%`;
const spread = (values) => Math.max(...values) - Math.min(...values);
const total = (rows) => rows.flatMap(Object.values).reduce((sum, count) => sum + count);
const best = (items, score) => items.toSorted((a, b) => score(b) - score(a));
const bySlope = ({ series }) => best(series, ({ line }) => line.slope).map(({ colour, panel }) => colour ?? panel);
const scores = ({ learners }, metric) => Object.values(learners).map((learner) => learner.test[metric]);

function nearest({ labels, points }, label) {
  const [x, y] = points[labels.indexOf(label)];
  return best(labels, (other) => {
    const [across, up] = points[labels.indexOf(other)];
    return -Math.hypot(across - x, up - y);
  })[1];
}

/** By recipe and analysis: words of its remarks, and whether they hold. Figures are written from the result. */
const CLAIMS = {
  algorithms: {
    polynomial: ({ outcome: { errors } }) => ({
      'always fits the training points': errors.every(({ training }, at) => !at || training <= errors[at - 1].training),
      'begun to follow the noise': errors.at(-1).test > 1.2 * Math.min(...errors.map((fit) => fit.test)),
    }),
    depth: ({ outcome: { errors } }) => ({
      'falls to nothing, but its test error does not': errors.at(-1).training === 0 && errors.at(-1).test > 0.05,
    }),
    dbscan: ({ outcome }) => ({ 'such as these made-up moons': outcome.k === 2 }),
  },
  promotions: {
    price: (r) => ({ [`${bySlope(r).at(-1)}’s line is the steepest`]: r.series.every(({ line }) => line.slope < 0) }),
    units: (r) => ({
      'removes most of the skew': Math.abs(r.transformed.skewness) < r.skewness / 4,
      'Some sold nothing': r.min === 0,
    }),
    single: (r) => ({
      'removes rain and the rival’s leaflet':
        r.fit.selection.steps
          .map(({ term }) => term)
          .toSorted()
          .join() === 'rain,rival_leaflet',
      'add up to too little': r.test.bias < -0.05,
    }),
    verdict: (r) => ({
      'The clusters come last': r.ranking.at(-1) === 'Five clusters',
      'within a point of WMAPE': spread(scores(r, 'wmape')) < 0.01,
    }),
  },
  'store-sales': {
    first: (r) => ({
      'most steeply in the hypermarket': bySlope(r)[0] === 'Hypermarket',
      'least in the corner shops': bySlope(r).at(-1) === 'Corner shop',
    }),
    quality: (r) => ({
      'into their proper levels': r.columns.fat.levels.join() === 'Low Fat,Regular',
      'Gaps remain in weight and store size':
        r.columnNames.filter((name) => r.columns[name].present < r.rows).join() === 'weight,store_size',
    }),
    plain({ ranking, splits }) {
      const [first, , last] = splits.map(({ learners }) => learners.Forest.test.r2.toFixed(2));
      return {
        'the forest wins and the network comes last': ranking.join() === 'Forest,AdaBoost,Network',
        [`the forest’s R² moves from ${first} to ${last}`]: first - last > 0.05,
      };
    },
    network(r) {
      const [training, held] = r.view.fit.curves.map(({ losses }) => losses);
      return {
        'Their loss keeps falling': training.at(-1) < 1.1 * Math.min(...training),
        'turns and climbs': held.at(-1) > 1.2 * Math.min(...held),
      };
    },
    tuned({ learners, ranking }) {
      const rmse = (name) => learners[name].test.rmse;
      const names = ['Network', 'Forest', 'AdaBoost'];
      const tuned = names.map((name) => rmse(`${name} (tuned)`));
      return {
        'The network gains most': best(names, (name) => rmse(name) - rmse(`${name} (tuned)`))[0] === 'Network',
        'from last to first': ranking[0] === 'Network (tuned)' && ranking.at(-1) === 'Network',
        'within 5% of each other': spread(tuned) < 0.05 * Math.min(...tuned),
      };
    },
  },
  'brand-rankings': {
    classical: (r) => ({
      [`Cola’s nearest rival is ${nearest(r, 'Cola')}, and Diet cola’s is ${nearest(r, 'Diet cola')}`]: true,
      [`hold ${percent(r.explainedShare)} of the eigenvalues, just short`]: r.enough === 3,
    }),
    metric: (r) => ({ 'about halves it': Math.abs(r.stress / r.byDimension[1].stress - 0.5) < 0.1 }),
    nonmetric: (r) => ({ 'two dimensions for a stress under 0.05': r.stress < 0.05 && r.byDimension[0].stress > 0.05 }),
  },
  'brand-switching': {
    order: async (r, result) => ({ 'stress is far lower': r.stress < (await result('subtract')).stress / 4 }),
  },
  'road-distances': {
    map: (r) => ({ [`hold ${percent(r.explainedShare)}`]: true, [`${r.view.worst[0].name} fits worst`]: true }),
  },
  'used-cars': {
    makes: ({ table: { Cadillac, Saturn } }) => ({
      'Every Cadillac is a luxury car, and no Saturn is': Cadillac.luxury === total([Cadillac]) && Saturn.luxury === 0,
    }),
    pruned: (r) => ({ 'first about the make': r.fit.root.split.column === 'Make' }),
    id3: (r) => ({
      'hundreds of leaves': r.fit.leaves >= 200,
      [`${percent(r.train.accuracy)} of its training cars right, but only ${percent(r.test.accuracy)}`]: true,
    }),
    contest({ learners, ranking }) {
      const [fittest] = best(ranking, (name) => learners[name].train.accuracy);
      const [widest] = best(ranking, (name) => learners[name].train.accuracy - learners[name].test.accuracy);
      return { [`${fittest} would win. On held-out cars ${ranking[0]} does, and ${widest} has the widest gap`]: true };
    },
  },
  'course-regression': {
    panels: (r) => ({ 'more steeply in houses with central air': bySlope(r)[0] === 'Y' }),
    interaction({ fit: { coefficients } }) {
      const dollars = (name) => `$${Math.round(coefficients[name].estimate)}`;
      return {
        [`${dollars('Gr_Liv_Area')} without central air, and ${dollars('Gr_Liv_Area:Central_Air[Y]')} more`]: true,
      };
    },
    subsets: ({ fit }) => ({
      [`keeps ${fit.terms.length} of the ${fit.selection.offered} inputs`]: true,
      'Bedrooms get a negative coefficient': fit.coefficients.Bedroom_AbvGr.estimate < 0,
    }),
    contest(r) {
      const [few, ...searched] = scores(r, 'r2');
      return { 'about equally well': spread(searched) < 0.01, 'far better': Math.min(...searched) > few + 0.15 };
    },
  },
  'course-credit': {
    jobs({ table }) {
      const bad = (jobs) => percent(total(jobs.map((job) => [job.bad])) / total(jobs));
      return { [`${bad(Object.values(table))} went bad, but among part-time workers ${bad([table.partime])}`]: true };
    },
    logistic: (r) => ({
      [`odds by about ${Math.round(Math.exp(r.fit.coefficients['Records[yes]'].estimate))},`]: true,
    }),
    tree: (r) => ({ 'first question is about records': r.fit.root.split.column === 'Records' }),
    forest: (r) => ({ 'nearly every training row right': r.train.accuracy > 0.99 }),
    contest: (r) => ({
      'The single tree comes last': r.ranking.at(-1) === 'CART',
      'within 0.01 of the best AUC': Math.max(...scores(r, 'auc')) - r.learners.Logistic.test.auc < 0.01,
    }),
    async cutoff(r, result) {
      const half = await result('cutoff', { cutoff: 0.5 });
      return {
        'earns more than a cut-off of 0.5': r.test.profit > half.test.profit,
        'its accuracy is lower': r.test.accuracy < half.test.accuracy,
      };
    },
  },
  'customer-segments': {
    spend: (r) => ({
      [`add up to ${r.rows} buyers`]: true,
      'over five times the median': r.mean > 5 * r.median,
      'removes most of the skew': r.transformed.skewness < r.skewness / 4,
    }),
    segments({ names, centers, explainedShare }) {
      const highest = (column) => best(names, (name) => centers[names.indexOf(name)][column])[0];
      return {
        [`explains ${percent(explainedShare, 1)}`]: true,
        [`${highest('log_frequency')} order most often, ${highest('log_spend')} spend the most`]: true,
        [`the ${highest('recency')} have stayed away for over a year`]: centers.some(({ recency }) => recency > 365),
      };
    },
    won({ table }) {
      const lapsed = (way) => percent(table[way].Lapsed / total([table[way]]));
      return {
        [`voucher, ${lapsed('Voucher')} have lapsed, against ${lapsed('Friend')} of those sent by a friend`]: true,
      };
    },
    async takings(_, result) {
      const shareOfOffices = async (statistic) => {
        const { lines } = await result('takings', { statistic });
        const all = lines.map(({ values }) => values.map((value) => value || 0));
        return percent(total([all[lines.findIndex(({ name }) => name === 'Offices')]]) / total(all));
      };
      return {
        [`place ${await shareOfOffices('count')} of the orders, and bring ${await shareOfOffices('total')} of`]: true,
      };
    },
  },
  'course-baskets': {
    confident: ({ rules, baskets }) => ({
      [`${percent(rules[0].thenCount / baskets)} of all baskets hold milk`]: true,
      'lifts are near 1': rules.length > 5 && rules.every(({ lift }) => Math.abs(lift - 1) < 0.2),
    }),
    offer: ({ suggestions }) => ({ [`that is ${suggestions[0].then}.`]: true }),
    comments: ({ groups }) => ({ [`would not return write “${groups[0].words[0].word}”`]: groups[0].name === 'no' }),
  },
  'garden-forecast': {
    season: ({ time }) => ({ 'That month is left out': time.at(-1) === '2025-02-01' }),
    year: ({ backtest }) => ({ 'This one does': backtest.wmape < 0.98 * backtest.naive.wmape }),
    departments: (r) => ({ 'the total is forecast better': r.total.backtest.wmape < r.backtest.wmape }),
    promotion: ({ forecast: { mean } }) => ({ 'peaks in the third week': mean.indexOf(Math.max(...mean)) === 2 }),
  },
  'course-segments': {
    tree: ({ heights }) => ({ 'parts the states in two': heights.at(-1) - heights.at(-2) > heights.at(-2) / 2 }),
    count({ best: k, criteria }) {
      const fall = (to) => criteria[to - 1].totalWithinSS - criteria[to].totalWithinSS;
      return { [`highest for ${k} clusters`]: true, 'elbow at 4': fall(4) > 2 * fall(5) };
    },
    async means(r, result) {
      const { clusters } = await result('tree');
      const moved = clusters.filter((cluster, row) => cluster !== r.clusters[row]).length;
      return { 'moves a few states': moved > 1 && moved < 6, [`explains ${percent(r.explainedShare, 1)}`]: true };
    },
    medoids: ({ medoidLabels: [many, few], centers }) => ({
      [`${many} stands for the states with many arrests, and ${few} for`]: centers[0].Assault > centers[1].Assault,
    }),
    dense: (r) => ({ [`groups of ${r.sizes.join(' and ')} states and calls the other ${r.noise} noise`]: true }),
  },
};

const cases = Object.entries(CLAIMS).flatMap(([name, byId]) => Object.keys(byId).map((id) => [name, id]));

test.each(cases)('the remarks on %s, %s are true', async (name, id) => {
  const { recipe, result } = await study(name);
  const { remarks } = recipe.analyses.find((analysis) => analysis.id === id);
  for (const [words, holds] of Object.entries(await CLAIMS[name][id](await result(id), result))) {
    expect(remarks).toContain(words);
    expect(holds, words).toBe(true);
  }
});
