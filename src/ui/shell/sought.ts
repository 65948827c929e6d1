import { WATCH_CHOICES } from '../../analyses/watch/options';
import { kindOf } from '../../core/kinds';
import { LEARNERS, namesOfLearner } from '../../learners/registry';
import { indexOfMax } from '../../numeric/summary';
import { startsAWord, wordsOf } from '../common/search';

/** These find the analysis, and say nothing of the method. */
const GENERAL = 'watch an algorithm step by regression or classifier model';

/** The item that the most words of a search name, if any do. */
function namedIn<Item>(search: string, items: readonly Item[], namesOf: (item: Item) => string): Item | undefined {
  const typed = wordsOf(search).filter((word) => !startsAWord(GENERAL, word));
  const counts = items.map((item) => typed.filter((word) => startsAWord(namesOf(item), word)).length);
  return counts.some(Boolean) ? items[indexOfMax(counts)] : undefined;
}

/** The options that the search for an analysis has already chosen, as "boosting" does. */
export function soughtBy(kind: string, search: string) {
  if (kind === 'watch') {
    const choice = namedIn(search, WATCH_CHOICES, ({ title, keywords }) => `${title} ${keywords}`);
    return choice && { algorithm: choice.algorithm };
  }
  const learner = kind === 'model' ? namedIn(search, LEARNERS, namesOfLearner) : undefined;
  return learner && { learner: { kind: kindOf(learner) } };
}
