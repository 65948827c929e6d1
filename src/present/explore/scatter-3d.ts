import type { OptionsOf, ResultOf } from '../../analyses/analysis';
import type { scatter3d } from '../../analyses/explore/scatter/space';
import { counted, quotedList } from '../../core/words';
import { indexOfMax } from '../../numeric/summary';
import { figure } from '../figure';
import type { Presenter } from '../presentation';
import { CORRELATION, correlationWords, rText } from './correlation';
import { cloudCaptions, pointMarks } from './points';
import { columnHeading, NO_SPREAD, orBecause } from './wording';

export const presentScatter3d: Presenter<OptionsOf<typeof scatter3d>, ResultOf<typeof scatter3d>> = (
  { rows, correlations, view },
  { x, y, z, colour },
) => {
  const closest = correlations[indexOfMax(correlations.map(({ r }) => (r === null ? -1 : Math.abs(r))))];
  const summary = [`${quotedList([x, y, z])} are drawn for ${counted(rows, 'row')}.`];
  if (closest.r !== null && rows > 2) {
    summary.push(
      `The closest pair is ${quotedList(closest.columns)}, with ${correlationWords(closest.r)} (r = ${rText(closest.r)}).`,
    );
  }
  return {
    summary,
    blocks: [
      figure(
        `${x}, ${y} and ${z}`,
        {
          x: { title: x, about: x },
          y: { title: y, about: y },
          z: { title: z, about: z },
          marks: pointMarks(view.cloud, view.colours, colour),
        },
        { key: ['Scatter plot'], caption: cloudCaptions([view.cloud], colour).join(' ') || undefined, height: 520 },
      ),
      {
        type: 'table',
        title: 'Correlations',
        columns: [columnHeading('Column'), columnHeading('With'), CORRELATION],
        rows: correlations.map(({ columns, r }) => ({ cells: [...columns, orBecause(r, NO_SPREAD)] })),
      },
    ],
  };
};
