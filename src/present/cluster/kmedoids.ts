import type { OptionsOf, ResultOf } from '../../analyses/analysis';
import type { kmedoids } from '../../analyses/cluster/kmedoids';
import { counted, listed } from '../../core/words';
import { columnHeading, stat } from '../explore/wording';
import type { Presenter } from '../presentation';
import { presentClustering } from './clustering';
import { inSentence, MEAN_DISTANCE, sizesText } from './wording';

export const presentKmedoids: Presenter<OptionsOf<typeof kmedoids>, ResultOf<typeof kmedoids>> = (result, options) => {
  const { k, sizes, medoids, meanDistance } = result;
  const names = result.medoidLabels.map((label, c) => inSentence(label, medoids[c]));
  return presentClustering(result, options, {
    opening: `The ${counted(k, 'cluster')}, ${sizesText(sizes, result.view!.noun)}, form${k === 1 ? 's' : ''} around ${listed(names)}.`,
    stats: [stat(MEAN_DISTANCE, meanDistance)],
    columns: [
      {
        ...columnHeading('Medoid', 'text', 'The member that is nearest to all the others.'),
        cells: result.medoidLabels,
      },
    ],
  });
};
