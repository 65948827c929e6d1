import { hierarchy, tree } from 'd3-hierarchy';
import { extent } from '../../numeric/summary';
import type { SceneFork } from '../../present/watch/scene';
import { colourOf, faded, usePalette } from '../plot/palette';
import { CHARACTER_WIDTH, shortenerOf } from '../plot/text';
import { Panel } from './Panel';

const [LEVEL, LINE, PADDING, GAP] = [42, 12, 8, 6];
/** In pixels. */
const LONGEST_NAME = 95;
const MOST_MAGNIFIED = 1.25;

/** The tree as it stands in the scene `at`, as large as fits. */
export function GrowingTree({ root, columns, at }: { root: SceneFork; columns: string[]; at: number }) {
  const palette = usePalette();
  const splitOf = ({ split }: SceneFork) => (split && split.from <= at ? split : undefined);
  const short = shortenerOf(columns, LONGEST_NAME);
  /** A question takes two lines, since it is width that the tree lacks. */
  function linesOf(fork: SceneFork) {
    const split = splitOf(fork);
    return split ? [short(split.column), split.test] : [String(fork.count)];
  }
  const widthOf = (fork: SceneFork) =>
    PADDING + CHARACTER_WIDTH * Math.max(2, ...linesOf(fork).map(({ length }) => length));
  const laid = tree<SceneFork>()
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
        const scale = Math.min(MOST_MAGNIFIED, width / (right - left + GAP), height / ((laid.height + 1) * LEVEL));
        const shift = `translate(${-(left + right) / 2} ${LEVEL / 2})`;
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
              const [split, wide, lines] = [splitOf(data), widthOf(data), linesOf(data)];
              const tall = PADDING + LINE * lines.length;
              const box = { x: -wide / 2, y: -tall / 2, width: wide, height: tall, rx: split ? 4 : tall / 2 };
              const ink = !split ? colourOf(palette, data.colour) : split.from === at ? palette.ink : palette.line;
              return (
                <g key={place} transform={`translate(${x} ${y})`} className="watch-node">
                  <rect {...box} fill={palette.paper} />
                  <rect {...box} fill={split ? 'none' : faded(ink, 0.25)} stroke={ink} />
                  {lines.map((line, row) => (
                    <text key={row} y={LINE * (row - (lines.length - 1) / 2)} dy="0.35em">
                      {line}
                    </text>
                  ))}
                </g>
              );
            })}
          </g>
        );
      }}
    </Panel>
  );
}
