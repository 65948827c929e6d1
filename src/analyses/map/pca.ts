import * as z from 'zod';
import { spaceOptions, type SpaceOptions } from '../../clusters/options';
import { spaceColumnsOf, openSpace } from '../../clusters/space';
import { Problem } from '../../core/problem';
import { keyed } from '../../core/records';
import { counted, whole } from '../../core/words';
import { defineTask, runOne, type Work } from '../../core/work';
import { flipped } from '../../maps/axes';
import { componentsCost, principalComponents, projectRows, type Components } from '../../maps/pca';
import { rowCountOf, type Table } from '../../table/table';
import { defineAnalysis } from '../analysis';
import type { Attachment } from '../attachment';
import { suggestLabel } from '../choose';
import { colourOption } from '../cloud';
import { suggestCoordinates } from '../cluster/suggest';
import { isListed, perRow } from '../per-row';
import { axisColumns, coordinatesOf } from './columns';
import { draw, ENOUGH_VARIANCE, flipOption, labelOption } from './drawing';

const componentsTask = defineTask('pca', (columns: Float64Array[]) => principalComponents(columns));
const scoresTask = defineTask('pca/scores', (unit: { components: Components; coordinates: Float64Array[] }) =>
  projectRows(unit.components, unit.coordinates, Infinity),
);

async function fit(table: Table, { columns, standardize }: SpaceOptions, work: Work) {
  const [opening, fitting] = work.split([1, 2]);
  const open = await openSpace(table, { columns, standardize }, opening);
  const { count, coordinates } = open.points;
  const components = await runOne(fitting, componentsTask, coordinates, componentsCost(count, coordinates.length));
  return { ...open, components };
}

const componentNumber = (title: string, description: string, value: number) =>
  z.int().min(1).max(200).default(value).meta({ title, description });

const options = z
  .strictObject({
    kind: z.literal('pca'),
    ...spaceOptions(),
    colour: colourOption,
    label: labelOption(),
    across: componentNumber('Component across', 'The biplot’s horizontal axis.', 1),
    up: componentNumber('Component up', 'The biplot’s vertical axis.', 2),
    components: componentNumber('Components to add', 'How many become columns, when the scores are added.', 2),
    flip: flipOption,
  })
  .meta({ title: 'Principal components', description: 'Can a few axes sum up many columns?' });

const attachment: Attachment<
  z.output<typeof options>,
  Pick<Awaited<ReturnType<typeof fit>>, 'space' | 'components'>
> = {
  outputs: { coordinates: { into: 'PC', several: true } },
  fitOf: () => ({ kind: 'pca' }),
  inputs: ({ columns }) => columns ?? [],
  async learn(training, given, work) {
    const { space, components } = await fit(training, given, work);
    return { space, components };
  },
  async apply({ space, components }, table, { into, options: given }, work) {
    const dimensions = Math.min(given.components, components.loadings.length);
    const scores = await coordinatesOf(space, { by: 'projection', components, dimensions }, table, work);
    return axisColumns(scores, into, given.flip);
  },
};

/** The components to draw: the two asked for, and the first other for depth. */
function drawnComponents(across: number, up: number, found: number): number[] {
  if (found === 1) return [0];
  if (Math.max(across, up) > found)
    throw new Problem(`There are only ${counted(found, 'component')}. Choose lower ones for the biplot’s axes.`);
  const depth = [0, 1, 2].find((k) => k !== across - 1 && k !== up - 1 && k < found);
  return [across - 1, up - 1, ...(depth === undefined ? [] : [depth])];
}

export const pca = defineAnalysis({
  options,
  group: 'Map',
  keywords: 'biplot scree dimension reduction',
  describe: () => 'Principal components',
  suggest: (table, focus) => ({
    kind: 'pca' as const,
    columns: suggestCoordinates(table, 'A map of principal components', 'multidimensional scaling', focus),
    label: suggestLabel(table),
  }),
  async cost(given, { prepared }) {
    const table = await prepared();
    return componentsCost(rowCountOf(table), spaceColumnsOf(table, given).length);
  },
  async run(given, { prepared, work, cached, steps, viewed }) {
    const table = await prepared();
    const [fitting, scoring, drawing] = work.split([8, 1, 1]);
    const key = ['pca', steps, given.columns, given.standardize];
    const { rows, space, points, components, notes } = await cached(key, fitting, (own) => fit(table, given, own));
    const { variances, totalVariance } = components;
    const loadings = flipped(components.loadings, given.flip);
    const { coordinates } = points;
    const scoresOf = (wanted: Float64Array[]) =>
      runOne(
        scoring,
        scoresTask,
        { components: { ...components, loadings: wanted }, coordinates },
        2 * rows.length * coordinates.length * wanted.length,
      );
    const drawn = drawnComponents(given.across, given.up, variances.length);
    const axes = await scoresOf(drawn.map((k) => loadings[k]));
    const { notes: colourNotes, ...picture } = await draw(table, { rows }, axes, given, drawing);
    const scores = isListed(rowCountOf(table), viewed) ? await scoresOf(loadings) : undefined;

    let sum = 0;
    const cumulativeShares = variances.map((variance) => Math.min(1, (sum += variance) / totalVariance));
    const isPartial = variances.length < Math.min(rows.length - 1, coordinates.length);
    const partial = `With ${whole(coordinates.length)} columns, only the first ${variances.length} components were found.`;
    return {
      rows: rows.length,
      variances,
      shares: variances.map((variance) => variance / totalVariance),
      cumulativeShares,
      enough: cumulativeShares.findIndex((share) => share >= ENOUGH_VARIANCE) + 1 || null,
      loadings: keyed(
        space.axes.map(({ name }) => name),
        (_, j) => loadings.map((weights) => weights[j]),
      ),
      scores: scores ? perRow(table, rows, (item) => scores.map((axis) => axis[item])) : null,
      notes: [...notes, ...(isPartial ? [partial] : []), ...colourNotes],
      view: { ...picture, drawn, columns: space.axes.map(({ name }) => name) },
    };
  },
  attachment,
});
