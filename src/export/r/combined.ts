import { unsupported } from '../../core/kinds';
import { own } from '../../core/records';
import { usualMember } from '../../learners/combined/clusterwise';
import { learnerOptions, type LearnerOptions } from '../../learners/registry';
import { callWith, comment, setSeed, text, texts } from './code';
import type { LearnerCode, LearnerSetting } from './learner-code';
import type { Translations } from './translate';

/** The learners that are made of others. */
export const COMBINED_CODE = {
  auto: unsupported('Its candidates are Assay’s own. The nearest is the package SuperLearner.'),
  vote({ learners, by, weights }, { classes, member }) {
    const names = Object.keys(learners);
    return {
      fit: [
        'voters <- list()',
        names.map((name) => `voters[[${text(name)}]] <- ${member(learners[name])}`),
        `shares <- proportions(${callWith(
          'c',
          names.map((name) => String(own(weights, name) ?? 1)),
        )})`,
        'model <- lapply(voters, function(learn) learn(formula, train, new))',
        'votes <- lapply(model, function(fit) fit$predicted)',
        classes > 0 &&
          by === 'majority' &&
          'votes <- lapply(votes, function(p) replace(p, TRUE, col(p) == max.col(p, "first")))',
      ],
      predicted: 'Reduce(`+`, Map(`*`, shares, votes))',
      needsFilling: true,
    };
  },
  clusterwise: ({ learner, k, columns, starts, seed }, { classes, member }) => ({
    fit: [
      `learn <- ${member(learner ?? learnerOptions.parse(usualMember(classes > 0)))}`,
      `measured <- function(rows) ${columns?.length ? `rows[${texts(columns)}]` : 'Filter(is.numeric, inputs(formula, rows))'}`,
      'place <- scaler(measured(train))',
      comment('R starts from other random rows than Assay, so it may settle on other clusters.'),
      setSeed(seed),
      `model <- kmeans(place(measured(train)), ${k}, nstart = ${starts}, iter.max = 300)`,
      'joined <- nearest(place(measured(new)), model$centers, seq_along(model$size), minkowski_from(2))',
    ],
    predicted: 'by_cluster(learn, formula, train, new, model$cluster, joined)',
    show: 'model$centers',
  }),
} satisfies Partial<Translations<LearnerOptions, LearnerSetting, LearnerCode>>;
