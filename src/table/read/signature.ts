import { bytesOf } from '../../core/memory';
import { Problem } from '../../core/problem';
import { quoted } from '../../core/words';

const FORMATS = 'Choose a CSV, xlsx, SPSS, Stata, Parquet, ARFF or JSON file.';
const EXPORT = 'Export it as CSV and open that.';

/** How files begin, with one character for each byte. */
const REFUSED: [starts: string[], what: string][] = [
  [['\x89PNG', '\xff\xd8\xff', 'GIF87a', 'GIF89a', 'II*\0', 'MM\0*'], `is a picture, not a table. ${FORMATS}`],
  [['%PDF-'], 'is a PDF document. Copy its table into a spreadsheet, and open or paste that.'],
  [
    ['\xd0\xcf\x11\xe0'],
    'is an old Excel workbook (.xls), or one with a password. In Excel or LibreOffice, save it as .xlsx or CSV with no password, and open that.',
  ],
  [['\x1c\0\0\0\0\0\0\0ENCRYPTEDSAV'], 'is an SPSS file with a password. In SPSS, save it with none, and open that.'],
  [['\x5b\xc6\xd3\xf2'], 'is an SPSS file from a mainframe, in EBCDIC. In SPSS or PSPP, save it again, and open that.'],
  [[`${'\0'.repeat(12)}\xc2\xea\x81\x60`, 'HEADER RECORD*******LIB'], `is a SAS file. ${EXPORT}`],
  [['RDX2\n', 'RDX3\n', 'X\n\0\0\0'], 'is an R file. In R, save its table with write.csv() and open that.'],
  [['SQLite format 3\0'], 'is a database. Export one of its tables as CSV and open that.'],
  [['ARROW1\0'], 'is an Arrow file. Save it as Parquet or CSV and open that.'],
  [
    ['\xfd7zXZ', '7z\xbc\xaf', 'Rar!\x1a', '\x28\xb5\x2f\xfd', ...Array.from('123456789', (n) => `BZh${n}1AY&SY`)],
    'is compressed, but not as zip or gzip. Unpack it and open the table inside.',
  ],
];

const TAR_MARK_AT = 257;

/** Whether a file is gzip, or a zip as archives and workbooks are. */
export async function packingOf(file: Blob): Promise<'gzip' | 'zip' | undefined> {
  const start = String.fromCharCode(...(await bytesOf(file.slice(0, 4))));
  if (start.startsWith('\x1f\x8b')) return 'gzip';
  return start === 'PK\x03\x04' || start === 'PK\x05\x06' ? 'zip' : undefined;
}

export const notATable = (name: string) =>
  new Problem(`${quoted(name)} holds binary data, not a table. ${FORMATS} If it is text, set its encoding.`);

/** The binary format that a file's first bytes announce, whatever its name. Throws for those that cannot be read. */
export function binaryFormat(name: string, first: Uint8Array): 'xlsx' | 'parquet' | 'spss' | 'stata' | undefined {
  const start = String.fromCharCode(...first.subarray(0, 32));
  const refused = REFUSED.find(([starts]) => starts.some((signature) => start.startsWith(signature)));
  if (refused) throw new Problem(`${quoted(name)} ${refused[1]}`);
  if (['ustar\x0000', 'ustar  \0'].includes(String.fromCharCode(...first.subarray(TAR_MARK_AT, TAR_MARK_AT + 8))))
    throw new Problem(`${quoted(name)} is a tar archive. Unpack it and open the table inside.`);
  if (String.fromCharCode(...first.subarray(40, 60)) === 'ASCII SPSS PORT FILE')
    throw new Problem(`${quoted(name)} is a portable SPSS file. In SPSS or PSPP, save it as .sav, and open that.`);
  if (start.startsWith('PK\x03\x04')) return 'xlsx';
  if (/^\$FL[23]/.test(start)) return 'spss';
  // Before it had tags, a dta file began with its format's number, its byte order, and a 1.
  const isOldStata = first[0] >= 104 && first[0] <= 115 && [1, 2].includes(first[1]) && first[2] === 1;
  if (isOldStata || start.startsWith('<stata_dta>')) return 'stata';
  // A CSV file may well have a first column named PAR1. An encrypted file goes on with a length.
  return /^PAR(1[^\t\n\r -~]|[1E][^]{0,3}\0)/.test(start) ? 'parquet' : undefined;
}

/** The format of a text, from how it begins. */
export function textFormat(name: string, start: string): 'csv' | 'json' | 'arff' {
  const text = start.trimStart();
  if (/^<(!doctype|\?xml|html|table|meta|svg)[\s>]/i.test(text)) {
    throw new Problem(
      `${quoted(name)} is a web page or XML, not a table. Open it in a spreadsheet and save it as .xlsx or CSV.`,
    );
  }
  if (/^(\{\s*["}]|\[\s*([[{"]|\]\s*$))/.test(text) || (/\.(nd)?jsonl?$/i.test(name) && /^[[{/`]/.test(text)))
    return 'json';
  const firstLine = text.split(/[\r\n]+/).find((line) => !/^\s*(%|$)/.test(line));
  return /^\s*@relation\b/i.test(firstLine ?? '') || (!firstLine && /\.arff$/i.test(name)) ? 'arff' : 'csv';
}
