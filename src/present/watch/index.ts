import type { ResultOf } from '../../analyses/analysis';
import type { watch } from '../../analyses/watch';
import { CLASSIFIERS, MAPS, type Algorithm, type WatchOptions } from '../../analyses/watch/options';
import type { Presenter } from '../presentation';
import { directApriori } from './apriori';
import { directBoosting, directNetwork, directTree } from './classifiers';
import { directDbscan } from './dbscan';
import { directMap } from './map';
import { directKmeans, directMixture } from './kmeans';
import { directHierarchical } from './hierarchical';
import { directDegrees, directDepths } from './overfitting';
import type { Show, WatchBlock } from './scene';
import { classDots, dotsOf, type Director, type View } from './shared';
import { directSvm } from './svm';
import { directTsne } from './tsne';

const DIRECTORS: { [Watched in Algorithm]: Director<Watched> } = {
  kmeans: directKmeans,
  mixture: directMixture,
  hierarchical: directHierarchical,
  dbscan: directDbscan,
  mds: directMap,
  tsne: directTsne,
  tree: directTree,
  adaboost: directBoosting,
  svm: directSvm,
  network: directNetwork,
  polynomial: directDegrees,
  depth: directDepths,
  apriori: directApriori,
};

export const showsClasses = (algorithm: Algorithm) => MAPS.includes(algorithm) || CLASSIFIERS.includes(algorithm);

function showOf(view: View, options: WatchOptions): Show {
  if (view.film) return DIRECTORS[options.algorithm](view.film as never, view, options);
  const dots = showsClasses(options.algorithm) ? classDots(view) : dotsOf(view);
  return { summary: [], scenes: [{ text: view.lack!, dots }], caption: '' };
}

export const presentWatch: Presenter<WatchOptions, ResultOf<typeof watch>> = ({ view }, options) => {
  const { algorithm, points } = options;
  const { x, y, ranges, names, dabs, classes, rowNumbers } = view;
  const { summary, ...show } = showOf(view, options);
  const legend =
    classes && showsClasses(algorithm)
      ? classes.levels.map((name, code) => ({ name, colour: classes.colours[code] }))
      : (show.diagram?.legend ?? []);
  const block: WatchBlock = {
    type: 'watch',
    ...show,
    algorithm,
    points,
    titles: [x.name, y.name],
    ranges,
    names,
    dabs,
    // The items of a map of rankings are columns, and have no number.
    rows: dabs || show.diagram || rowNumbers.includes(0) ? undefined : rowNumbers,
    legend,
    legendTitle: dabs ? undefined : classes?.name,
  };
  return { summary, blocks: [block] };
};
