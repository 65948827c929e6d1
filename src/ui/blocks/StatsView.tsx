import { formatterFor, isUndefined, textOf } from '../../present/format';
import type { StatsBlock } from '../../present/presentation';
import { Explained } from '../common/Explained';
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
  return block.title ? <Frame title={block.title}>{list}</Frame> : list;
}
