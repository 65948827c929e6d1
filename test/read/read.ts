import { startJob } from '../../src/engine/job';
import { readTable } from '../../src/table/read';
import { readOptions } from '../../src/table/read/options';
import { cellsOf } from '../support/tables';

export const fileOf = (content, name = 'data.csv') => ({ name, bytes: new Blob([content]) });

/** A reading with its cells as plain values, and its notes as one text. */
export async function read(content, options = {}, name = 'data.csv') {
  const reading = await readTable(fileOf(content, name), readOptions.parse(options), startJob());
  return { ...reading, cells: cellsOf(reading.table), said: reading.notes.join('\n') };
}

export const cellsIn = async (content, options?) => (await read(content, options)).cells;

/** Some texts as the column `x` of a tab-separated file. */
export async function readColumn(texts, options?) {
  const reading = await read(`row\tx\n${texts.map((text, row) => `r${row}\t${text}\n`).join('')}`, options);
  return { ...reading, x: reading.cells.x };
}
