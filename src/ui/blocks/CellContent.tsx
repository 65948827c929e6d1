import { fractionOf, isUndefined } from '../../present/format';
import type { Action, Datum, TableRow } from '../../present/presentation';
import { Explained } from '../common/Explained';
import { selectRows, selectWhere } from '../state/selection';
import { useSubject } from './subject';

interface Props {
  datum: Datum;
  text: string;
  /** The longest fraction in the column, which shorter ones are padded to so that decimal points align. */
  fraction: string;
  isShare: boolean;
  selects: NonNullable<TableRow['selects']>[number];
  action?: Action;
}

export function CellContent({ datum, text, fraction, isShare, selects, action }: Props) {
  const { source, act } = useSubject();
  if (isUndefined(datum)) {
    return (
      <span className="undefined">
        <Explained by={datum.reason}>{text}</Explained>
      </span>
    );
  }
  const select = (adds: boolean) =>
    typeof selects === 'string' ? void selectWhere(source, selects, adds) : selectRows(selects!, { adds });
  const isNumber = typeof datum === 'number';
  return (
    <>
      {(selects || action) && text ? (
        <button
          type="button"
          className="selects plain-button"
          title={action?.label ?? 'Select these rows'}
          onClick={({ shiftKey }) => (action ? act(action) : select(shiftKey))}
        >
          {text}
        </button>
      ) : (
        text
      )}
      {isNumber && fraction && <span className="pad" data-pad={fraction.slice(fractionOf(text).length)} />}
      {isNumber && isShare && <span className="share-bar" style={{ backgroundSize: `${100 * datum}% 100%` }} />}
    </>
  );
}
