import { Problem } from '../../../core/problem';
import { counted, quoted, whole } from '../../../core/words';
import { startOfDay } from '../../calendar';
import type { ColumnType } from '../../column';
import { CellsBuilder } from '../cells';
import { fullYear, readDate } from '../dates';
import { checkShape } from '../limits';
import type { Loading, Sheet } from '../sheet';
import { decodeUtf8 } from '../text';

interface Attribute {
  name: string;
  type?: ColumnType;
  levels?: string[];
  /** The cell that a value in the file stands for. */
  cellOf(value: string): unknown;
  /** What a sparse row means by leaving the attribute out. */
  omitted: unknown;
}

type Fail = (cause: string) => never;

// A quoted value, a brace, a bare value, a comment, or a quote that is never closed. Commas and spaces only separate.
const TOKEN = /'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|[{}]|[^\s,{}%'"][^\s,{}%]*|%.*|['"]/g;
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t' };

function tokensOf(line: string, fail: Fail): string[] {
  const tokens: string[] = line.match(TOKEN) ?? [];
  if (tokens.at(-1)?.startsWith('%')) tokens.pop();
  return tokens.includes("'") || tokens.includes('"') ? fail('opens a quote that is never closed') : tokens;
}

const unquoted = (token: string) =>
  token[0] === "'" || token[0] === '"'
    ? token.slice(1, -1).replace(/\\(.)/g, (_, letter: string) => ESCAPES[letter] ?? letter)
    : token;

/** Reads dates by the rules for text, with day and month in the pattern's order. */
function inOrderOf(pattern: string) {
  const order = /^[^dM]*y/.test(pattern) ? 'ymd' : /M.*d/.test(pattern) ? 'mdy' : 'dmy';
  return (text: string) => {
    const time = readDate(text)?.[order] ?? NaN;
    return Number.isNaN(time) ? text : new Date(time);
  };
}

/** Reads dates by a Java pattern of numeric fields, such as `dd/MM/yyyy HH:mm`. */
function dateReader(pattern: string) {
  const pieces = pattern.match(/'[^']*'|([a-zA-Z])\1*|./g) ?? [];
  const fields = pieces.filter((piece) => /^[a-z]/i.test(piece));
  if (!fields.every((field) => /^(yyyy|yy|MM?|dd?|HH?|mm?|ss?)$/.test(field))) return inOrderOf(pattern);
  const literal = (piece: string) => piece.replaceAll("'", '').replace(/[^\w\s]/g, '\\$&');
  const shape = new RegExp(
    `^${pieces.map((piece) => (fields.includes(piece) ? (piece === 'yyyy' ? '(\\d{4})' : '(\\d\\d?)') : literal(piece))).join('')}$`,
  );
  return (text: string) => {
    const match = shape.exec(text);
    if (!match) return text;
    const digitsOf = (letter: string) => match.slice(1).find((_, at) => fields[at][0] === letter);
    const field = (letter: string, otherwise: number) => Number(digitsOf(letter) ?? otherwise);
    const seconds = (field('H', 0) * 60 + field('m', 0)) * 60 + field('s', 0);
    const time = startOfDay(fullYear(digitsOf('y') ?? '1970'), field('M', 1), field('d', 1)) + 1000 * seconds;
    return Number.isNaN(time) ? text : new Date(time);
  };
}

const numberOf = (value: string) => (value === '' || Number.isNaN(Number(value)) ? value : Number(value));

function attributeOf([, label = '', kind = '', ...rest]: readonly string[], fail: Fail): Attribute {
  const detail = rest.at(0);
  const name = unquoted(label);
  if (kind === '{')
    return {
      name,
      type: 'category',
      levels: rest.slice(0, -1).map(unquoted),
      cellOf: String,
      omitted: detail && unquoted(detail),
    };
  if (/^(numeric|real|integer)/i.test(kind)) return { name, type: 'number', cellOf: numberOf, omitted: 0 };
  if (/^string$/i.test(kind)) return { name, type: 'category', cellOf: String, omitted: null };
  if (!/^date$/i.test(kind))
    fail(`gives ${quoted(name)} the type ${quoted(kind)}, where Assay reads numeric, string, date or a list in { }`);
  return {
    name,
    type: 'date',
    cellOf: dateReader(detail ? unquoted(detail) : "yyyy-MM-dd'T'HH:mm:ss"),
    omitted: new Date(0),
  };
}

/** A row's tokens by attribute. Those that a sparse row leaves out are undefined. */
function valuesOf(tokens: string[], count: number, fail: Fail): (string | undefined)[] {
  if (tokens[0] !== '{') {
    return tokens.length === count
      ? tokens
      : fail(`has ${counted(tokens.length, 'value')} for ${counted(count, 'attribute')}`);
  }
  if (tokens.at(-1) !== '}' || tokens.length % 2) fail('is not a list of indices and values in { }');
  const values: string[] = [];
  for (let at = 1; at < tokens.length - 1; at += 2) {
    if (!/^\d+$/.test(tokens[at]) || Number(tokens[at]) >= count)
      fail(`has the index ${quoted(tokens[at])}, which no attribute has`);
    values[Number(tokens[at])] = tokens[at + 1];
  }
  return values;
}

/** WEKA's format, dense or sparse. */
export function load({ name, bytes }: Loading): Sheet {
  const lines = decodeUtf8(bytes).split(/\r\n?|\n/);
  let at = 0;
  const fail: Fail = (cause) => {
    throw new Problem(`Line ${whole(at + 1)} of ${quoted(name)} ${cause}. Mend it, or export the table as CSV.`);
  };
  const attributes: Attribute[] = [];
  for (; at < lines.length && !/^\s*@data\b/i.test(lines[at]); at++) {
    if (/^\s*@attribute\b/i.test(lines[at])) attributes.push(attributeOf(tokensOf(lines[at], fail), fail));
  }
  const rowLines = [...lines.keys()].slice(at + 1).filter((line) => !/^\s*(%|$)/.test(lines[line]));
  checkShape(rowLines.length, attributes.length);
  const builders = attributes.map(() => new CellsBuilder(rowLines.length));
  let hasWeights = false;
  rowLines.forEach((line, row) => {
    at = line;
    const tokens = tokensOf(lines[at], fail);
    if (tokens.length > 3 && tokens.at(-3) === '{') hasWeights = tokens.splice(-3).length > 0;
    const values = valuesOf(tokens, attributes.length, fail);
    attributes.forEach((attribute, column) => {
      const value = values[column];
      if (value !== '?')
        builders[column].set(row, value === undefined ? attribute.omitted : attribute.cellOf(unquoted(value)));
    });
  });
  const remarks = hasWeights ? [{ note: 'The rows’ weights are ignored: every row counts once.' }] : [];
  return {
    facts: {
      format: 'arff',
      names: attributes.map((it) => it.name),
      types: attributes.map((it) => it.type),
      levels: attributes.map((it) => it.levels),
      remarks,
    },
    columns: builders.map((builder) => builder.finish()),
  };
}
