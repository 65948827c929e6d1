import { formatterFor, isUndefined, textOf } from '../../present/format';
import type { StatsBlock } from '../../present/presentation';
import { Explained } from '../common/Explained';
import { ActionButtons } from './FindingsView';
import { Frame } from './Frame';

export function StatsView({ block }: { block: StatsBlock }) {
  const list = (
    <dl className="stats">
      {block.stats.map(({ title, explain, format, value }, at) => (
        <div key={at}>
          <dt>
            <Explained by={explain}>{title}</Explained>
          </dt>
          <dd data-undefined={isUndefined(value) || undefined}>
            <Explained by={isUndefined(value) ? value.reason : undefined}>
              {textOf(value, formatterFor(format, [value])) || '–'}
            </Explained>
          </dd>
        </div>
      ))}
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
