import { relationships, RELATIONS, SCHEMAS, type Relationship } from '../../../table/write/open-xml';
import { markup, type MarkupContent } from '../markup';
import { PAGE, STYLE_DEFINITIONS } from './styles';
import { field, paragraph } from './text';

// The parts of a Word file, after ECMA-376.

const TYPES = 'application/vnd.openxmlformats-officedocument.wordprocessingml';
const PARTS = ['styles', 'numbering', 'settings', 'footer'];

export const MEDIA_TYPE = `${TYPES}.document`;
export const DRAWING = `${SCHEMAS}/drawingml/2006`;
/** The list of all bulleted items. Each numbered list has an id after it, so that it starts from 1. */
export const BULLETS = 1;

const part = (root: string, content: MarkupContent) =>
  markup`<w:${root} xmlns:w="${SCHEMAS}/wordprocessingml/2006/main" xmlns:r="${RELATIONS}" xmlns:wp="${DRAWING}/wordprocessingDrawing">${content}</w:${root}>`
    .html;

function numbering(lists: number) {
  const ids = Array.from({ length: lists + 1 }, (_, at) => BULLETS + at);
  const definitions = ids.map(
    (id) => markup`<w:abstractNum w:abstractNumId="${id}"><w:lvl w:ilvl="0"><w:start w:val="1"/>
      <w:numFmt w:val="${id === BULLETS ? 'bullet' : 'decimal'}"/><w:lvlText w:val="${id === BULLETS ? '•' : '%1.'}"/>
      <w:pPr><w:ind w:left="400" w:hanging="400"/></w:pPr></w:lvl></w:abstractNum>`,
  );
  return [definitions, ids.map((id) => markup`<w:num w:numId="${id}"><w:abstractNumId w:val="${id}"/></w:num>`)];
}

const { width, height, margin } = PAGE;
const SECTION = markup`<w:sectPr><w:footerReference w:type="default" r:id="footer"/><w:pgSz w:w="${width}" w:h="${height}"/>
  <w:pgMar w:top="${margin}" w:right="${margin}" w:bottom="${margin}" w:left="${margin}" w:header="500" w:footer="500" w:gutter="0"/></w:sectPr>`;

/** Without it, Word opens the file as one of its 2007 version. */
const SETTINGS = markup`<w:compat><w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat>`;

/** Each part's XML, by its path. */
export const partsOf = (body: MarkupContent, lists: number, images: readonly Relationship[]) => ({
  '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types">
    <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
    <Default Extension="xml" ContentType="application/xml"/>
    <Default Extension="png" ContentType="image/png"/>
    <Override PartName="/word/document.xml" ContentType="${MEDIA_TYPE}.main+xml"/>
    ${PARTS.map((kind) => `<Override PartName="/word/${kind}.xml" ContentType="${TYPES}.${kind}+xml"/>`).join('')}
    </Types>`,
  '_rels/.rels': relationships([{ kind: 'officeDocument', path: 'word/document.xml' }]),
  'word/_rels/document.xml.rels': relationships([...PARTS.map((kind) => ({ kind, path: `${kind}.xml` })), ...images]),
  // A paragraph must follow the last table.
  'word/document.xml': part('document', markup`<w:body>${body}<w:p/>${SECTION}</w:body>`),
  'word/styles.xml': part('styles', { html: STYLE_DEFINITIONS }),
  'word/numbering.xml': part('numbering', numbering(lists)),
  'word/settings.xml': part('settings', SETTINGS),
  'word/footer.xml': part('ftr', paragraph('Note', [field('PAGE', 1)], markup`<w:jc w:val="center"/>`)),
});
