import { useElementSize, useMergedRef } from '@mantine/hooks';
import { CornerLeftUp, Maximize2 } from 'lucide-react';
import { useMemo, useRef, useState } from 'react';
import { counted, whole } from '../../../core/words';
import type { DendrogramBlock } from '../../../present/dendrogram';
import { lightWith } from '../../../present/palette';
import { IconButton } from '../../common/IconButton';
import { EditableFrame } from '../../customise/EditableFrame';
import { rendered } from '../../image/rendered';
import { SaveMenu } from '../../image/SaveMenu';
import { usePalette } from '../../plot/palette';
import { isSelected, selectRows, useSelection } from '../../state/selection';
import { useSubject } from '../subject';
import './dendrogram.css';
import { Drawing } from './Drawing';
import { fold, childMergesOf } from './fold';

export function DendrogramView({ block }: { block: DendrogramBlock }) {
  const { act } = useSubject();
  const { ref: sized, width } = useElementSize<HTMLDivElement>();
  const room = useRef<HTMLDivElement>(null);
  const sizedRoom = useMergedRef(sized, room);
  const kin = useMemo(() => childMergesOf(block), [block]);
  const palette = usePalette();
  const selection = useSelection((state) => (block.rowNumbers.some(Boolean) ? state.selection : undefined));
  const hasRow = useMemo(() => selection && ((row: number) => isSelected(selection, row)), [selection]);

  // The line stays where it was put until the result for that cut arrives.
  const [moved, setMoved] = useState<{ from: number; k: number; isFinal: boolean }>();
  if (moved?.isFinal && moved.from !== block.k) setMoved(undefined);
  function cut(k: number, isFinal: boolean) {
    setMoved({ from: block.k, k, isFinal });
    if (isFinal) act({ label: `Cut into ${counted(k, 'cluster')}`, options: { k } });
  }

  // Opened branches belong to one tree, whatever its cut.
  const top = block.heights.length - 1;
  const tree = `${top} ${block.heights[top]}`;
  const [opened, setOpened] = useState({ tree, merges: [top] });
  const trail = opened.tree === tree ? opened.merges : [top];
  const root = trail.at(-1)!;
  const { branches, tips } = useMemo(() => fold(block, kin, root), [block, kin, root]);
  function show(merges: number[]) {
    setOpened({ tree, merges });
    // The button that had the focus is about to go.
    room.current!.focus({ preventScroll: true });
  }

  const drawing = (across: number, inks = palette) => (
    <Drawing
      {...{ block, branches, tips, hasRow }}
      palette={inks}
      width={Math.floor(across)}
      k={moved?.k ?? block.k}
      onSelect={(rows, adds) => selectRows(rows, { adds })}
      onCut={cut}
      onOpen={(merge) => show([...trail, merge])}
    />
  );
  const drawToSave = (size: { width: number }) => rendered(drawing(size.width, lightWith(palette.own)));

  const tools = (
    <>
      {root !== top && (
        <IconButton label="Fold this branch" icon={CornerLeftUp} onClick={() => show(trail.slice(0, -1))} />
      )}
      {trail.length > 2 && <IconButton label="Show the whole tree" icon={Maximize2} onClick={() => show([top])} />}
      <SaveMenu title={block.title} picture={() => ({ width, hasOwnHeight: true, draw: drawToSave })} />
    </>
  );
  const captions = [
    root !== top &&
      `This is one branch: ${whole(block.ends[root] - block.starts[root])} of ${counted(top + 2, block.noun)}.`,
    block.caption,
    tips.some(({ merge }) => merge >= 0) && 'A wedge is a folded branch: click its count to unfold it.',
    block.heat.length > 0 && 'In the heat map, green is above the column’s mean and orange is below.',
  ];
  return (
    <EditableFrame title={block.title} tools={tools} caption={captions.filter(Boolean).join(' ')}>
      <div ref={sizedRoom} tabIndex={-1} className="dendrogram-room">
        {width > 0 && drawing(width)}
      </div>
    </EditableFrame>
  );
}
