import { useElementSize } from '@mantine/hooks';
import { ChevronsLeftRight, ChevronsRightLeft, Maximize, Merge, ZoomIn, ZoomOut } from 'lucide-react';
import { useId, useMemo, useRef, useState, type MouseEvent } from 'react';
import { branchesOf, descendantsOf, branchRowNumbers, type Branch } from '../../../present/model/tree/branches';
import type { TreeBlock } from '../../../present/presentation';
import { IconButton } from '../../common/IconButton';
import { EditableFrame } from '../../customise/EditableFrame';
import { SaveMenu } from '../../image/SaveMenu';
import { usePalette } from '../../plot/palette';
import { useSlideRoom } from '../../presenting/magnifying';
import { selectRows } from '../../state/selection';
import { inksOf } from './Card';
import { Details } from './Details';
import { onTreeKey, ZOOM } from './keys';
import { pictureSizeOf, firstOpen, FULL_STEP, layOut } from './layout';
import { Legend } from './Legend';
import { Picture } from './Picture';
import { treePicture } from './save';
import './tree.css';
import { useCamera } from './useCamera';

const TALLEST = 620;
const HINT =
  'Click a node for its rows and competing splits, or its handle to fold it. Drag to pan; pinch or Ctrl-scroll to zoom. ' +
  'Keys: arrows move and fold, Enter selects, Shift and arrows pan, + and − zoom.';

function Viewer({ block, width }: { block: TreeBlock; width: number }) {
  const { title, classes, members } = block;
  const [merges, setMerges] = useState(classes !== undefined);
  const [opened, setOpened] = useState<ReadonlySet<number>>();
  const [chosenId, setChosenId] = useState<number>();
  const root = useMemo(() => branchesOf(block, merges), [block, merges]);
  const all = useMemo(() => descendantsOf(root), [root]);
  const open = useMemo(() => opened ?? firstOpen(root, width), [opened, root, width]);
  const layout = useMemo(() => layOut(root, open), [root, open]);
  const height = Math.min(TALLEST, useSlideRoom(), pictureSizeOf(layout, FULL_STEP).height);
  const pane = useRef<HTMLDivElement>(null);
  const camera = useCamera(layout, { width, height }, pane);
  const palette = usePalette();
  const inks = useMemo(() => inksOf(all, palette, classes), [all, palette, classes]);
  const idPrefix = useId();

  const spotOf = (id?: number, { spots } = layout) => spots.find(({ branch }) => branch.id === id);
  const chosen = spotOf(chosenId)?.branch;
  function goTo({ id }: Branch) {
    setChosenId(id);
    camera.reveal(spotOf(id)!);
  }
  function select(branch: Branch, adds = false) {
    goTo(branch);
    if (members) selectRows(branchRowNumbers(branch, members), { adds });
  }
  function fold({ id, children }: Branch) {
    if (children.length === 0) return;
    const next = new Set(open);
    if (!next.delete(id)) next.add(id);
    setOpened(next);
    camera.hold(spotOf(id)!, spotOf(id, layOut(root, next))!);
  }
  function unfoldAll() {
    setOpened(new Set(descendantsOf(branchesOf(block, false)).map(({ id }) => id)));
    camera.fit();
  }
  function foldBack() {
    setOpened(undefined);
    camera.reset();
  }
  function onClick({ target, shiftKey }: MouseEvent) {
    const closest = (selector: string) => (target as Element).closest<SVGElement>(selector);
    const branch = spotOf(Number(closest('[data-branch]')?.dataset.branch))?.branch;
    if (branch && closest('[data-folds]')) fold(branch);
    else if (branch) select(branch, shiftKey);
  }

  const tools = (
    <>
      {classes && (
        <IconButton
          label="Merge branches with the same outcome"
          icon={Merge}
          aria-pressed={merges}
          onClick={() => setMerges(!merges)}
        />
      )}
      <IconButton label="Unfold all" icon={ChevronsLeftRight} onClick={unfoldAll} />
      <IconButton label="Fold to the main branches" icon={ChevronsRightLeft} onClick={foldBack} />
      <IconButton label="Zoom in" icon={ZoomIn} onClick={() => camera.zoom(ZOOM, spotOf(chosenId))} />
      <IconButton label="Zoom out" icon={ZoomOut} onClick={() => camera.zoom(1 / ZOOM, spotOf(chosenId))} />
      <IconButton label="Fit the whole tree" icon={Maximize} onClick={camera.fit} />
      <SaveMenu title={title} picture={() => treePicture(layout, inks)} />
    </>
  );
  const controls = { ...camera, goTo, fold, select, zoom: (factor: number) => camera.zoom(factor, spotOf(chosenId)) };
  return (
    <EditableFrame title={title} tools={tools} caption={chosen ? undefined : HINT}>
      <Legend {...inks} />
      <div ref={pane} className="tree-pane" data-pans={camera.overflows || undefined} {...camera.handlers}>
        <Picture
          {...{ layout, inks, idPrefix, chosen, width, height, onClick }}
          step={camera.step}
          corner={camera.corner}
          tabIndex={0}
          aria-label={title}
          aria-activedescendant={chosen && `${idPrefix}${chosen.id}`}
          onKeyDown={(event) => onTreeKey(event, layout, chosen, controls)}
        />
      </div>
      {chosen && <Details branch={chosen} block={block} />}
    </EditableFrame>
  );
}

/** The same for a tree that comes again with another part of its result, or under another cut-off. */
const shapeOf = ({ id, rows, split, children = {} }: TreeBlock['root']): string =>
  `${id} ${rows} ${split?.column ?? ''}(${Object.values(children).map(shapeOf).join()})`;

export function TreeView({ block }: { block: TreeBlock }) {
  const { ref, width } = useElementSize();
  // Another tree's nodes have other ids, so what was folded or chosen starts afresh.
  const shape = useMemo(() => shapeOf(block.root), [block.root]);
  return <div ref={ref}>{width > 0 && <Viewer key={shape} block={block} width={Math.floor(width)} />}</div>;
}
