import { Button, Input, TextInput } from '@mantine/core';
import { useId, useRef, useState, type ReactNode, type UIEvent } from 'react';
import { abridged, whole } from '../../core/words';
import type { ColumnType } from '../../table/column';
import { TypeIcon } from '../common/TypeIcon';
import { ChecklistMenu } from './ChecklistMenu';
import type { ControlProps } from './scope';
import { fitsPattern } from './wildcards';

/** A list this long gets a search. */
export const SEARCH_FROM = 13;
const MENU_FROM = 6;
/** Lines are drawn this many at a time, as the list is scrolled. Hundreds at once would hold the page up. */
const BATCH = 25;
/** What two lines hold. */
const LONGEST_DESCRIPTION = 64;

export interface Item {
  name: string;
  label?: string;
  type?: ColumnType;
  /** A column's own. It is shown under the name, and searched. */
  description?: string;
  /** Chosen only on purpose: All passes it by. */
  isApart?: boolean;
  /** Drawn at the end of its line. */
  extra?: ReactNode;
}

const wordsOf = ({ name, label = name, description }: Item) => (description ? `${label}: ${description}` : label);

interface Props {
  labelled: ControlProps['labelled'];
  items: readonly Item[];
  chosen: readonly string[];
  /** In the items' order. */
  onChange: (chosen: string[]) => void;
}

/** Any of a list that may be long. What is chosen but no longer offered stays listed, so that it can be unticked. */
export function Checklist({ labelled: { label, placeholder, error }, items, chosen, onChange }: Props) {
  const id = useId();
  const [search, setSearch] = useState('');
  const [shown, setShown] = useState(BATCH);
  const [isTall, setTall] = useState(false);
  const lastTicked = useRef<string>(undefined);
  const isChosen = new Set(chosen);
  const offered = new Set(items.map(({ name }) => name));
  const all: Item[] = [
    ...chosen.filter((name) => !offered.has(name)).map((name) => ({ name, label: `${name} (not available)` })),
    ...items,
  ];
  const found = all.filter(
    (item) => wordsOf(item).toLowerCase().includes(search.toLowerCase()) || fitsPattern(item.name, search),
  );
  /** Among the lines that the search leaves, ticks just those that pass. */
  function tickOnly(passes: (item: Item) => boolean) {
    const isListed = new Set(found);
    const isOn = (item: Item) => (isListed.has(item) ? !item.isApart && passes(item) : isChosen.has(item.name));
    onChange(all.filter(isOn).map(({ name }) => name));
  }
  function set(changed: readonly Item[], isOn: boolean) {
    const names = new Set(changed.map(({ name }) => name));
    onChange(all.map(({ name }) => name).filter((name) => (names.has(name) ? isOn : isChosen.has(name))));
  }
  /** With Shift, so too all the lines from the one that was ticked last. */
  function tick(at: number, isOn: boolean, isRun: boolean) {
    const from = isRun ? found.findIndex(({ name }) => name === lastTicked.current) : -1;
    lastTicked.current = found[at].name;
    set(from < 0 ? [found[at]] : found.slice(Math.min(from, at), Math.max(from, at) + 1), isOn);
  }
  function onScroll({ currentTarget: { scrollTop, scrollHeight, clientHeight } }: UIEvent) {
    if (shown < found.length && scrollHeight - scrollTop < 2 * clientHeight) setShown(shown + BATCH);
  }
  function toggleHeight() {
    setTall(!isTall);
    // A list that does not overflow could not be scrolled for more.
    setShown(Math.max(shown, 3 * BATCH));
  }
  const areAllOn = found.every(({ name, isApart }) => isApart || isChosen.has(name));
  return (
    <div role="group" aria-labelledby={id} className="checklist" data-tall={isTall || undefined}>
      <div className="checklist-head">
        <span id={id} className="field-label">
          {label}
        </span>
        <span className="soft clipped">
          {chosen.length === 0 && placeholder ? placeholder : `${whole(chosen.length)} of ${whole(all.length)}`}
        </span>
        <Button
          variant="subtle"
          size="compact-xs"
          onClick={() =>
            set(
              found.filter(({ isApart }) => areAllOn || !isApart),
              !areAllOn,
            )
          }
        >
          {areAllOn ? 'None' : 'All'}
        </Button>
        {all.length >= MENU_FROM && (
          <ChecklistMenu
            label={label}
            types={[...new Set(all.flatMap(({ type }) => type ?? []))]}
            onChooseType={(type) => tickOnly((item) => item.type === type)}
            onInvert={() => tickOnly(({ name }) => !isChosen.has(name))}
            height={all.length >= SEARCH_FROM ? { isTall, toggle: toggleHeight } : undefined}
          />
        )}
      </div>
      <div className="checklist-box">
        {all.length >= SEARCH_FROM && (
          <TextInput
            type="search"
            variant="unstyled"
            placeholder="Search, or a pattern such as q*_b"
            aria-label={`Search ${label}`}
            value={search}
            onChange={(event) => setSearch(event.currentTarget.value)}
          />
        )}
        <ul className="plain-list" onScroll={onScroll}>
          {found.slice(0, shown).map((item, at) => (
            <li key={item.name}>
              <label
                title={wordsOf(item)}
                onClick={(event) => {
                  // Browsers differ on whether a label passes a click with Shift on to its box.
                  if (!event.shiftKey || event.target instanceof HTMLInputElement) return;
                  event.preventDefault();
                  tick(at, !isChosen.has(item.name), true);
                }}
                onMouseDown={(event) => event.shiftKey && event.preventDefault()}
              >
                <input
                  type="checkbox"
                  checked={isChosen.has(item.name)}
                  onChange={({ currentTarget, nativeEvent }) =>
                    tick(at, currentTarget.checked, nativeEvent instanceof MouseEvent && nativeEvent.shiftKey)
                  }
                />
                {item.type && <TypeIcon type={item.type} />}
                <span className="checklist-words">
                  <span className="wrapped">{item.label ?? item.name}</span>
                  {item.description && (
                    <span className="wrapped soft">{abridged(item.description, LONGEST_DESCRIPTION)}</span>
                  )}
                </span>
              </label>
              {item.extra}
            </li>
          ))}
          {found.length > shown && (
            <li className="soft">Scroll or search for the other {whole(found.length - shown)}.</li>
          )}
          {found.length === 0 && (
            <li className="soft">{all.length ? 'Nothing matches.' : 'There is nothing of this kind.'}</li>
          )}
        </ul>
      </div>
      {error && <Input.Error size="xs">{error}</Input.Error>}
    </div>
  );
}
