import { hierarchy, tree } from 'd3-hierarchy';
import type { Range } from '../../analyses/watch/stage';
import { GREY, type Dots, type Fork, type Merges } from '../../present/watch/scene';
import { colourOf, faded, usePalette } from '../plot/palette';
import { GridLines, LEFT } from './ChartPanel';
import { scaleOf } from './geometry';
import { Panel } from './Panel';

/** The merges up to the scene `at`, in the colours that their points have there. */
export function GrowingDendrogram({ merges, dots, at }: { merges: Merges; dots: Dots; at: number }) {
  const palette = usePalette();
  const { order, brackets, cut } = merges;
  const range: Range = [0, Math.max(...brackets.map(({ height }) => height))];
  const inkOf = (point: number) => colourOf(palette, dots.colours[point] === GREY ? 'muted' : dots.colours[point]);
  return (
    <Panel title="Dendrogram: the height of each merge" weight={2}>
      {(width, height) => {
        const [x, y] = [scaleOf([0, order.length - 1], [LEFT + 6, width - 6]), scaleOf(range, [height - 10, 12])];
        const spacing = x(1) - x(0);
        return (
          <>
            <GridLines {...{ range, y, width }} count={5} />
            {brackets.slice(0, at).map(({ left, right, height: top, points: [first, second] }, merge) => (
              <path
                key={merge}
                className="watch-bracket"
                d={`M${x(left[0])} ${y(left[1])}V${y(top)}H${x(right[0])}V${y(right[1])}`}
                stroke={merge === at - 1 ? palette.ink : inkOf(first) === inkOf(second) ? inkOf(first) : palette.muted}
                strokeWidth={merge === at - 1 ? 3 : Math.min(2, spacing)}
              />
            ))}
            {order.map((point, leaf) => (
              <circle key={point} cx={x(leaf)} cy={y(0)} r={Math.min(3, spacing / 2.3)} fill={inkOf(point)} />
            ))}
            {cut !== undefined && at > brackets.length && (
              <path d={`M${LEFT} ${y(cut)}H${width}`} stroke={palette.ink} strokeWidth={1.5} strokeDasharray="5 4" />
            )}
          </>
        );
      }}
    </Panel>
  );
}

/** The tree as it stands in the scene `at`. Each node is already where it will end. */
export function GrowingTree({ root, at }: { root: Fork; at: number }) {
  const palette = usePalette();
  return (
    <Panel title="The tree" weight={2}>
      {(width, height) => {
        const whole = hierarchy(root, ({ split }) => split?.children);
        const laid = tree<Fork>()
          .size([width - 24, Math.min(height - 44, 80 * whole.height)])
          .separation((a, b) => (a.data.split ? 1 : 0.5) + (b.data.split ? 1 : 0.5))(whole);
        const nodes = laid.descendants().filter(({ data }) => data.from <= at);
        return (
          <g transform="translate(12 22)" textAnchor="middle">
            {nodes.map(
              ({ parent, x, y }, key) =>
                parent && (
                  <path key={key} d={`M${parent.x} ${parent.y}L${x} ${y}`} stroke={palette.line} strokeWidth={1.5} />
                ),
            )}
            {nodes.map(({ data: { split, colour, count }, x, y }) => {
              const asked = split && split.from <= at ? split : undefined;
              const name = asked && (asked.column.length > 12 ? `${asked.column.slice(0, 11)}…` : asked.column);
              const lines = !asked
                ? [String(count)]
                : name!.length < 3
                  ? [`${name} ${asked.test}`]
                  : [name!, asked.test];
              const wide = asked ? 12 + 6 * Math.max(...lines.map(({ length }) => length)) : 28;
              const tall = asked ? 8 + 13 * lines.length : 28;
              const box = { x: -wide / 2, y: -tall / 2, width: wide, height: tall, rx: asked ? 5 : 14 };
              const ink = !asked ? colourOf(palette, colour) : asked.from === at ? palette.ink : palette.line;
              return (
                <g key={`${x} ${y}`} transform={`translate(${x} ${y})`} className="watch-node">
                  <rect {...box} fill={palette.paper} />
                  <rect {...box} fill={asked ? 'none' : faded(ink, 0.25)} stroke={ink} strokeWidth={1.75} />
                  {lines.map((line, row) => (
                    <text key={row} y={4 + 13 * (row - (lines.length - 1) / 2)}>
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
