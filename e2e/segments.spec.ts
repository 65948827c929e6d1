import { button, expect, test } from './support/assay';
import { DATE, LINES, ORDERS, amountOf, tableOf, workOn } from './support/retail';

/** A customer's figures, worked out here. */
function figuresOf(customer) {
  const orders = ORDERS.filter((order) => order.customer === customer);
  const lines = LINES.filter((line) => orders.some(({ order }) => order === line.order));
  return {
    recency: (Date.UTC(2025, 0) - Math.max(...orders.map((order) => Date.parse(order[DATE])))) / 864e5,
    frequency: orders.length,
    spend: expect.closeTo(lines.reduce((sum, line) => sum + amountOf(line), 0)),
  };
}

test('customers are summarised from four files, clustered, named and joined back to their orders', async ({
  app,
  page,
}) => {
  const { aside, main } = app;
  const { item, select, enter, joinWith, compute, exported, openJoined } = workOn(app, page);
  await openJoined();

  await app.addStep('Summarise by group');
  await aside.getByRole('group', { name: 'Group by' }).getByLabel('customer').check();
  const summaries = [
    [DATE, 'max', 'last'],
    ['order', 'distinct', 'frequency'],
    ['amount', 'sum', 'spend'],
  ];
  for (const [at, [column, summary, name]] of summaries.entries()) {
    await button(aside, 'Add a summary').click();
    await select(`Column of summary ${at + 1}`).selectOption(column);
    await select(`Summary ${at + 1}`).selectOption(summary);
    await enter(`Name of summary ${at + 1}`, name);
  }
  await compute('recency', '"2025-01-01" - last');

  await app.addAnalysis('k-means');
  await aside.getByRole('group', { name: 'Columns' }).getByLabel('rows').uncheck();
  await enter('Clusters', '3');
  await app.settled();
  await button(main, 'Add clusters to the table').click();
  for (const [at, name] of ['Gold', 'Silver', 'Bronze'].entries()) await enter(`Name of cluster ${at + 1}`, name);
  await app.settled();
  const buyers = await exported();
  expect(buyers).toHaveLength(new Set(ORDERS.map(({ customer }) => customer)).size);
  for (const { customer, recency, frequency, spend } of buyers.slice(0, 5))
    expect({ recency: +recency, frequency: +frequency, spend: +spend }).toEqual(figuresOf(customer));

  // The buyers are made from the orders, so the join goes into a branch of those.
  await item(tableOf('orders')).click();
  await joinWith('summary');
  const segmentOf = new Map(buyers.map(({ customer, kmeans_cluster: cluster }) => [customer, cluster]));
  const segments = async () => (await exported()).map((order) => order.kmeans_cluster);
  expect(await segments()).toEqual(ORDERS.map(({ customer }) => segmentOf.get(customer)));
  expect(new Set(segmentOf.values())).toEqual(new Set(['Gold', 'Silver', 'Bronze']));

  // A second thought about a name reaches the filter in the other table, and all of it outlasts a reload.
  await app.addStep('Filter rows');
  await enter('Keep rows where', 'kmeans_cluster == "Gold"');
  await item('k-means').click();
  await enter('Name of cluster 1', 'Best');
  await expect(page.getByText('Saved', { exact: true })).toBeVisible();
  await page.reload();
  await item('joined').click();
  await item('Keep kmeans_cluster == "Best"').click();
  expect(await segments()).toEqual(
    ORDERS.flatMap(({ customer }) => (segmentOf.get(customer) === 'Gold' ? 'Best' : [])),
  );
});
