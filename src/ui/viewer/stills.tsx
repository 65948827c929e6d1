import type { DendrogramBlock } from '../../present/dendrogram';
import { branchesOf, descendantsOf } from '../../present/model/tree/branches';
import type { Palette } from '../../present/palette';
import type { TreeBlock } from '../../present/presentation';
import { Drawing } from '../blocks/dendrogram/Drawing';
import { fold, childMergesOf } from '../blocks/dendrogram/fold';
import { inksOf } from '../blocks/tree/Card';
import { pictureSizeOf, firstOpen, fittingStep, FULL_STEP, layOut } from '../blocks/tree/layout';
import { Legend } from '../blocks/tree/Legend';
import { Picture } from '../blocks/tree/Picture';

interface Props<Block> {
  block: Block;
  width: number;
  palette: Palette;
}

const ignore = () => {};

const FOLDED = 'The main branches. A number after + counts the leaves that are folded there.';

/** A tree as the workbench first shows it. */
export function firstViewOf({ block, width, palette }: Props<TreeBlock>) {
  const root = branchesOf(block, block.classes !== undefined);
  const layout = layOut(root, firstOpen(root, width));
  const isFolded = layout.spots.some(({ branch, isOpen }) => !isOpen && branch.children.length > 0);
  return { layout, inks: inksOf(descendantsOf(root), palette, block.classes), note: isFolded ? FOLDED : undefined };
}

export function StillTree({ block, width, palette }: Props<TreeBlock>) {
  const { layout, inks, note } = firstViewOf({ block, width, palette });
  const { height } = pictureSizeOf(layout, FULL_STEP);
  const step = fittingStep(layout, { width, height });
  return (
    <div inert>
      <Legend {...inks} />
      <Picture {...{ layout, inks, step, width, height }} corner={{ x: 0, y: 0 }} idPrefix="node" />
      {note && <p className="block-caption">{note}</p>}
    </div>
  );
}

export function StillDendrogram({ block, width, palette }: Props<DendrogramBlock>) {
  const folded = fold(block, childMergesOf(block), block.heights.length - 1);
  return (
    <div inert>
      <Drawing
        {...{ block, width, ...folded }}
        k={block.k}
        palette={palette}
        onCut={ignore}
        onOpen={ignore}
        onSelect={ignore}
      />
    </div>
  );
}
