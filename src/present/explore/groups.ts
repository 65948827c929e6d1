import type { OptionsOf, ResultOf } from '../../analyses/analysis';
import type { groups } from '../../analyses/explore/groups';
import type { Presenter } from '../presentation';
import { presentCrossTable } from './groups-levels';
import { presentMeans } from './groups-numbers';

export const presentGroups: Presenter<OptionsOf<typeof groups>, ResultOf<typeof groups>> = (result, options) =>
  result.type === 'number' ? presentMeans(result, options) : presentCrossTable(result, options);
