import { analysisFor, analysisOptions } from '../../src/analyses/registry';
import { startJob } from '../../src/engine/job';
import { present } from '../../src/present/registry';
import { blocksIn } from '../support/blocks';
import { makeTable } from '../support/tables';

/** Runs and presents an analysis of a table, or of plain columns, without a file in between. */
export async function explore(data, given) {
  const table = data.rowNumbers ? data : makeTable(data);
  const options = analysisOptions.parse({ id: 'it', ...given });
  const result = await analysisFor(options).run(options, {
    work: startJob(),
    steps: [],
    readNotes: [],
    prepared: async () => table,
    cached: (_, work, compute) => compute(work),
  });
  const { summary, blocks } = present(result, options);
  const flat = blocksIn({ blocks }).filter(({ type }) => type !== 'row' && type !== 'tabs');
  const panels = flat.flatMap((block) => block.panels ?? []);
  return { table, result, summary, blocks: flat, panels, marks: panels.flatMap(({ marks }) => marks) };
}
