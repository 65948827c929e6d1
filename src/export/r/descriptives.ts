import type { OptionsOf } from '../../analyses/analysis';
import type { descriptives } from '../../analyses/explore/descriptives';
import { call, column, logical, text, texts, type Code } from './code';

export function descriptivesCode({ columns, by, numbers, tests }: OptionsOf<typeof descriptives>): Code {
  const described = `data[${texts([...new Set(columns)].filter((name) => name !== by))}]`;
  const settings = by === undefined ? [] : [`group = factor(${column(by)})`, `tests = ${logical(tests)}`];
  return [`result <- ${call('lapply', described, 'describe_by', `numbers = ${text(numbers)}`, ...settings)}`, 'result'];
}
