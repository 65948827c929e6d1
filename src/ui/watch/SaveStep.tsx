import type { WatchBlock } from '../../present/watch/scene';
import { stillOf } from '../../present/watch/still';
import { SaveMenu } from '../image/SaveMenu';
import { FIRST_TURN } from '../plot/cloud';
import { usePalette } from '../plot/palette';
import { pictureOf } from '../plot/picture';

const WIDTH = 560;

/** Saves the scene `at` as a report would draw it. */
export function SaveStep({ block, at }: { block: WatchBlock; at: number }) {
  const { own } = usePalette();
  const title = `Step ${at}`;
  return (
    <SaveMenu
      title={title}
      picture={() => pictureOf(stillOf(block, at, title), { width: WIDTH, own, turn: FIRST_TURN })}
    />
  );
}
