import { LIGHT } from '../../../present/palette';

/** Word spells a colour without its `#`. */
export const hexOf = (colour: string) => colour.slice(1);

/** In twips, of which an inch has 1,440: A4, and the text on it, which fits Letter too. */
export const PAGE = { width: 11_906, height: 16_838, margin: 1134 };
export const TEXT_WIDTH = PAGE.width - 2 * PAGE.margin;

interface Style {
  /** Word knows its own styles by these names. */
  name: string;
  points?: number;
  /** The space before and after, in twips. */
  space: [number, number];
  keepsWithNext?: boolean;
  outlineLevel?: number;
  isBold?: boolean;
  colour?: string;
  font?: string;
}

const heading = (level: number, points: number, before: number): Style => ({
  name: `heading ${level}`,
  points,
  space: [before, 100],
  keepsWithNext: true,
  outlineLevel: level - 1,
  isBold: true,
});

const STYLES = {
  BodyText: { name: 'Body Text', space: [0, 120] },
  Title: { name: 'Title', points: 22, space: [0, 120], isBold: true },
  Heading1: heading(1, 15, 440),
  Heading2: heading(2, 12, 300),
  Heading3: heading(3, 10.5, 240),
  ListParagraph: { name: 'List Paragraph', space: [0, 80] },
  Caption: { name: 'caption', points: 9.5, space: [260, 80], keepsWithNext: true },
  Note: { name: 'Note', points: 9, space: [80, 140], colour: LIGHT.softInk },
  TableText: { name: 'Table Text', points: 8.5, space: [40, 40] },
  Code: { name: 'Code', points: 8.5, space: [0, 80], font: 'Courier New' },
} satisfies Record<string, Style>;

export type StyleName = keyof typeof STYLES;

const fonts = (font: string) => `<w:rFonts w:ascii="${font}" w:hAnsi="${font}" w:cs="${font}"/>`;

function definitionOf([id, style]: [string, Style]): string {
  const { name, points, space, keepsWithNext, outlineLevel, isBold, colour, font } = style;
  const layout = [
    keepsWithNext && '<w:keepNext/>',
    `<w:spacing w:before="${space[0]}" w:after="${space[1]}"/>`,
    outlineLevel !== undefined && `<w:outlineLvl w:val="${outlineLevel}"/>`,
  ];
  const looks = [
    font && fonts(font),
    isBold && '<w:b/>',
    colour && `<w:color w:val="${hexOf(colour)}"/>`,
    points && `<w:sz w:val="${2 * points}"/>`,
  ];
  return `<w:style w:type="paragraph" w:styleId="${id}"><w:name w:val="${name}"/><w:basedOn w:val="Normal"/><w:qFormat/>
    <w:pPr>${layout.filter(Boolean).join('')}</w:pPr><w:rPr>${looks.filter(Boolean).join('')}</w:rPr></w:style>`;
}

export const STYLE_DEFINITIONS = `<w:docDefaults><w:rPrDefault><w:rPr>${fonts('Arial')}<w:sz w:val="20"/><w:lang w:val="en-GB"/></w:rPr></w:rPrDefault></w:docDefaults>
  <w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/><w:qFormat/><w:pPr><w:widowControl/></w:pPr></w:style>
  ${Object.entries<Style>(STYLES).map(definitionOf).join('')}`;
