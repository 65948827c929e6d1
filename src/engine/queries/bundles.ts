import { runOne } from '../../core/work';
import { packTask, unpackTask, type Bundle } from '../../recipe/bundle';
import type { DataFile } from '../../table/read';
import type { QueryContext } from './query';

const NANOSECONDS_A_BYTE = 40;

export const pack = (bundle: Bundle, { work }: QueryContext) =>
  runOne(work, packTask, bundle, NANOSECONDS_A_BYTE * bundle.file.bytes.size);

export const unpack = (file: DataFile, { work }: QueryContext) =>
  runOne(work, unpackTask, file, NANOSECONDS_A_BYTE * file.bytes.size);
