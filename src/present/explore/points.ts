import type { Cloud } from '../../analyses/cloud';
import type { Group } from '../../analyses/grouping';
import { counted, whole } from '../../core/words';
import { nameCode } from '../../table/expression/syntax';
import { ONLY_DRAWN, type Colour, type PointsMark } from '../figure';
import { coloursAmong } from '../palette';

/** `among` are the groups that share a legend with it. */
export function groupColourOf(group?: Group, among: readonly Group[] = []): Colour {
  if (!group) return 'accent';
  return group.code === null ? 'muted' : coloursAmong(among.flatMap(({ code }) => code ?? []))(group.code);
}

/** A mark for each colour that the cloud has. `column` names what the colours show. */
export function pointMarks(cloud: Cloud, colours: Group[], column?: string): PointsMark[] {
  const { coordinates, rows, labels, shades, members } = cloud;
  const markOf = (
    style: Pick<PointsMark, 'name' | 'colour' | 'shade' | 'condition'>,
    has: (point: number) => boolean,
  ): PointsMark => {
    const own = <Item>(items: Item[]) => items.filter((_, point) => has(point));
    const [x, y, z] = coordinates.map(own);
    return { type: 'points', ...style, x, y, z, rows: own(rows), labels: labels ? own(labels) : undefined };
  };
  const isGap = `isMissing(${nameCode(column ?? '')})`;
  const marks = shades
    ? [
        markOf({ name: '(missing)', colour: 'muted', condition: isGap }, (point) => shades[point] === null),
        markOf(
          { name: column, shade: shades.filter((shade) => shade !== null), condition: `!${isGap}` },
          (point) => shades[point] !== null,
        ),
      ]
    : colours.length
      ? colours.map((group, i) =>
          markOf(
            { name: group.name, colour: groupColourOf(group, colours), condition: group.condition },
            (point) => members[point] === i,
          ),
        )
      : [markOf({ colour: 'accent' }, () => true)];
  return marks.filter(({ x }) => x.length > 0);
}

/**
 * What the colours mean, and whether the clouds, which divide the rows between them, were thinned.
 * A box can reach the rows left out only where the axes `areColumns`.
 */
export function cloudCaptions(clouds: Cloud[], colour?: string, areColumns = false): string[] {
  const shown = clouds.reduce((sum, { rows }) => sum + rows.length, 0);
  const total = clouds.reduce((sum, cloud) => sum + cloud.total, 0);
  return [
    ...(colour === undefined ? [] : [`Colour shows ${colour}.`]),
    ...(shown < total
      ? [
          `${whole(shown)} of ${counted(total, 'row')} are drawn: an even sample, plus outlying points. Statistics use all rows.`,
          ...(areColumns ? [] : [ONLY_DRAWN]),
        ]
      : []),
  ];
}
