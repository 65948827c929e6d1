import type { OptionsOf, ResultOf } from '../../analyses/analysis';
import type { kmeans } from '../../analyses/cluster/kmeans';
import { counted, percent } from '../../core/words';
import { stat } from '../explore/wording';
import type { Presenter } from '../presentation';
import { presentClustering } from './clustering';
import { EXPLAINED, sizesText, WITHIN } from './wording';

export const presentKmeans: Presenter<OptionsOf<typeof kmeans>, ResultOf<typeof kmeans>> = (result, options) =>
  presentClustering(result, options, {
    opening: `The ${counted(result.k, 'cluster')}, ${sizesText(result.sizes, 'row')}, explain${result.k === 1 ? 's' : ''} ${percent(result.explainedShare)} of the variance.`,
    stats: [stat(EXPLAINED, result.explainedShare), stat(WITHIN, result.totalWithinSS)],
    columns: [{ ...WITHIN, cells: result.withinSS }],
  });
