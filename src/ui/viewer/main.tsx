import '@fontsource-variable/inter/wght.css';
import '../theme.css';
import '../blocks/blocks.css';
import '../blocks/pivot.css';
import '../blocks/tree/tree.css';
import './report.css';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import type { DrawnBlock } from '../../export/report/blocks';
import { lightWith } from '../../present/palette';
import { FIRST_TURN } from '../plot/cloud';
import { compose } from '../plot/compose';
import { Plotly } from '../plot/plotly';
import { FONT } from '../theme';
import { fitToPaper } from './fit-to-paper';
import { StillDendrogram, StillTree } from './stills';

// The script inside a report. It draws each picture from the data that stands in its place.

async function draw(place: HTMLElement) {
  const block = JSON.parse(place.querySelector('script')!.textContent) as DrawnBlock;
  const width = place.clientWidth;
  const palette = lightWith(block.ownColours);
  if (block.type === 'figure') {
    const { data, layout } = compose(block, { width, palette, turn: FIRST_TURN });
    place.replaceChildren();
    await Plotly.newPlot(place, data, { ...layout, dragmode: false }, { displayModeBar: false, showTips: false });
  } else {
    const still =
      block.type === 'tree' ? (
        <StillTree {...{ block, width, palette }} />
      ) : (
        <StillDendrogram {...{ block, width, palette }} />
      );
    flushSync(() => createRoot(place).render(still));
  }
}

// Text is measured, so the font must be there first. All is then drawn in one go, before anyone can print.
void document.fonts.load(`12px ${FONT}`).finally(() => {
  const drawings = [...document.querySelectorAll<HTMLElement>('.picture')].map((place) =>
    draw(place).catch(() => place.replaceChildren('This picture could not be drawn.')),
  );
  void Promise.all(drawings).then(fitToPaper);
});
