import { expect, test } from 'vitest';
import { analysisOptions } from '../../src/analyses/registry';
import { present } from '../../src/present/registry';
import { times } from '../support/lists';
import { analyse } from '../support/tables';

const columnsNamed = (prefix) =>
  Object.fromEntries([3, 7, 11].map((step) => [`${prefix} ${step}`, times(80, (i) => (i * i * step + i) % 83)]));

async function blocksOf(data, options): Promise<any[]> {
  return present(await analyse(data, options), analysisOptions.parse({ id: 'it', ...options })).blocks;
}

test('a biplot numbers arrows whose names are long, and lists them', async () => {
  const [tabs] = await blocksOf(columnsNamed('Satisfaction with the delivery in wave'), { kind: 'pca' });
  const [picture, key] = tabs.tabs[0].blocks;
  const { tags, labels } = picture.panels[0].marks.at(-1);
  expect(key.rows.map(({ cells }) => cells)).toEqual(times(3, (i) => [tags[i], labels[i]]));
  expect((await blocksOf(columnsNamed('Wave'), { kind: 'pca' }))[0].tabs[0].blocks).toHaveLength(1);
});

test('many clusters are listed largest first, in the colours that the dendrogram gives them', async () => {
  const blocks = await blocksOf(columnsNamed('Wave'), { kind: 'hierarchical', k: 15 });
  const { rows } = blocks.find(({ title }) => title === 'Clusters');
  const sizes = rows.map(({ cells }) => cells[1]);
  expect(sizes).toEqual(sizes.toSorted((a, b) => b - a));
  const inTree = rows.map(({ cells: [name] }) => blocks[0].colours[name.split(' ')[1] - 1]);
  expect(rows.map(({ colour }) => colour)).toEqual(inTree);
  expect(new Set(inTree).size).toBe(13);
});
