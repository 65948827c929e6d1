/** Imported as `#decompression`, which in Node is `cli/decompression.ts`. */
export const decompression = (format: 'gzip' | 'deflate') => new DecompressionStream(format);
