import { LIMITS, nestsPast } from '../../../core/limits';
import { Problem } from '../../../core/problem';
import { isRecord } from '../../../core/records';
import { quoted, whole } from '../../../core/words';
import { GAP } from '../../column';
import { CellsBuilder } from '../cells';
import { checkShape } from '../limits';
import type { Loading, Sheet } from '../sheet';
import { decodeUtf8 } from '../text';

type Fields = Record<string, unknown>;

const DEEPEST = 5;

/** Quotes whole numbers that would lose digits, and the NaN and Infinity that Python writes, so the text rules see them. */
function withSafeNumbers(text: string): string {
  if (!/[:,[]\s*-?(\d{16}|NaN|Infinity)/.test(text)) return text;
  let isInString = false;
  return text.replace(/\\.|"|(?<![\w.+-])-?(?:\d{16,}|NaN|Infinity)(?![\w.])/g, (token) => {
    if (token === '"') isInString = !isInString;
    return isInString || token === '"' || token.startsWith('\\') ? token : `"${token}"`;
  });
}

function parse(name: string, text: string): unknown {
  const invalid = (where: string, error: unknown) =>
    new Problem(
      `${quoted(name)} is not valid JSON${where} (${(error as Error).message.replace(/\s+/g, ' ')}). Mend it or export it again.`,
    );
  try {
    return JSON.parse(text);
  } catch (error) {
    if (!/^\s*\{.*\}[ \t]*[\r\n]/.test(text)) throw invalid('', error);
  }
  return text.split(/\r\n?|\n/).flatMap((line, at) => {
    try {
      return line.trim() ? [JSON.parse(line) as unknown] : [];
    } catch (error) {
      throw invalid(` in line ${whole(at + 1)}`, error);
    }
  });
}

/** The lists of records inside an object, as web services wrap them. */
function listsIn(value: unknown, path: string[] = []): { path: string; records: unknown[] }[] {
  if (Array.isArray(value)) return isRecord(value[0]) ? [{ path: path.join('.'), records: value }] : [];
  if (!isRecord(value) || path.length >= DEEPEST) return [];
  return Object.entries(value).flatMap(([key, item]) => listsIn(item, [...path, key]));
}

function findRecords(name: string, value: unknown): { records: Fields[]; note?: string } {
  if (isRecord(value) && typeof value.format === 'number' && isRecord(value.data) && 'file' in value.data) {
    throw new Problem(`${quoted(name)} is a recipe, not a table. Open it as a recipe, together with its data file.`);
  }
  const lists = listsIn(value).sort((a, b) => b.records.length - a.records.length);
  const isOneRecord =
    isRecord(value) && Object.values(value).every((item) => typeof item !== 'object' || item === null);
  const records = Array.isArray(value) ? value : isOneRecord ? [value] : lists[0]?.records;
  const stranger = records?.findIndex((record) => !isRecord(record));
  if (stranger !== -1) {
    const cause = stranger
      ? `Item ${whole(stranger + 1)} of ${quoted(name)} is not a record`
      : `${quoted(name)} holds no list of records`;
    throw new Problem(`${cause}. Export the table as records, like [{"name": "oak", "height": 21.5}], or as CSV.`);
  }
  const note =
    lists.length > 1 ? `The longest list of records in the file, ${quoted(lists[0].path)}, is read.` : undefined;
  return { records: records as Fields[], note };
}

/** A list of records, or one record a line. The fields of an inner object become columns like `address.town`. */
export function load({ name, bytes }: Loading): Sheet {
  const { records, note } = findRecords(name, parse(name, withSafeNumbers(decodeUtf8(bytes))));
  const parents = new Set<string>();
  function eachCell(visit: (path: string, row: number, cell: unknown) => void) {
    const walk = (row: number, record: Fields, prefix: string, depth: number) => {
      for (const key of Object.keys(record)) {
        const [path, cell] = [prefix + key, record[key]];
        if (isRecord(cell) && depth < DEEPEST) {
          parents.add(path);
          walk(row, cell, `${path}.`, depth + 1);
        } else visit(path, row, cell);
      }
    };
    records.forEach((record, row) => walk(row, record, '', 1));
  }
  // Records that each have fields of their own make a vast table from a small file, so it is measured first.
  const paths = new Set<string>();
  eachCell((path, row, cell) => {
    paths.add(path);
    if (nestsPast(cell, LIMITS.jsonDepth))
      throw new Problem(
        `${quoted(path)} nests more than ${LIMITS.jsonDepth} deep in record ${whole(row + 1)}. Export the table without it.`,
      );
  });
  checkShape(records.length, paths.size);
  const builders = new Map(Array.from(paths, (path) => [path, new CellsBuilder(records.length)]));
  eachCell((path, row, cell) => builders.get(path)!.set(row, cell));
  // An inner object that is null in some records leaves an empty column under its own name.
  for (const path of parents)
    if (
      builders
        .get(path)
        ?.finish()
        .codes.every((code) => code === GAP)
    )
      builders.delete(path);
  return {
    facts: { format: 'json', names: [...builders.keys()], remarks: note ? [{ note }] : [] },
    columns: [...builders.values()].map((builder) => builder.finish()),
  };
}
