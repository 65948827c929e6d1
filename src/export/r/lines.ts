import { MEGABYTE } from '../../core/limits';
import { bytesOf } from '../../core/memory';
import type { Work } from '../../core/work';
import { blocksOf } from '../../numeric/indices';

/** The lines of UTF-8 text, some at a time and without their line feeds, so that no file is ever one string. */
export async function* lineBatches(bytes: Blob, work: Work): AsyncGenerator<string[]> {
  const decoder = new TextDecoder();
  let unfinished = '';
  for (const [start, end] of blocksOf(bytes.size, MEGABYTE / 4)) {
    await work.pause();
    const lines = decoder.decode(await bytesOf(bytes.slice(start, end)), { stream: true }).split('\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop()!;
    yield lines;
  }
  if (unfinished) yield [unfinished];
}
