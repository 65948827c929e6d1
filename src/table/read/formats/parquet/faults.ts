import { isOutOfMemory, isProblem, Problem } from '../../../../core/problem';
import { quoted } from '../../../../core/words';

export const refusal = (fileName: string, cause: string) =>
  new Problem(`The Parquet file ${quoted(fileName)} ${cause}`);

/** The file is sound, but uses something that cannot be read. The message follows the column’s name. */
export class UnsupportedFeature extends Error {}

/** Throws unless the bytes are as the format demands. */
export function demand(isSound: unknown): asserts isSound {
  if (!isSound) throw new Error('malformed Parquet');
}

/** Memory ran out, or the file has gone. An array's invalid length is neither: here it comes from a wrong count. */
const liesElsewhere = (error: unknown) =>
  /^Not(Readable|Found)Error/.test(String(error)) ||
  (isOutOfMemory(error) && !/typed array length/i.test(String(error)));

/** What to throw for an error met in a column, or else in the footer. */
export function explained(error: unknown, fileName: string, column?: string): unknown {
  if (isProblem(error) || liesElsewhere(error)) return error;
  const place = column === undefined ? 'its list of columns' : `the column ${quoted(column)}`;
  return refusal(
    fileName,
    error instanceof UnsupportedFeature
      ? `has ${place} ${error.message}, which Assay cannot read. Save it again with the usual settings, or as CSV.`
      : `is damaged in ${place}. Get a fresh copy.`,
  );
}
