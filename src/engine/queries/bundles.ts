import { runOne } from '../../core/work';
import { packTask, unpackTask } from '../../recipe/bundle';
import { sizeOfFiles, type WithFiles } from '../../recipe/files';
import type { DataFile } from '../../table/read';
import type { QueryContext } from './query';

const NANOSECONDS_A_BYTE = 40;

export const pack = (project: WithFiles, { work }: QueryContext) =>
  runOne(work, packTask, project, NANOSECONDS_A_BYTE * sizeOfFiles(project.files));

export const unpack = (file: DataFile, { work }: QueryContext) =>
  runOne(work, unpackTask, file, NANOSECONDS_A_BYTE * file.bytes.size);
