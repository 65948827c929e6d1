import type { OptionsOf, ResultOf } from '../analyses/analysis';
import type { rows } from '../analyses/explore/rows';
import { counted, whole } from '../core/words';
import type { Presenter, TableColumn } from './presentation';

export const presentRows: Presenter<OptionsOf<typeof rows>, ResultOf<typeof rows>> = (result) => {
  const { columnNames, columns, view } = result;
  const heads = columnNames.map((title): TableColumn => ({
    title,
    format: columns[title].some((cell) => typeof cell === 'number') ? 'exact' : 'text',
  }));
  return {
    summary: [`The first ${whole(view.rowNumbers.length)} of ${counted(result.rows, 'row')}, after the steps.`],
    blocks: [
      {
        type: 'table',
        title: 'Rows',
        columns: [{ title: 'Row', format: 'count', explain: 'The row’s number in the file.' }, ...heads],
        rows: view.rowNumbers.map((number, row) => ({
          cells: [number, ...columnNames.map((name) => columns[name][row])],
          selects: [[number]],
        })),
      },
    ],
  };
};
