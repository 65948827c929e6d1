// Every piece of the user's text reaches the script through `text`, `symbol` or `comment`.

/** Lines of R. What is false or undefined is left out. */
export type Code = string | false | undefined | readonly Code[];

export const linesOf = (code: Code): string[] =>
  typeof code === 'string' ? code.split('\n') : code ? code.flatMap(linesOf) : [];

export const block = (opening: string, body: Code, closing = '}') =>
  [opening, ...linesOf(body).map((line) => line && `  ${line}`), closing].join('\n');

/** Controls and line separators, and the marks of direction that R's parser refuses. */
const UNSEEN = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu;
const SHORT_ESCAPES: Record<string, string> = { '\n': '\\n', '\t': '\\t', '\r': '\\r', '\0': '\ufffd' };

const escaped = (value: string, special: RegExp, escape: (character: string) => string) =>
  value.replace(special, '\\$&').replace(UNSEEN, (character) => SHORT_ESCAPES[character] ?? escape(character));

export const text = (value: string) =>
  `"${escaped(value, /[\\"]/g, (character) => `\\U{${character.codePointAt(0)!.toString(16)}}`)}"`;

const RESERVED = /^(if|else|repeat|while|function|for|in|next|break|TRUE|FALSE|NULL|Inf|NaN|NA|NA_\w+_)$/;

/** R takes no Unicode escapes between backticks, only bytes. */
const asBytes = (character: string) =>
  Array.from(new TextEncoder().encode(character), (byte) => `\\x${byte.toString(16).padStart(2, '0')}`).join('');

export const symbol = (name: string) =>
  /^[A-Za-z][\w.]*$/.test(name) && !RESERVED.test(name) ? name : `\`${escaped(name, /[\\`]/g, asBytes)}\``;

/** A plain R name with as much of the user's name as it can hold. Two names may give the same one. */
export const variableFor = (prefix: string, name: string) => [prefix, ...(name.match(/[A-Za-z0-9]+/g) ?? [])].join('_');

export const column = (name: string, table = 'data') => `${table}$${symbol(name)}`;

const WIDTH = 90;

/** The pieces with spaces between them, in lines that fit a page. */
export function wrapped(pieces: readonly string[]): string[] {
  const lines: string[] = [];
  for (const piece of pieces) {
    if (lines.length && lines.at(-1)!.length + piece.length < WIDTH) lines[lines.length - 1] += ` ${piece}`;
    else lines.push(piece);
  }
  return lines;
}

export const comment = (words: string) => wrapped(words.replace(UNSEEN, ' ').split(' ')).map((line) => `# ${line}`);

/** Words that the script prints, for whoever runs it without reading it. */
export const notice = (words: string) => `writeLines(${text(words)})`;

/** RStudio lists these in its outline. */
export const heading = (words: string) => ['', `# ${words.replace(UNSEEN, ' ')} ----`, ''];

export function call(name: string, ...given: (string | false | undefined)[]): string {
  return callWith(
    name,
    given.filter((item) => typeof item === 'string'),
  );
}

export function callWith(name: string, items: readonly string[]): string {
  const lines = wrapped(items.map((item, at) => (at < items.length - 1 ? `${item},` : item)));
  return lines.length > 1 ? block(`${name}(`, lines, ')') : `${name}(${lines.join('')})`;
}

export const texts = (values: readonly string[]) =>
  values.length === 1 ? text(values[0]) : values.length ? callWith('c', values.map(text)) : 'character()';

export const logical = (value: boolean) => (value ? 'TRUE' : 'FALSE');

/** Ascending row numbers, with each run as `from:to`. */
export function rowNumbers(rows: ArrayLike<number>): string {
  const runs: string[] = [];
  for (let start = 0, end = 0; start < rows.length; start = ++end) {
    while (rows[end + 1] === rows[end] + 1) end++;
    runs.push(end > start ? `${rows[start]}:${rows[end]}` : String(rows[start]));
  }
  return callWith('c', runs);
}

export const setSeed = (seed: number) => `set.seed(${seed % 2 ** 31})`;

/** The script without its texts, odd names and comments. */
export const bareCode = (script: string) => script.replace(/"(?:[^"\\]|\\.)*"|`(?:[^`\\]|\\.)*`|#.*/g, '');
