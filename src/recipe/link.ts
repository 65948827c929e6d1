import * as z from 'zod';
import { Problem } from '../core/problem';
import { whole } from '../core/words';
import { loadRecipe } from './load';
import type { Recipe } from './recipe';
import { filesOf } from './tables';

// A link's text is `VERSION.LENGTH.BODY`. The body is LENGTH characters of base64url. They hold a gzip, whose checksum
// guards a line of JSON about the link, a line with the recipe, and then any bytes of the data files.
// A project with one file is written as version 1, which every release reads.

const VERSION = 2;
/** Characters of a body. */
export const LONGEST_LINK = 250_000;
/** One step of these kinds may fit a model, or multiply the cells. So may a join that allows `many`. */
const HEAVY_KINDS: unknown[] = ['attach', 'result', 'append', 'pivot', 'unpivot'];
export const MOST_UNPACKED = 2_000_000;
/** Deflate packs at most about 1,000 to 1, and a browser unpacks at once all that it is given. */
const FEED_BYTES = 1024;
const NEWLINE = 10;

const placeFields = { at: z.string().optional() };
const sampleFields = { sample: z.int().optional() };
const oneFileHead = z.strictObject({ ...placeFields, ...sampleFields, hasData: z.boolean() });
/** The files that have a `size` follow the recipe, in this order. */
const severalFilesHead = z.strictObject({
  ...placeFields,
  files: z.array(z.strictObject({ file: z.string(), ...sampleFields, size: z.int().min(0).optional() })),
});

export interface LinkedFile {
  /** Its checksum, where it is one of Assay's own samples. */
  sample?: number;
  data?: Blob;
}

export interface ShareLink {
  recipe: Recipe;
  /** The id of the analysis to open at. */
  at?: string;
  /** By what the recipe calls each. Whoever opens the link is asked for one that has neither sample nor data. */
  files?: ReadonlyMap<string, LinkedFile>;
}

const toBase64Url = (bytes: Uint8Array) =>
  btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''))
    .replaceAll('+', '-')
    .replaceAll('/', '_')
    .replaceAll('=', '');

const fromBase64Url = (text: string) =>
  Uint8Array.from(atob(text.replaceAll('-', '+').replaceAll('_', '/')), (character) => character.charCodeAt(0));

const PAST_UNPACKED = `more than ${MOST_UNPACKED / 1e6} MB, which is the most that a link holds`;
const pastLongest = (length: number) => `${whole(length)} characters long, and the limit is ${whole(LONGEST_LINK)}`;
const ASK_FOR_FILE = 'Ask the sender for a project file.';

export async function packLink({ recipe, at, files }: ShareLink): Promise<string> {
  const linked = filesOf(recipe).map((file) => ({ file, ...files?.get(file) }));
  const carried = linked.flatMap(({ data }) => data ?? []);
  const wayOut = carried.length
    ? `Leave the data out and send its ${carried.length > 1 ? 'files' : 'file'} separately, or export the project.`
    : 'Export the project and send that.';
  const [version, head] =
    linked.length === 1
      ? [1, { at, sample: linked[0].sample, hasData: carried.length > 0 }]
      : [VERSION, { at, files: linked.map(({ file, sample, data }) => ({ file, sample, size: data?.size })) }];
  const contents = new Blob([`${JSON.stringify(head)}\n${JSON.stringify(recipe)}\n`, ...carried]);
  if (contents.size > MOST_UNPACKED) throw new Problem(`This comes to ${PAST_UNPACKED}. ${wayOut}`);
  const packed = await new Response(contents.stream().pipeThrough(new CompressionStream('gzip'))).arrayBuffer();
  const body = toBase64Url(new Uint8Array(packed));
  if (body.length > LONGEST_LINK) throw new Problem(`The link would be ${pastLongest(body.length)}. ${wayOut}`);
  return `${version}.${body.length}.${body}`;
}

const damaged = () => new Problem('This link was damaged on its way. Copy it again, or ask the sender for a new one.');

/** Nothing, as soon as the output passes the limit. */
async function inflate(packed: Uint8Array<ArrayBuffer>): Promise<Uint8Array<ArrayBuffer> | undefined> {
  let fed = 0;
  const reader = new ReadableStream<BufferSource>({
    pull: (input) => (fed < packed.length ? input.enqueue(packed.subarray(fed, (fed += FEED_BYTES))) : input.close()),
  })
    .pipeThrough(new DecompressionStream('gzip'))
    .getReader();
  const output = new Uint8Array(MOST_UNPACKED);
  for (let size = 0; ;) {
    const { done, value } = await reader.read();
    if (done) return output.subarray(0, size);
    if (size + value.length > MOST_UNPACKED) return void reader.cancel().catch(() => {});
    output.set(value, size);
    size += value.length;
  }
}

/** The version and the body. What follows that, such as the full stop of a sentence, is no part of it. */
function bodyOf(text: string): { version: number; body: string } {
  const cutOff = (how: string) =>
    new Problem(`This link was cut off${how}. Copy the whole of it, or ask the sender for a project file.`);
  const version = Number(/^(\d{1,9})\./.exec(text)?.[1]);
  if (version > VERSION)
    throw new Problem(`This link has version ${version}, and this Assay reads ${VERSION}. Open it in a newer Assay.`);
  if (/^\d*\.?\d*$/.test(text.slice(0, 20))) throw cutOff('');
  const start = /^\d+\.(\d{1,9})\./.exec(text);
  if (!start || version < 1) throw damaged();
  const length = Number(start[1]);
  if (length > LONGEST_LINK) throw new Problem(`This link is ${pastLongest(length)}. ${ASK_FOR_FILE}`);
  const body = text.slice(start[0].length, start[0].length + length);
  if (body.length < length) throw cutOff(`: its last ${whole(length - body.length)} characters are missing`);
  return { version, body };
}

/** What the first line says of the link, in the form of the latest version. Version 1 does not name its file. */
function headOf(version: number, line: string, dataSize: number) {
  if (version === VERSION) return severalFilesHead.parse(JSON.parse(line));
  const { at, sample, hasData } = oneFileHead.parse(JSON.parse(line));
  return { at, files: [{ file: undefined, sample, size: hasData ? dataSize : undefined }] };
}

async function partsOf({ version, body }: ReturnType<typeof bodyOf>) {
  let rest = await inflate(fromBase64Url(body));
  if (!rest) return undefined;
  const [head, recipe] = [0, 1].map(() => {
    const end = rest!.indexOf(NEWLINE);
    if (end < 0) throw damaged();
    const line = new TextDecoder().decode(rest!.subarray(0, end));
    rest = rest!.subarray(end + 1);
    return line;
  });
  return { ...headOf(version, head, rest.length), recipe, bytes: rest };
}

export async function unpackLink(text: string): Promise<ShareLink & Required<Pick<ShareLink, 'files'>>> {
  const parts = await partsOf(bodyOf(text)).catch(() => Promise.reject(damaged()));
  if (!parts) throw new Problem(`This link unpacks to ${PAST_UNPACKED}. ${ASK_FOR_FILE}`);
  const recipe = loadRecipe(parts.recipe, 'Shared link');
  const paths = filesOf(recipe);
  const files = new Map<string, LinkedFile>();
  let end = 0;
  for (const { file = recipe.data.file, sample, size } of parts.files) {
    const data = size === undefined ? undefined : new Blob([parts.bytes.subarray(end, (end += size))]);
    if (!paths.includes(file) || end > parts.bytes.length) throw damaged();
    files.set(file, { sample, data });
  }
  return { recipe, at: parts.at, files };
}

const MOST_LIGHT_STEPS = 30;
const MOST_LIGHT_CHARACTERS = 50_000;

/** Whether opening may itself be long work. An analysis is estimated before it starts, but reading and steps are not. */
export function mayBeHeavy({ recipe, files }: ShareLink): boolean {
  let [steps, hasHeavyStep] = [Object.keys(recipe.tables ?? {}).length, false];
  const text = JSON.stringify(recipe, (key, value: unknown) => {
    if (key === 'steps' && Array.isArray(value)) steps += value.length;
    hasHeavyStep ||= (key === 'kind' && HEAVY_KINDS.includes(value)) || (key === 'many' && value === true);
    return value;
  });
  const hasData = [...(files?.values() ?? [])].some(({ data }) => data);
  return hasData || hasHeavyStep || steps > MOST_LIGHT_STEPS || text.length > MOST_LIGHT_CHARACTERS;
}
