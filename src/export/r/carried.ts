import { runOne, type Work } from '../../core/work';
import { blocksOf } from '../../numeric/indices';
import { needsGuard } from '../../table/formula-guard';
import type { DataFile } from '../../table/read';
import type { Table } from '../../table/table';
import { csvCost, csvTask } from '../../table/write/csv';
import { block, call, comment, heading, linesOf, text, type Code } from './code';
import { lineBatches } from './lines';

/** Rscript parses an expression again at each of its lines, so none is long. */
const LINES_AT_ONCE = 100;

/** How the script gets the file's cells. */
export interface CellSource {
  /** Makes the table, with every cell as text or NA. */
  code: Code;
  /** The file that R must find. */
  fileName?: string;
  /** A part of the script that comes before `code`, kept apart because it may be large. */
  copy?: Blob;
  /** The size of the cells in it. */
  copiedBytes?: number;
  /** A file to hand over with the script. */
  beside?: DataFile;
}

async function asLinesOfR(csv: Blob, list: string, work: Work): Promise<Blob> {
  const parts: BlobPart[] = [`${linesOf([heading('A copy of the data'), `${list} <- list()`]).join('\n')}\n`];
  let count = 0;
  for await (const lines of lineBatches(csv, work)) {
    const pieces = Array.from(blocksOf(lines.length, LINES_AT_ONCE), ([start, end]) => {
      const items = lines.slice(start, end).map(text).join(',\n');
      return `${block(`${list}[[${++count}]] <- c(`, items, ')')}\n`;
    });
    parts.push(new Blob(pieces));
  }
  return new Blob(parts);
}

/** The table as Assay read it, in the script itself or, past `mostBytes`, in a file of this name. */
export async function carriedCells(
  table: Table,
  raw: string,
  name: string,
  mostBytes: number,
  work: Work,
): Promise<CellSource> {
  const csv = await runOne(work, csvTask, table, csvCost(table));
  const guarded = table.columns.flatMap((read, at) =>
    read.type === 'category' && read.levels.some(needsGuard) ? `${raw}[[${at + 1}]]` : [],
  );
  const readFrom = (source: string) => [
    `${raw} <- ${call('read.csv', source, 'colClasses = "character"', 'na.strings = ""', 'blank.lines.skip = FALSE')}`,
    guarded.length > 0 && comment('An apostrophe stands before text that a spreadsheet would take for a formula.'),
    guarded.map((cells) => String.raw`${cells} <- sub("^'('*\\s*[=+@-])", "\\1", ${cells})`),
  ];
  const list = raw.replace('raw', 'csv');
  if (csv.size <= mostBytes)
    return { code: readFrom(`text = unlist(${list})`), copy: await asLinesOfR(csv, list, work), copiedBytes: csv.size };
  return { code: readFrom(`${text(name)}, encoding = "UTF-8"`), fileName: name, beside: { name, bytes: csv } };
}
