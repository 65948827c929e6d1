// Sketches one result of each study for the start screen. Usage, after a build: node build/samples/pictures.js
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { cluster, hierarchy } from 'd3-hierarchy';
import Papa from 'papaparse';

const resultsOf = (name) =>
  JSON.parse(execFileSync('node', ['dist/cli/assay.js', 'run', `public/samples/${name}.json`], { maxBuffer: 1e8 }))
    .results;
const parsed = (csv) => Papa.parse(csv.trim(), { header: true, dynamicTyping: true }).data;
const rowsOf = (file) => parsed(readFileSync(`public/samples/${file}`, 'utf8'));

/** Takes the range of `values` to the range from `low` to `high` of the picture, which is 300 by 130. */
function scale(values, low, high) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  return (value) => low + ((value - least) / (most - least)) * (high - low);
}

const at = (point) => point.map((value) => Math.round(value * 2) / 2).join(' ');
const line = (points, colour, width = 2) => ({ path: `M${points.map(at).join('L')}`, colour, width });
const dots = (points, colour, width, opacity) => ({
  path: points.map((point) => `M${at(point)}h0`).join(''),
  colour,
  width,
  opacity,
});
const label = (x, y, text, anchor = 'start') => ({ x: Math.round(x), y: Math.round(y), text, anchor });

function promotions() {
  const rows = rowsOf('synthetic-promotions.csv').filter(({ units }, row) => units > 4 && row % 4 === 0);
  const logs = (column, of = rows) => of.map((row) => Math.log(row[column]));
  const [x, y] = [scale(logs('price'), 6, 294), scale(logs('units'), 120, 8)];
  const brands = resultsOf('promotions').price.series.map(({ colour: name, line: fit }, colour) => {
    const own = rows.filter(({ brand }) => brand === name);
    const ends = [Math.min(...logs('price', own)), Math.max(...logs('price', own))];
    return [
      dots(
        own.map(({ price, units }) => [x(Math.log(price)), y(Math.log(units))]),
        colour,
        3.5,
        0.45,
      ),
      line(
        ends.map((end) => [x(end), y(fit.intercept + fit.slope * end)]),
        colour,
      ),
    ];
  });
  return { strokes: brands.flat(), labels: [] };
}

function stores() {
  const { ranking, learners } = resultsOf('store-sales').tuned;
  const x = scale([0, ...ranking.map((name) => learners[name].test.r2)], 96, 250);
  const rows = ranking.map((name, rank) => ({ name, r2: learners[name].test.r2, y: 14 + 20 * rank }));
  return {
    strokes: rows.map(({ name, r2, y }) =>
      line(
        [
          [x(0), y],
          [x(r2), y],
        ],
        name.endsWith('(tuned)') ? 'accent' : 'faint',
        10,
      ),
    ),
    labels: rows.flatMap(({ name, r2, y }) => [label(86, y, name, 'end'), label(x(r2) + 10, y, `R² ${r2.toFixed(2)}`)]),
  };
}

function cars() {
  const { root, classes } = resultsOf('used-cars').pruned.fit;
  const tree = cluster()
    .size([296, 94])
    .separation(() => 1)(hierarchy(root, ({ children = {} }) => Object.values(children)));
  const place = (node) => [2 + node.x, 16 + node.y];
  const branch = ({ source, target }) =>
    line([place(source), [place(target)[0], place(source)[1]], place(target)], 'faint', 1 + target.data.rows / 160);
  const leaf = (node) =>
    dots([place(node)], classes.indexOf(node.data.prediction), 7 + Math.sqrt(node.data.rows) * 0.8);
  const upper = tree.descendants().filter(({ depth, children }) => children && depth < 4);
  return {
    strokes: [...tree.links().map(branch), ...tree.leaves().map(leaf)],
    labels: upper.map((node) =>
      label(
        place(node)[0] + (node.depth ? -5 : 0),
        place(node)[1] - 8,
        node.data.split.column,
        node.depth ? 'end' : 'middle',
      ),
    ),
  };
}

function brands() {
  const { points, labels } = resultsOf('brand-rankings').classical;
  const x = scale(
    points.map(([across]) => across),
    70,
    230,
  );
  const y = scale(
    points.map(([, up]) => up),
    116,
    12,
  );
  const places = points.map(([across, up]) => [x(across), y(up)]);
  // Names point outwards, unless an earlier one is in the way.
  const isCrowded = ([left, top], item) => places.slice(0, item).some(([a, b]) => Math.hypot(a - left, b - top) < 9);
  return {
    strokes: [dots(places, 'accent', 7)],
    labels: places.map(([left, top], item) =>
      left < 150 !== isCrowded([left, top], item)
        ? label(left - 7, top, labels[item], 'end')
        : label(left + 7, top, labels[item]),
    ),
  };
}

function customers() {
  const args = ['table', 'public/samples/customer-segments.json', '--table', 'buyers', '--to', 'csv'];
  const rows = parsed(execFileSync('node', ['dist/cli/assay.js', ...args], { encoding: 'utf8' }));
  const [recencies, spends] = ['recency', 'log_spend'].map((column) => rows.map((row) => row[column]));
  const [x, y] = [scale(recencies, 62, 292), scale(spends, 120, 8)];
  const segments = resultsOf('customer-segments').segments.names.map((name, colour) => {
    const places = rows.filter(({ segment }) => segment === name).map((row) => [x(row.recency), y(row.log_spend)]);
    const [left, top] = [0, 1].map((axis) => places.reduce((sum, place) => sum + place[axis], 0) / places.length);
    // Recent buyers are named at the left edge, and the others above their cloud.
    const caption = left < 150 ? label(55, top, name, 'end') : label(left, top - 42, name, 'middle');
    return { cloud: dots(places, colour, 3.5, 0.55), caption };
  });
  return { strokes: segments.map(({ cloud }) => cloud), labels: segments.map(({ caption }) => caption) };
}

function garden() {
  const { season, year } = resultsOf('garden-forecast');
  const [past, { mean, lower80, upper80 }] = [season.values.slice(-48), year.forecast];
  const [x, y] = [scale([0, past.length + mean.length - 1], 6, 294), scale([...past, ...lower80, ...upper80], 120, 8)];
  const ahead = (step, value) => [x(past.length + step), y(value)];
  const interval = (step) => line([ahead(step, lower80[step]), ahead(step, upper80[step])], 'accent', 4);
  return {
    strokes: [
      ...mean.map((_, step) => ({ ...interval(step), opacity: 0.25 })),
      line(
        past.map((value, month) => [x(month), y(value)]),
        'faint',
      ),
      line([ahead(-1, past.at(-1)), ...mean.map((value, step) => ahead(step, value))], 'accent'),
    ],
    labels: [],
  };
}

function course() {
  const { learners } = resultsOf('course-credit').contest;
  const [x, y] = [scale([0, 10], 8, 292), scale([0, 1], 120, 8)];
  const names = ['Logistic', 'CART', 'Forest'];
  const gains = (name) => [0, ...learners[name].test.deciles.map((decile) => decile.captured)];
  return {
    strokes: [
      line(
        [
          [x(0), y(0)],
          [x(10), y(1)],
        ],
        'faint',
        1,
      ),
      ...names.map((name, colour) =>
        line(
          gains(name).map((share, tenth) => [x(tenth), y(share)]),
          colour,
        ),
      ),
      ...names.map((_, colour) => dots([[236, 84 + 14 * colour]], colour, 6)),
    ],
    labels: [label(8, 12, 'Bad loans caught'), ...names.map((name, row) => label(244, 84 + 14 * row, name))],
  };
}

function algorithms() {
  const { rowNumbers, outcome } = resultsOf('algorithms').kmeans;
  const table = rowsOf('penguins.csv');
  const rows = rowNumbers.map((number) => table[number - 1]);
  const x = scale(
    rows.map((row) => row.bill_length_mm),
    8,
    292,
  );
  const y = scale(
    rows.map((row) => row.flipper_length_mm),
    120,
    8,
  );
  const places = rows.map((row) => [x(row.bill_length_mm), y(row.flipper_length_mm)]);
  const clusters = [0, 1, 2].map((colour) => {
    const own = places.filter((_, row) => outcome.clusters[row] === colour + 1);
    const centre = [0, 1].map((axis) => own.reduce((sum, place) => sum + place[axis], 0) / own.length);
    const spokes = own.map((place) => `M${at(centre)}L${at(place)}`).join('');
    return [{ path: spokes, colour, width: 0.5, opacity: 0.25 }, dots(own, colour, 3, 0.6), dots([centre], colour, 11)];
  });
  return { strokes: clusters.flat(), labels: [] };
}

const pictures = [promotions, stores, cars, brands, customers, garden, course, algorithms].map((draw) => [
  draw.name,
  draw(),
]);
writeFileSync('src/ui/start/pictures.json', JSON.stringify(Object.fromEntries(pictures)));
