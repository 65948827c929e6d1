import { isNormed, takeItems, type Distances, type Points } from '../../clusters/distances';
import { momentsBy } from '../../clusters/partition';
import { percent } from '../../core/words';
import { defineTask, runOne, type Work } from '../../core/work';
import { classicalScaling } from '../../maps/classical';
import { componentsCost, principalComponents, projectRows } from '../../maps/pca';
import { sequence, takeCodes, takeNumbers } from '../../numeric/indices';
import { sampleIndices } from '../../numeric/random';
import { orNull } from '../../numeric/summary';
import { columnNamed } from '../../table/table';
import { pick, thin } from '../../numeric/thin';
import type { ClusterFit } from './fit';
import type { ReportOptions } from './options';
import { hasLabels, itemLabels, itemRowNumbers, type ClusterItems } from './items';

const MOST_COMPONENT_CELLS = 500_000;
const MOST_SCALED_ITEMS = 600;

interface Direction {
  title: string;
  column?: string;
  /** One for each of the plane's items. */
  values: Float64Array;
  /** Where the direction is a straight line through the space: value = offset + weights · coordinates. */
  line?: { offset: number; weights: ArrayLike<number> };
}

/** One or two directions on which to draw some items. */
export interface Projection {
  kind: 'columns' | 'components' | 'scaling';
  items: Int32Array;
  directions: Direction[];
}

const componentsTask = defineTask('cluster-components', (columns: Float64Array[]) => principalComponents(columns, 2));
const scalingTask = defineTask('cluster-scaling', (distances: Distances) => classicalScaling(distances, 2));

function columnDirection({ table, rows, space }: ClusterItems, name: string): Direction {
  const axis = space?.axes.find((candidate) => candidate.name === name);
  const weights = space?.axes.map((other) => (other === axis ? axis.scale : 0));
  const { values } = columnNamed(table, name, 'number');
  return {
    title: name,
    column: name,
    values: takeNumbers(values, rows),
    line: axis && { offset: axis.centre, weights: weights! },
  };
}

async function componentDirections(points: Points, work: Work): Promise<Direction[]> {
  const width = points.coordinates.length;
  const sample = takeItems(
    points,
    sampleIndices(points.count, Math.max(1000, Math.floor(MOST_COMPONENT_CELLS / width)), 1),
  );
  const components = await runOne(work, componentsTask, sample.coordinates, componentsCost(sample.count, width));
  const { loadings, centre, variances, totalVariance } = components;
  await work.pause();
  return projectRows(components, points.coordinates, 2).map((values, i) => ({
    title: `Component ${i + 1} (${percent(variances[i] / totalVariance, 0)} of the variance)`,
    values,
    line: { offset: -loadings[i].reduce((sum, weight, j) => sum + weight * centre[j], 0), weights: loadings[i] },
  }));
}

/** The chosen columns, or the only ones, or else the two directions that show most of the distances. */
export async function projectionOf(subject: ClusterItems, { x, y }: ReportOptions, work: Work): Promise<Projection> {
  const { distances, space, cached } = subject;
  const items = sequence(distances.count);
  const isSpatial = isNormed(distances);
  const own = isSpatial && space!.axes.length <= 2 ? space!.axes.map(({ name }) => name) : undefined;
  const names = x !== undefined && y !== undefined && !subject.rows.includes(-1) ? [x, y] : own;
  if (names) return { kind: 'columns', items, directions: names.map((name) => columnDirection(subject, name)) };
  if (isSpatial)
    return {
      kind: 'components',
      items,
      directions: await cached('components', work, (ownWork) => componentDirections(distances, ownWork)),
    };
  const sample = sampleIndices(distances.count, MOST_SCALED_ITEMS, 1);
  const { axes } = await cached('scaling', work, (ownWork) =>
    runOne(ownWork, scalingTask, takeItems(distances, sample), 200 * sample.length * sample.length),
  );
  return {
    kind: 'scaling',
    items: sample,
    directions: axes.map((values, i) => ({ title: `Dimension ${i + 1}`, values })),
  };
}

/** The items on the plane, thinned for drawing, with each cluster's mean. */
export function clusterCloudOf(
  subject: ClusterItems,
  { labels, k, isCore }: ClusterFit & { isCore?: Uint8Array },
  { kind, items, directions }: Projection,
) {
  const { shown } = thin(directions.map(({ values }) => values));
  const drawn = takeCodes(items, shown);
  const own = takeCodes(labels, items);
  return {
    kind,
    axes: directions.map(({ title, column, values }) => ({
      title,
      column,
      values: pick(values, shown),
      centres: Array.from(momentsBy(values, own, k).means, orNull),
    })),
    clusters: pick(labels, drawn),
    isCore: isCore && pick(isCore, drawn),
    rowNumbers: itemRowNumbers(subject, drawn),
    labels: hasLabels(subject) ? itemLabels(subject, drawn) : undefined,
  };
}
