import { sumBy } from '../../../../../numeric/summary';
import { checkUnpacked, inflated, blobPieces } from '../../../archive/inflate';
import type { ByteCursor, Faults } from '../cursor';

// The data of a zsav file is bytecode in zlib blocks, which a trailer lists.

export interface ZlibBlock {
  packed: Uint8Array<ArrayBuffer>;
  /** Once unpacked. */
  size: number;
}

const TRAILER_ENTRY = 24;

export function zlibBlocks(file: ByteCursor, name: string): ZlibBlock[] {
  const start = file.at;
  const [ownOffset, trailerOffset, trailerLength] = file.list(3, () => file.unsigned(8));
  if (ownOffset !== start) throw file.faults.damaged('the index of its compressed blocks is wrong');
  const data = file.part(trailerOffset - file.at);
  const trailer = file.part(trailerLength);
  trailer.take(TRAILER_ENTRY);
  const blocks = trailer.list(trailer.left / TRAILER_ENTRY, () => {
    trailer.take(16);
    return { size: trailer.unsigned(4), packed: data.take(trailer.unsigned(4)) };
  });
  checkUnpacked(
    name,
    sumBy(blocks, ({ size }) => size),
    file.bytes.length,
  );
  return blocks;
}

/** The blocks' bytes, piece by piece. */
export async function* unpacked(blocks: readonly ZlibBlock[], faults: Faults): AsyncGenerator<Uint8Array> {
  const unreadable = faults.damaged('a compressed block cannot be unpacked');
  const wrongSize = faults.damaged('a compressed block is not of the size that it declares');
  for (const { packed, size } of blocks) {
    let total = 0;
    for await (const piece of inflated(blobPieces(new Blob([packed])), unreadable, 'deflate')) {
      if ((total += piece.length) > size) throw wrongSize;
      yield piece;
    }
    if (total < size) throw wrongSize;
  }
}
