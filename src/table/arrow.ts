// Parquet has no word for a category or a duration. Arrow's programs, pandas among them, keep those in an Arrow schema
// in the file's metadata: a FlatBuffers message in base 64. The numbers are from Arrow's Message.fbs and Schema.fbs.

export const ARROW_SCHEMA_KEY = 'ARROW:schema';
/** Among a field's own metadata. */
export const DESCRIPTION_KEY = 'description';

/** It stands before the message's length. */
export const CONTINUATION = -1;

/** Each table's slots. */
export const MESSAGE = { version: 0, headerType: 1, header: 2 };
export const SCHEMA = { fields: 1 };
export const FIELD = { name: 0, nullable: 1, typeType: 2, type: 3, dictionary: 4, children: 5, metadata: 6 };
export const KEY_VALUE = { key: 0, value: 1 };
export const DICTIONARY = { id: 0, indexType: 1, isOrdered: 2 };
/** Of a timestamp. The other types of time have only the unit. */
export const TIMESTAMP = { unit: 0, zone: 1 };

export const TYPES = { floatingPoint: 3, utf8: 5, date: 8, timestamp: 10, duration: 18 };
export const UNITS = { second: 0, millisecond: 1, microsecond: 2, nanosecond: 3 };
