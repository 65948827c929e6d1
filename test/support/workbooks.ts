import { strToU8, zipSync } from 'fflate';
import { columnLetters } from '../../src/table/column-letters';

const RELATIONS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';

export const zipOf = (files, options?) =>
  zipSync(
    Object.fromEntries(Object.entries(files).map(([path, it]) => [path, typeof it === 'string' ? strToU8(it) : it])),
    { mtime: '2024-03-01', ...options },
  );

const escaped = (text) => text.replace(/[&<"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** A cell given as its attributes and the XML inside it. */
export const raw = (attributes, inside) => ({ attributes, inside });

/** A number under a format, which is a code or the id of a built-in one. */
export const shown = (value, format) => ({ ...raw('', `<v>${value}</v>`), format });

export const isoCell = (text, format?) => ({ ...raw('t="d"', `<v>${text}</v>`), format });

function sheetXml({ rows = [], merges = [] as string[] }, styleOf) {
  function cellXml(given, reference) {
    if (given === null) return '';
    const text = typeof given === 'string' && raw('t="inlineStr"', `<is><t>${escaped(given)}</t></is>`);
    const { attributes, inside, format } = text || (typeof given === 'number' ? shown(given, 0) : given);
    return `<c r="${reference}" s="${styleOf(format ?? 0)}" ${attributes}>${inside}</c>`;
  }
  const data = rows.map(
    (cells, at) =>
      `<row r="${at + 1}">${cells.map((cell, column) => cellXml(cell, columnLetters(column) + (at + 1))).join('')}</row>`,
  );
  const merged = merges.map((range) => `<mergeCell ref="${range}"/>`).join('');
  return `<worksheet><sheetData>${data.join('')}</sheetData><mergeCells>${merged}</mergeCells></worksheet>`;
}

export const relationships = (targets) =>
  `<Relationships>${targets
    .map(([kind, target], at) => `<Relationship Id="r${at}" Type="${RELATIONS}/${kind}" Target="${target}"/>`)
    .join('')}</Relationships>`;

/**
 * A workbook's parts. A sheet is its rows, or has `rows`, `merges`, `state` and `kind`. `strings` is the XML of each
 * shared text, and `settings` any further XML of the workbook.
 */
export function partsOf(sheetsByName, { strings = [] as string[], settings = '' } = {}) {
  const formats = [0];
  const styleOf = (format) => (formats.includes(format) ? formats.indexOf(format) : formats.push(format) - 1);
  const sheets = Object.entries(sheetsByName).map(([name, it]) => ({
    name,
    ...(Array.isArray(it) ? { rows: it } : it),
  }));
  const xmls = sheets.map((sheet, at) => [`xl/sheets/${at}.xml`, sheetXml(sheet, styleOf)]);
  const list = sheets.map(
    ({ name, state }, at) => `<sheet name="${escaped(name)}" state="${state ?? 'visible'}" r:id="r${at}"/>`,
  );
  const codes = formats.map((code, at) =>
    typeof code === 'string' ? `<numFmt numFmtId="${164 + at}" formatCode="${escaped(code)}"/>` : '',
  );
  const styles = formats.map((code, at) => `<xf numFmtId="${typeof code === 'string' ? 164 + at : code}"/>`);
  return {
    '_rels/.rels': relationships([['officeDocument', 'xl/workbook.xml']]),
    'xl/workbook.xml': `<workbook xmlns:r="${RELATIONS}">${settings}<sheets>${list.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relationships([
      ...sheets.map(({ kind = 'worksheet' }, at) => [kind, `sheets/${at}.xml`]),
      ['styles', 'styles.xml'],
      ['sharedStrings', 'texts.xml'],
    ]),
    'xl/styles.xml':
      `<styleSheet><numFmts>${codes.join('')}</numFmts><cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>` +
      `<cellXfs>${styles.join('')}</cellXfs><dxfs><dxf><numFmt numFmtId="165" formatCode="0.0"/></dxf></dxfs></styleSheet>`,
    'xl/texts.xml': `<sst>${strings.map((xml) => `<si>${xml}</si>`).join('')}</sst>`,
    ...Object.fromEntries(xmls),
  };
}

export const workbookOf = (sheets, options?) => zipOf(partsOf(sheets, options));
