import { FONT } from '../theme';

// An image cannot reach the page's font, so it carries the parts of it that its text needs.

function rangesOf({ style }: CSSFontFaceRule): number[][] {
  const ranges = style.getPropertyValue('unicode-range').matchAll(/U\+([\dA-F]+)(?:-([\dA-F]+))?/gi);
  return Array.from(ranges, ([, first, last = first]) => [parseInt(first, 16), parseInt(last, 16)]);
}

async function embedded({ style }: CSSFontFaceRule, base: string): Promise<string> {
  const [, address] = /url\("?([^")]+)/.exec(style.getPropertyValue('src'))!;
  const response = await fetch(new URL(address, base));
  if (!response.ok) throw new Error(`The font could not be loaded (${response.status}).`);
  const bytes = new Uint8Array(await response.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  const kept = ['font-family', 'font-weight', 'unicode-range'].map((name) => `${name}:${style.getPropertyValue(name)}`);
  return `@font-face{${kept.join(';')};src:url(data:font/woff2;base64,${base64})}`;
}

/** The style sheet that gives `text` the page's font. */
export async function fontFacesFor(text: string): Promise<string> {
  const codes = Array.from(new Set(text), (character) => character.codePointAt(0)!);
  // A sheet from elsewhere, as an extension's, may not be read.
  const sheets = [...document.styleSheets].filter(({ href }) => !href || href.startsWith(location.origin));
  const faces = sheets.flatMap((sheet) =>
    [...sheet.cssRules]
      .filter((rule) => rule instanceof CSSFontFaceRule)
      .filter(({ style }) => FONT.includes(style.getPropertyValue('font-family')))
      .map((rule) => ({ rule, ranges: rangesOf(rule), base: sheet.href ?? document.baseURI })),
  );
  // Parts overlap, as all have the space. The one with the most of the text is tried first.
  const has = ({ ranges }: (typeof faces)[number], code: number) =>
    ranges.some(([first, last]) => code >= first && code <= last);
  const countIn = (face: (typeof faces)[number]) => codes.filter((code) => has(face, code)).length;
  const ranked = faces.toSorted((a, b) => countIn(b) - countIn(a));
  const needed = new Set(codes.flatMap((code) => ranked.find((face) => has(face, code)) ?? []));
  return (await Promise.all(Array.from(needed, ({ rule, base }) => embedded(rule, base)))).join('');
}
