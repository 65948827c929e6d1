import type { TextRun } from '../../../present/table-style';
import { markup, type Markup, type MarkupContent } from '../markup';
import type { StyleName } from './styles';

// Runs and paragraphs of WordprocessingML (ECMA-376), whose schema fixes the order of their properties.

export interface Run extends TextRun {
  isBold?: boolean;
  isStruck?: boolean;
  /** As six hexadecimal digits. */
  colour?: string;
}

const BREAKS: Record<string, Markup | undefined> = { '\n': markup`<w:br/>`, '\t': markup`<w:tab/>` };

export function run({ text, isBold, isItalic, isStruck, colour }: Run): Markup {
  const looks = [
    isBold && markup`<w:b/>`,
    isItalic && markup`<w:i/>`,
    isStruck && markup`<w:strike/>`,
    colour && markup`<w:color w:val="${colour}"/>`,
  ];
  const pieces = text.replace(/\r\n?/g, '\n').split(/([\n\t])/);
  const content = pieces.map((piece) =>
    /^[\n\t]$/.test(piece) ? BREAKS[piece] : markup`<w:t xml:space="preserve">${piece}</w:t>`,
  );
  return markup`<w:r>${looks.some(Boolean) && markup`<w:rPr>${looks}</w:rPr>`}${content}</w:r>`;
}

export const KEEP_WITH_NEXT = markup`<w:keepNext/>`;

/** A string is one plain run. */
export const paragraph = (style: StyleName, content: string | readonly MarkupContent[], properties?: MarkupContent) =>
  markup`<w:p><w:pPr><w:pStyle w:val="${style}"/>${properties}</w:pPr>${typeof content === 'string' ? run({ text: content }) : content}</w:p>`;

/** A value that Word keeps up to date. */
export const field = (instruction: string, value: number, isBold?: boolean) =>
  markup`<w:fldSimple w:instr="${instruction}">${run({ text: String(value), isBold })}</w:fldSimple>`;
