import { counted, listed, quoted, rounded } from '../../../core/words';
import { alternativeTables } from '../../../present/model/tree/alternatives';
import { ruleOf, verdictText, type Branch } from '../../../present/model/tree/branches';
import type { TreeBlock } from '../../../present/presentation';
import { TableView } from '../TableView';

/** The chosen node's rule and outcome, with its competing splits and surrogates. */
export function Details({ branch, block: { classes, closed } }: { branch: Branch; block: TreeBlock }) {
  const { split, hiddenLeaves } = branch.nodes[0];
  const mix = classes?.flatMap((name, k) =>
    branch.counts[k] > 0 ? [`${rounded(branch.counts[k], 2)} of ${quoted(name)}`] : [],
  );
  return (
    <section className="tree-details" aria-label="The chosen node">
      <div aria-live="polite">
        <p className="tree-rule">{ruleOf(branch)}</p>
        <p className="soft">
          {classes ? 'Predicts' : 'Has'} {verdictText(branch, classes)}.{' '}
          {mix && mix.length > 1 && `It holds ${listed(mix, 8)}. `}
          {hiddenLeaves && `Its ${counted(hiddenLeaves, 'leaf', 'leaves')} are not drawn.`}
          {!hiddenLeaves && branch.children.length === 0 && branch.leaves > 1 && `It merges ${branch.leaves} leaves.`}
        </p>
      </div>
      {split && branch.children.length > 0 && (
        <div className="block-row">
          {alternativeTables(split, closed).map((table) => (
            <TableView key={table.title} block={table} />
          ))}
        </div>
      )}
    </section>
  );
}
