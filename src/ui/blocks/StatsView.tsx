import { isUndefined, statText } from '../../present/format';
import type { StatsBlock } from '../../present/presentation';
import { headingRuns } from '../../present/table-style';
import { Explained } from '../common/Explained';
import { ActionButtons } from './FindingsView';
import { Frame } from './Frame';
import { Runs } from './Runs';

export function StatsView({ block }: { block: StatsBlock }) {
  const list = (
    <dl className="stats">
      {block.stats.map((stat, at) => {
        const reason = isUndefined(stat.value) ? stat.value.reason : undefined;
        return (
          <div key={at}>
            <dt>
              <Explained by={stat.explain}>
                <Runs runs={headingRuns(stat, block.style)} />
              </Explained>
            </dt>
            <dd data-undefined={reason && true}>
              <Explained by={reason} label={`No value. ${reason}`}>
                {statText(stat, block.style)}
              </Explained>
            </dd>
          </div>
        );
      })}
    </dl>
  );
  const band = block.actions?.length ? (
    <div className="headline">
      {list}
      <ActionButtons actions={block.actions} />
    </div>
  ) : (
    list
  );
  return block.title ? <Frame title={block.title}>{band}</Frame> : band;
}
