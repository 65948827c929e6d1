import { bytesOf } from '../../../../core/memory';
import { defineTask, runOne, type Work } from '../../../../core/work';
import type { DeclaredTable } from '../../declared';
import { LIBRARY_COST } from '../../text';
import type { PackageFile } from './table';

// The files of statistical packages.

const LOADERS = { spss: () => import('./spss'), stata: () => import('./stata') };

type Request = Omit<PackageFile, 'bytes'> & { format: keyof typeof LOADERS };

const loadPackage = defineTask(
  'load package',
  async ({ format, ...file }: Request & PackageFile): Promise<DeclaredTable> => (await LOADERS[format]()).load(file),
);

export const openPackage = async (request: Request, bytes: Blob, work: Work) =>
  runOne(work, loadPackage, { ...request, bytes: await bytesOf(bytes) }, LIBRARY_COST);
