import { isProblem } from '../../../core/problem';
import type { Work } from '../../../core/work';
import { checkUnpacked, damagedArchive, inflated, blobPieces, type Bytes } from './inflate';

/** Watches one pass through a gzip file. Its size is not known beforehand, so the limits are checked as it grows. */
function meterFor(name: string, file: Blob, work: Work) {
  let [read, made] = [0, 0];
  return {
    async *read(part: Blob) {
      for await (const piece of blobPieces(part)) {
        work.onProgress((read += piece.length) / file.size);
        yield piece;
      }
    },
    count: ({ length }: Uint8Array) => checkUnpacked(name, (made += length), read),
  };
}

/** Where each member starts, or nothing if that cannot be told. */
async function findMembers(name: string, file: Blob, work: Work): Promise<number[]> {
  const { Gunzip } = await import('fflate');
  const meter = meterFor(name, file, work);
  const starts = [0];
  const gunzip = new Gunzip(meter.count);
  gunzip.onmember = (start) => starts.push(start);
  for await (const piece of meter.read(file)) {
    await work.pause();
    try {
      gunzip.push(piece);
    } catch (error) {
      if (isProblem(error)) throw error;
      return [];
    }
  }
  return starts;
}

/** What a gzip file holds, made into one Blob by `gather`. */
export async function gunzip(
  name: string,
  file: Blob,
  gather: (pieces: AsyncIterable<Bytes>) => Promise<Blob>,
  work: Work,
): Promise<Blob> {
  const fault = damagedArchive(name, 'it cannot be unpacked to its end');
  async function* contentOf(starts: readonly number[]) {
    const meter = meterFor(name, file, work);
    for (const [at, start] of starts.entries()) {
      for await (const piece of inflated(meter.read(file.slice(start, starts.at(at + 1))), fault)) {
        meter.count(piece);
        yield piece;
      }
    }
  }
  try {
    return await gather(contentOf([0]));
  } catch (error) {
    // Appending to a file, and bgzip, write several members. A browser takes all after the first for junk.
    const starts = error === fault ? await findMembers(name, file, work) : [];
    if (starts.length < 2) throw error;
    return gather(contentOf(starts));
  }
}
