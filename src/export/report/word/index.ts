import { strToU8, zipSync, type Zippable } from 'fflate';
import { writable } from '../../../core/xml';
import { ZIP_TIME, type Relationship } from '../../../table/write/open-xml';
import type { DrawnBlock } from '../blocks';
import type { Report } from '../gather';
import { markup, type Markup } from '../markup';
import { bodyOf } from './body';
import { DRAWING, MEDIA_TYPE, partsOf } from './parts';
import { PAGE, TEXT_WIDTH } from './styles';
import { KEEP_WITH_NEXT, paragraph } from './text';

/** A figure as a picture, with its size in CSS pixels. */
export interface Drawn {
  png: Uint8Array;
  width: number;
  height: number;
  /** What the picture leaves out. */
  note?: string;
}

/** Draws the `at`th of `count` figures, or says what stands in its place. */
export type Draw = (block: DrawnBlock, at: number, count: number) => Promise<Drawn | { note: string }>;

const [TWIPS_A_PIXEL, EMUS_A_TWIP] = [15, 635];
/** In twips. It leaves a page room for a heading and a caption. */
const TALLEST = 0.8 * (PAGE.height - 2 * PAGE.margin);

function pictureOf({ width, height }: Drawn, number: number, id: string, title: string): Markup {
  const scale = EMUS_A_TWIP * Math.min(TWIPS_A_PIXEL, TEXT_WIDTH / width, TALLEST / height);
  const size = markup`cx="${Math.round(scale * width)}" cy="${Math.round(scale * height)}"`;
  return markup`<w:r><w:drawing><wp:inline><wp:extent ${size}/><wp:docPr id="${number}" name="${id}" descr="${title}"/>
    <a:graphic xmlns:a="${DRAWING}/main"><a:graphicData uri="${DRAWING}/picture"><pic:pic xmlns:pic="${DRAWING}/picture">
    <pic:nvPicPr><pic:cNvPr id="${number}" name="${id}"/><pic:cNvPicPr/></pic:nvPicPr>
    <pic:blipFill><a:blip r:embed="${id}"/><a:stretch><a:fillRect/></a:stretch></pic:blipFill>
    <pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext ${size}/></a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom></pic:spPr>
    </pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing></w:r>`;
}

/** The report as a Word file, and how many of its figures have no picture. */
export async function wordFileOf(report: Report, draw: Draw): Promise<{ file: Blob; undrawn: number }> {
  const { pieces, lists } = bodyOf(report);
  const count = pieces.filter((piece) => 'figure' in piece).length;
  const [body, images, media]: [Markup[], Relationship[], Zippable] = [[], [], {}];
  let figures = 0;
  for (const piece of pieces) {
    if (!('figure' in piece)) {
      body.push(piece);
      continue;
    }
    const drawn = await draw(piece.figure, figures++, count);
    if ('png' in drawn) {
      const id = `figure${figures}`;
      images.push({ id, kind: 'image', path: `media/${id}.png` });
      media[`word/media/${id}.png`] = [drawn.png, { level: 0 }];
      body.push(
        paragraph(
          'BodyText',
          [pictureOf(drawn, figures, id, piece.figure.title)],
          (piece.notes.length > 0 || !!drawn.note) && KEEP_WITH_NEXT,
        ),
        ...piece.notes,
      );
    }
    if (drawn.note) body.push(paragraph('Note', drawn.note));
  }
  const parts = Object.entries(partsOf(body, lists, images)).map(
    ([path, xml]) =>
      [path, strToU8(`<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n${writable(xml)}`)] as const,
  );
  const bytes = zipSync({ ...Object.fromEntries(parts), ...media }, { level: 3, mtime: ZIP_TIME });
  return { file: new Blob([bytes as BlobPart], { type: MEDIA_TYPE }), undrawn: count - images.length };
}
