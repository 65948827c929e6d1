import { crc32Of } from '../../recipe/bundle';
import type { DataFile } from '../../table/read';
import { sampleFile } from '../start/samples';

/** Listed by the build, so that no name in a link can become a request. */
const NAMES = Object.keys(import.meta.glob('../../../public/samples/*.csv')).map((path) => path.split('/').at(-1));

const checksumOfBlob = async (bytes: Blob) => crc32Of(new Uint8Array(await bytes.arrayBuffer()));

/** One that cannot be loaded is a file like any other. */
const sampleNamed = async (name: string) =>
  NAMES.includes(name) ? sampleFile(name).catch(() => undefined) : undefined;

/** This copy's sample of that name, unless its bytes have another checksum. */
export async function findSample(name: string, checksum: number): Promise<Blob | undefined> {
  const bytes = await sampleNamed(name);
  return bytes && (await checksumOfBlob(bytes)) === checksum ? bytes : undefined;
}

/** The file's checksum if it is a sample, unchanged. */
export async function checksumIfSample({ name, bytes }: DataFile): Promise<number | undefined> {
  const sample = await sampleNamed(name);
  if (sample?.size !== bytes.size) return undefined;
  const [own, given] = await Promise.all([sample, bytes].map(checksumOfBlob));
  return own === given ? own : undefined;
}
