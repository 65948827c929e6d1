import { RELATIONS, relationships, SCHEMAS } from './open-xml';

// What every workbook of one sheet has, after ECMA-376.

const TYPES = 'application/vnd.openxmlformats-officedocument.spreadsheetml';

export const NAMESPACE = `${SCHEMAS}/spreadsheetml/2006/main`;
export const MEDIA_TYPE = `${TYPES}.sheet`;
/** Places in `cellXfs` below. */
export const STYLES = { header: 1, date: 2, time: 3 };

const PARTS = { worksheet: 'worksheets/sheet1.xml', styles: 'styles.xml', sharedStrings: 'sharedStrings.xml' };

const forEach = (paths: Record<string, string>, xml: (kind: string, path: string) => string) =>
  Object.entries(paths)
    .map(([kind, path]) => xml(kind, path))
    .join('');

export const FIXED_PARTS = {
  '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types">
    <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
    <Default Extension="xml" ContentType="application/xml"/>
    ${forEach({ 'sheet.main': 'workbook.xml', ...PARTS }, (kind, path) => `<Override PartName="/xl/${path}" ContentType="${TYPES}.${kind}+xml"/>`)}
    </Types>`,
  '_rels/.rels': relationships([{ kind: 'officeDocument', path: 'xl/workbook.xml' }]),
  'xl/_rels/workbook.xml.rels': relationships(Object.entries(PARTS).map(([kind, path]) => ({ kind, path }))),
  'xl/workbook.xml': `<workbook xmlns="${NAMESPACE}" xmlns:r="${RELATIONS}">
    <bookViews><workbookView/></bookViews>
    <sheets><sheet name="Data" sheetId="1" r:id="worksheet"/></sheets>
    </workbook>`,
  'xl/styles.xml': `<styleSheet xmlns="${NAMESPACE}">
    <numFmts count="2"><numFmt numFmtId="164" formatCode="yyyy-mm-dd"/><numFmt numFmtId="165" formatCode="yyyy-mm-dd hh:mm:ss"/></numFmts>
    <fonts count="2"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
    <fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
    <borders count="1"><border/></borders>
    <cellStyleXfs count="1"><xf numFmtId="0" fontId="0"/></cellStyleXfs>
    <cellXfs count="4">
      <xf numFmtId="0" fontId="0" xfId="0"/>
      <xf numFmtId="0" fontId="1" xfId="0" applyFont="1"/>
      <xf numFmtId="164" fontId="0" xfId="0" applyNumberFormat="1"/>
      <xf numFmtId="165" fontId="0" xfId="0" applyNumberFormat="1"/>
    </cellXfs>
    <cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
    </styleSheet>`,
};

/** The header row stays in sight. */
export const SHEET_HEAD = `<worksheet xmlns="${NAMESPACE}"><sheetViews><sheetView workbookViewId="0">
  <pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>
  </sheetView></sheetViews>`;
