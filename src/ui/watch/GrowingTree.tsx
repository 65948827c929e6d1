import { hierarchy, tree } from 'd3-hierarchy';
import { extent } from '../../numeric/summary';
import type { Fork } from '../../present/watch/scene';
import { colourOf, faded, usePalette } from '../plot/palette';
import { CHARACTER_WIDTH, shortenerOf } from '../plot/text';
import { Panel } from './Panel';

const [LEVEL, TALL, GAP] = [38, 22, 8];
/** In pixels. */
const LONGEST_NAME = 95;
const MOST_MAGNIFIED = 1.25;

/** The tree as it stands in the scene `at`, as large as fits. */
export function GrowingTree({ root, columns, at }: { root: Fork; columns: string[]; at: number }) {
  const palette = usePalette();
  const splitOf = ({ split }: Fork) => (split && split.from <= at ? split : undefined);
  const short = shortenerOf(columns, LONGEST_NAME);
  function labelOf(fork: Fork) {
    const split = splitOf(fork);
    return split ? `${short(split.column)} ${split.test}` : String(fork.count);
  }
  const widthOf = (fork: Fork) => Math.max(TALL, 10 + CHARACTER_WIDTH * labelOf(fork).length);
  const laid = tree<Fork>()
    .nodeSize([1, LEVEL])
    .separation((a, b) => GAP + (widthOf(a.data) + widthOf(b.data)) / 2)(
    hierarchy(root, (fork) => splitOf(fork)?.children),
  );
  const nodes = laid.descendants();
  const [left, right] = extent(nodes.flatMap(({ x, data }) => [x - widthOf(data) / 2, x + widthOf(data) / 2]));
  return (
    <Panel
      title="The tree"
      explain="Yes goes left. A leaf counts its points, in the colour of their commonest class."
      weight={2}
    >
      {(width, height) => {
        const scale = Math.min(
          MOST_MAGNIFIED,
          width / (right - left + GAP),
          height / (laid.height * LEVEL + TALL + GAP),
        );
        const shift = `translate(${-(left + right) / 2} ${(TALL + GAP) / 2})`;
        return (
          <g transform={`translate(${width / 2}) scale(${scale}) ${shift}`} textAnchor="middle" strokeWidth={1.5}>
            <path
              d={laid
                .links()
                .map(({ source, target }) => `M${source.x} ${source.y}L${target.x} ${target.y}`)
                .join('')}
              stroke={palette.line}
            />
            {nodes.map(({ data, x, y }, place) => {
              const [split, wide] = [splitOf(data), widthOf(data)];
              const box = { x: -wide / 2, y: -TALL / 2, width: wide, height: TALL, rx: split ? 4 : TALL / 2 };
              const ink = !split ? colourOf(palette, data.colour) : split.from === at ? palette.ink : palette.line;
              return (
                <g key={place} transform={`translate(${x} ${y})`} className="watch-node">
                  <rect {...box} fill={palette.paper} />
                  <rect {...box} fill={split ? 'none' : faded(ink, 0.25)} stroke={ink} />
                  <text dy="0.35em">{labelOf(data)}</text>
                </g>
              );
            })}
          </g>
        );
      }}
    </Panel>
  );
}
