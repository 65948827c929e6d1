import type { TextRun } from '../../present/table-style';

export const Runs = ({ runs }: { runs: readonly TextRun[] }) =>
  runs.map(({ text, isItalic }, at) => (isItalic ? <i key={at}>{text}</i> : text));
