import { titleOf } from '../../core/kinds';
import type { VoteSummary } from '../../learners/combined/vote';
import { learnerFor } from '../../learners/registry';
import { heading } from '../explore/wording';
import type { FitPresenter } from './fit';

export const presentVote: FitPresenter<VoteSummary> = ({ members }) => ({
  summary: [],
  blocks: [
    {
      type: 'table',
      title: 'Voters',
      columns: [
        heading('Voter'),
        heading('Learner'),
        heading('Say', 'share', 'Its weight, as a share of all the weights.'),
      ],
      rows: Object.entries(members).map(([name, member]) => ({
        cells: [name, titleOf(learnerFor(member)), member.share],
      })),
    },
  ],
});
