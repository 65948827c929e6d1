import { titleOf } from '../../core/kinds';
import { listed, named } from '../../core/words';
import type { VoteSummary } from '../../learners/combined/vote';
import { learnerFor } from '../../learners/registry';
import { columnHeading } from '../explore/wording';
import type { FitPresenter } from './fit';

export const presentVote: FitPresenter<VoteSummary> = ({ members }) => ({
  summary: [`The prediction is a vote of ${listed(Object.keys(members).map(named), 5)}.`],
  blocks: [
    {
      type: 'table',
      title: 'Voters',
      columns: [
        columnHeading('Voter'),
        columnHeading('Learner'),
        columnHeading('Say', 'share', 'Its weight, as a share of all the weights.'),
      ],
      rows: Object.entries(members).map(([name, member]) => ({
        cells: [name, titleOf(learnerFor(member)), member.share],
      })),
    },
  ],
});
