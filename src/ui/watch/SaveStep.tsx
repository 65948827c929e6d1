import type { WatchBlock } from '../../present/watch/scene';
import { stillOf } from '../../present/watch/still';
import { FIRST_TURN } from '../plot/cloud';
import { compose } from '../plot/compose';
import { withPlotly } from '../plot/draw';
import { usePalette } from '../plot/palette';
import { SaveMenu } from '../plot/SaveMenu';

const WIDTH = 560;

/** Saves the scene `at` as a report would draw it. */
export function SaveStep({ block, at }: { block: WatchBlock; at: number }) {
  const palette = usePalette();
  const title = `Step ${at}`;
  function imageAs(format: 'png' | 'svg') {
    const { data, layout } = compose(stillOf(block, at, title), { width: WIDTH, palette, turn: FIRST_TURN });
    const size = { width: WIDTH, height: layout.height!, scale: format === 'png' ? 2 : 1 };
    return withPlotly((Plotly) => Plotly.toImage({ data, layout }, { format, ...size }));
  }
  return <SaveMenu {...{ title, imageAs }} />;
}
