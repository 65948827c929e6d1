import type { AxisRange } from '../../analyses/watch/stage';
import { GREY, type Bracket, type Dots, type Merges } from '../../present/watch/scene';
import { colourOf, usePalette } from '../plot/palette';
import { GridLines, AXIS_ROOM } from './Axes';
import { linearScale } from './geometry';
import { Panel } from './Panel';

/** The merges up to the scene `at`, in the colours that their points have there, with those to come faint. */
export function GrowingDendrogram({ merges, dots, at }: { merges: Merges; dots: Dots; at: number }) {
  const palette = usePalette();
  const { order, brackets, cut } = merges;
  const range: AxisRange = [0, Math.max(...brackets.map(({ height }) => height))];
  const inkOf = (point: number) => colourOf(palette, dots.colours[point] === GREY ? 'muted' : dots.colours[point]);
  return (
    <Panel
      title="Dendrogram"
      explain="Each fork is a merge. Its height is how far apart the two groups were."
      weight={2}
    >
      {(width, height) => {
        const [x, y] = [
          linearScale([0, order.length - 1], [AXIS_ROOM + 6, width - 6]),
          linearScale(range, [height - 10, 12]),
        ];
        const spacing = x(1) - x(0);
        const pathOf = ({ left, right, height: top }: Bracket) =>
          `M${x(left[0])} ${y(left[1])}V${y(top)}H${x(right[0])}V${y(right[1])}`;
        return (
          <>
            <GridLines {...{ range, y, width }} count={5} />
            <path className="watch-bracket" d={brackets.slice(at).map(pathOf).join('')} stroke={palette.line} />
            {brackets.slice(0, at).map(({ points: [first, second] }, merge) => (
              <path
                key={merge}
                className="watch-bracket"
                d={pathOf(brackets[merge])}
                stroke={merge === at - 1 ? palette.ink : inkOf(first) === inkOf(second) ? inkOf(first) : palette.muted}
                strokeWidth={merge === at - 1 ? 3 : Math.min(2, spacing)}
              />
            ))}
            {order.map((point, leaf) => (
              <circle key={point} cx={x(leaf)} cy={y(0)} r={Math.min(3, spacing / 2.3)} fill={inkOf(point)} />
            ))}
            {cut !== undefined && at > brackets.length && (
              <path
                d={`M${AXIS_ROOM} ${y(cut)}H${width}`}
                stroke={palette.ink}
                strokeWidth={1.5}
                strokeDasharray="5 4"
              />
            )}
          </>
        );
      }}
    </Panel>
  );
}
