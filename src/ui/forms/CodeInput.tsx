import { Combobox, Textarea, useCombobox } from '@mantine/core';
import { useEffect, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { isProblem } from '../../core/problem';
import { parse, type Span } from '../../table/expression/syntax';
import { TypeIcon } from '../common/TypeIcon';
import './code.css';
import { completionsOf, nameAt } from './completion';
import { useScope, type ControlProps } from './scope';
import { useTyping } from './useTyping';

interface Props {
  labelled: ControlProps['labelled'];
  value: string;
  /** Hears of a finished text at a pause, and of any text on Enter or when the focus leaves. */
  onChange: (text: string) => void;
  /** What is wrong with `value`, and where. */
  fault?: (Span & { message: string }) | null;
}

function isWellFormed(text: string): boolean {
  try {
    return text.trim() === '' || Boolean(parse(text));
  } catch (error) {
    if (isProblem(error)) return false;
    throw error;
  }
}

/** An expression or a formula. It completes the form's columns and the functions, and marks a fault's place. */
export function CodeInput({ labelled, value, onChange, fault: given }: Props) {
  const { columns } = useScope();
  const input = useRef<HTMLTextAreaElement>(null);
  const [name, setName] = useState<ReturnType<typeof nameAt>>();
  const found = name ? completionsOf(name.typed, columns) : [];
  const isWhole = found.some(({ code }) => code === name?.typed);
  const isOpen = found.length > (isWhole ? 1 : 0);
  const store = useCombobox({ opened: isOpen, onOpenedChange: (opens) => opens || setName(undefined) });
  const { selectFirstOption, resetSelectedOption } = store;
  // After a whole name, Enter ends the typing.
  useEffect(() => {
    if (isWhole) resetSelectedOption();
    else selectFirstOption();
  }, [name, isWhole, selectFirstOption, resetSelectedOption]);

  const { text, type, handlers } = useTyping(value, (typed) => {
    if ((!isOpen || isWhole) && isWellFormed(typed)) onChange(typed);
  });
  function finish() {
    handlers.onBlur();
    setName(undefined);
    if (text !== value) onChange(text);
  }
  function complete(at: string) {
    const head = text.slice(0, name!.start) + found[Number(at)].code;
    flushSync(() => {
      type(head + text.slice(name!.end));
      setName(undefined);
    });
    input.current!.setSelectionRange(head.length, head.length);
  }
  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>) {
    const { key, ctrlKey, shiftKey, currentTarget } = event;
    const chosen = isOpen ? store.getSelectedOptionIndex() : -1;
    if (event.nativeEvent.isComposing) return;
    if (key === ' ' && ctrlKey) setName(nameAt(text, currentTarget.selectionStart));
    else if (isOpen && key === 'ArrowDown') store.selectNextOption();
    else if (isOpen && key === 'ArrowUp') store.selectPreviousOption();
    else if (chosen >= 0 && (key === 'Enter' || key === 'Tab') && !shiftKey) complete(String(chosen));
    else if (key === 'Enter' && !shiftKey) finish();
    else {
      if (/^(Escape|Arrow|Home|End)/.test(key)) setName(undefined);
      return;
    }
    event.preventDefault();
  }

  const fault = text === value ? given : undefined;
  const marked = (children: ReactNode) => (
    <div className="code-marked">
      {children}
      <div className="code-marks" data-whole={fault && true} aria-hidden>
        {text.slice(0, fault?.start)}
        {fault && <mark>{text.slice(fault.start, fault.end) || ' '}</mark>}
        {`${fault ? text.slice(fault.end) : ''} `}
      </div>
    </div>
  );
  return (
    <Combobox store={store} onOptionSubmit={complete} keepMounted={false} shadow="md" withinPortal={false}>
      <Combobox.DropdownTarget>
        <Textarea
          {...labelled}
          ref={input}
          className="code-input"
          error={labelled.error ?? fault?.message}
          inputContainer={marked}
          spellCheck={false}
          autoCapitalize="off"
          autoCorrect="off"
          aria-autocomplete="list"
          aria-controls={(isOpen && store.listId) || undefined}
          value={text}
          onChange={({ currentTarget: { value: typed, selectionStart: caret } }) => {
            const here = nameAt(typed, caret);
            type(typed);
            setName(here && here.start < caret ? here : undefined);
          }}
          onClick={() => setName(text === '' ? nameAt('', 0) : undefined)}
          onKeyDown={onKeyDown}
          onBlur={finish}
        />
      </Combobox.DropdownTarget>
      <Combobox.Dropdown>
        <Combobox.Options className="code-options" aria-label="Completions">
          {found.map(({ code, label, type: columnType, description }, at) => (
            <Combobox.Option key={code} value={String(at)} title={description ?? label}>
              {columnType && <TypeIcon type={columnType} />}
              <span className="clipped">{label}</span>
              {description && <span className="soft clipped">{description}</span>}
            </Combobox.Option>
          ))}
        </Combobox.Options>
      </Combobox.Dropdown>
    </Combobox>
  );
}
