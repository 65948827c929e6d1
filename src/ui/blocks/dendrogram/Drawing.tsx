import { clamp } from '@mantine/hooks';
import { useMemo } from 'react';
import { counted, rounded } from '../../../core/words';
import type { DendrogramBlock } from '../../../present/dendrogram';
import { labelRoom } from '../../plot/axes';
import { colourOf, type Palette } from '../../plot/palette';
import { shortenerOf } from '../../plot/text';
import { FONT } from '../../theme';
import { CutLine } from './CutLine';
import { cutsOf, type DendrogramBranch } from './fold';
import { Heat, LONGEST_HEAT_NAME } from './Heat';
import { AXIS_HEIGHT, HeightAxis } from './HeightAxis';
import { Pressable, rove } from './Pressable';

const LEFT = 14;
const GAP = 6;

interface Props {
  block: DendrogramBlock;
  branches: DendrogramBranch[];
  tips: DendrogramBranch[];
  width: number;
  k: number;
  palette: Palette;
  /** Absent while nothing is selected. */
  hasRow?: (row: number) => boolean;
  onSelect(rows: number[], adds: boolean): void;
  onCut(k: number, isFinal: boolean): void;
  onOpen(merge: number): void;
}

/** The root is on the left, so that the leaves' labels read across. */
export function Drawing({ block, branches, tips, width, k, palette, hasRow, onSelect, onCut, onOpen }: Props) {
  const { labels, rowNumbers, clusters, heat, noun } = block;
  const cuts = useMemo(() => cutsOf(block), [block]);
  const selectedBefore = useMemo(() => {
    let count = 0;
    return hasRow && [0, ...rowNumbers.map((row) => (count += Number(hasRow(row))))];
  }, [hasRow, rowNumbers]);

  const nameOf = ({ start, end }: DendrogramBranch) => (end - start > 1 ? counted(end - start, noun) : labels[start]);
  const lineHeight = tips.length > 40 ? 13 : tips.length > 16 ? 16 : 24;
  const heatNames = heat.map(({ name }) => name);
  const slant = heat.length ? labelRoom(heatNames, LONGEST_HEAT_NAME) : 0;
  const cellWidth = clamp(Math.floor((0.3 * width) / heat.length), 11, 26);
  const room = Math.max(0.65 * slant, labelRoom(tips.map(nameOf), 0.25 * width) + 12);
  const shorten = shortenerOf(tips.map(nameOf), room);
  const right = width - room - GAP - (heat.length && heat.length * cellWidth + GAP);
  const top = Math.max(26, 0.77 * slant + 10);
  const bottom = top + tips.length * lineHeight;
  const highest = 1.04 * Math.max(...branches.map(({ height }) => height)) || 1;
  const xOf = (height: number) => right - ((right - LEFT) * height) / highest;
  const yOf = ({ line }: DendrogramBranch) => top + (line + 0.5) * lineHeight;

  const isFaint = ({ start, end }: DendrogramBranch) => selectedBefore && selectedBefore[start] === selectedBefore[end];
  const inkOf = (branch: DendrogramBranch) => {
    const isCluster = branch.merge < labels.length - k && clusters[branch.start] === clusters[branch.end - 1];
    return isFaint(branch)
      ? palette.line
      : colourOf(palette, isCluster ? block.colours[clusters[branch.start]] : 'muted');
  };
  const select = ({ start, end }: DendrogramBranch, adds: boolean) =>
    onSelect(rowNumbers.slice(start, end).filter(Boolean), adds);

  function shapeOf(branch: DendrogramBranch) {
    const [x, y] = [xOf(branch.height), yOf(branch)];
    const stem = `M${xOf(branch.parent?.height ?? highest)} ${y}H${x}`;
    if (branch.parts) return `${stem}M${x} ${yOf(branch.parts[0])}V${yOf(branch.parts[1])}`;
    return branch.merge < 0 ? stem : `${stem}L${right} ${y - lineHeight / 2 + 2}v${lineHeight - 4}L${x} ${y}`;
  }

  return (
    <svg
      className="dendrogram"
      role="group"
      aria-label={block.title}
      width={width}
      height={bottom + AXIS_HEIGHT}
      fontFamily={FONT}
      fontSize={11}
    >
      <rect width="100%" height="100%" fill={palette.paper} />
      <HeightAxis {...{ highest, xOf, top, bottom, palette }} />
      <Heat {...{ heat, tips, top, cellWidth, lineHeight, palette }} left={right + GAP} />
      <g onKeyDown={rove}>
        {branches
          .toSorted((a, b) => a.line - b.line)
          .map((branch, at) => {
            const { start, end, merge, parts, height } = branch;
            const [name, shape, ink] = [nameOf(branch), shapeOf(branch), inkOf(branch)];
            const label = !parts && (
              <text
                x={width - room}
                y={yOf(branch)}
                dy="0.35em"
                fill={isFaint(branch) ? palette.softInk : palette.ink}
                fontWeight={selectedBefore && !isFaint(branch) ? 650 : 400}
              >
                {shorten(name)}
                {merge >= 0 && ' ›'}
              </text>
            );
            return (
              <g key={`${start} ${end}`}>
                <Pressable
                  label={merge < 0 ? name : `${name}, joined at ${rounded(height, 3)}`}
                  isFirst={at === 0}
                  onPress={(adds) => select(branch, adds)}
                >
                  <path d={shape} className="reach" fill="none" stroke="transparent" strokeWidth={10} />
                  <path
                    d={shape}
                    fill={parts ? 'none' : ink}
                    fillOpacity={0.25}
                    stroke={ink}
                    strokeWidth={1.5}
                    strokeLinecap="round"
                    strokeLinejoin="round"
                  />
                  {merge < 0 && label}
                </Pressable>
                {merge >= 0 && label && (
                  <Pressable label={`Unfold ${name}`} onPress={() => onOpen(merge)}>
                    {label}
                  </Pressable>
                )}
              </g>
            );
          })}
      </g>
      <CutLine
        {...{ k, top, bottom, palette, onCut }}
        most={block.mostClusters}
        x={Math.max(LEFT, xOf(cuts.heightFor(k)))}
        range={[LEFT, right]}
        countAt={(x) => cuts.countAt(((right - x) * highest) / (right - LEFT))}
      />
    </svg>
  );
}
