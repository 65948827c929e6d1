import type { DrawnBlock } from '../../export/report/blocks';
import type { Drawn } from '../../export/report/word';
import { lightWith } from '../../present/palette';
import { treePicture } from '../blocks/tree/save';
import { FIRST_TURN } from '../plot/cloud';
import { pictureOf } from '../plot/picture';
import { firstViewOf, StillDendrogram } from '../viewer/stills';
import type { Picture } from './picture';
import { pngOf } from './png';
import { rendered } from './rendered';
import { svgOf } from './svg';

/** In CSS pixels. The page shows it a little smaller, so that its labels are the size of a table's text. */
const WIDTH = 760;

/** A block as the workbench first shows it. */
function pictureFor(block: DrawnBlock): Omit<Picture, 'title'> & { note?: string } {
  const palette = lightWith(block.ownColours);
  switch (block.type) {
    case 'figure':
      return pictureOf(block, { width: WIDTH, own: block.ownColours, turn: FIRST_TURN });
    case 'tree': {
      const { layout, inks, note } = firstViewOf({ block, width: WIDTH, palette });
      return { ...treePicture(layout, inks), note };
    }
    case 'dendrogram': {
      const draw = async () =>
        (await rendered(<StillDendrogram {...{ block, palette }} width={WIDTH} />)).firstElementChild!;
      return { width: WIDTH, draw };
    }
  }
}

/** Its title is left to Word's caption. One figure that fails does not cost the report. */
export async function drawForWord(block: DrawnBlock): Promise<Drawn | { note: string }> {
  try {
    const { note, ...picture } = pictureFor(block);
    const svg = await svgOf({ ...picture, title: '' });
    const { png } = await pngOf(svg);
    return { png: new Uint8Array(await png.arrayBuffer()), width: svg.width, height: svg.height, note };
  } catch {
    return { note: 'This figure could not be drawn.' };
  }
}
