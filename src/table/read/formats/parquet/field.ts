import type { CompressionCodec, SchemaTree } from 'hyparquet';
import type { ArrowFieldFacts } from './arrow-schema';

export interface ByteRange {
  start: number;
  end: number;
}

/** The pages of one leaf of the schema in one row group. */
export interface LeafChunk extends ByteRange {
  codec: CompressionCodec;
  /** With the nulls. */
  valueCount: number;
  /** Its bytes without compression. */
  unpacked: number;
}

export interface LoadedChunk extends LeafChunk {
  bytes: Uint8Array;
}

/** A column of the table. One that is nested has several leaves, or repeats. */
export interface ParquetField<Each extends LeafChunk = LeafChunk> extends ArrowFieldFacts {
  name: string;
  /** From the root down to each leaf. */
  leaves: SchemaTree[][];
  /** pandas holds it as a category, even if its values are numbers. */
  isCategorical: boolean;
  /** That of pandas' periods, if it holds them. */
  frequency?: string;
  /** Each with a chunk for every leaf. A preview wants fewer `rows` than the chunks hold. */
  groups: { rows: number; chunks: Each[] }[];
}

export type LoadedField = ParquetField<LoadedChunk>;
