import { Button, Input, TextInput } from '@mantine/core';
import { CopyPlus, SlidersHorizontal } from 'lucide-react';
import { useContext, useId, useState } from 'react';
import { IconButton } from '../../common/IconButton';
import type { Values } from '../field';
import type { ControlProps } from '../scope';
import { useTyping } from '../useTyping';
import { LearnerChoices, LearnerFields } from './LearnerControl';
import { freeLearnerName, kindsFor, learnerTitle, newLearner, type Named } from './learners';
import { useModel } from './ModelScope';
import { ProjectModels } from './ProjectModels';

function NameInput({ name, taken, onChange }: { name: string; taken: string[]; onChange: (name: string) => void }) {
  const faultOf = (typed: string) =>
    typed === '' ? 'Give it a name.' : typed !== name && taken.includes(typed) && 'Another model has this name.';
  const { text, type, handlers } = useTyping(name, (typed) => faultOf(typed.trim()) || onChange(typed));
  return (
    <TextInput
      label="Name"
      {...handlers}
      error={faultOf(text.trim())}
      value={text}
      onChange={(event) => type(event.currentTarget.value)}
    />
  );
}

/** The learners to compare, each under a name. A kind stays in its place in the list, with its copies under it. */
export function LearnersControl({ value = {}, path, onChange, labelled }: ControlProps<Record<string, Values>>) {
  const id = useId();
  const [open, setOpen] = useState<string>();
  const all: Named[] = Object.entries(value);
  const set = (changed: Named[], control = '') => onChange(Object.fromEntries(changed), control);
  const kinds = new Set([
    ...kindsFor(useModel().target, useContext(LearnerChoices)),
    ...all.map(([, { kind }]) => String(kind)),
  ]);

  function line(kind: string, entry: Named | undefined, place: number) {
    const [name, learner] = entry ?? [learnerTitle(kind)];
    const at = entry ? all.indexOf(entry) : -1;
    const isOpen = learner !== undefined && open === name;
    function rename(renamed: string) {
      set(all.with(at, [renamed, learner!]), `${path} name`);
      setOpen(renamed);
    }
    function copy() {
      const copyName = freeLearnerName(name.replace(/ \d+$/, ''), all);
      set(all.toSpliced(at + 1, 0, [copyName, learner!]));
      setOpen(copyName);
    }
    const toggle = () => set(entry ? all.toSpliced(at, 1) : [...all, [freeLearnerName(name, all), newLearner(kind)]]);
    return (
      <li key={`${kind} ${place}`}>
        <div className="learner-line">
          <label title={name}>
            <input type="checkbox" checked={entry !== undefined} onChange={toggle} />
            <span className="wrapped">{name}</span>
          </label>
          {learner?.tune !== undefined && !name.includes('tuned') && <span className="soft">tuned</span>}
          {learner && (
            <IconButton
              label={`Options of ${name}`}
              icon={SlidersHorizontal}
              aria-expanded={isOpen}
              onClick={() => setOpen(isOpen ? undefined : name)}
            />
          )}
        </div>
        {isOpen && (
          <div role="group" aria-label={name} className="learner-options fields">
            <NameInput name={name} taken={Object.keys(value)} onChange={rename} />
            {typeof learner.formula === 'string' && (
              <p className="builder-note">It has its own formula: {learner.formula}</p>
            )}
            <LearnerFields
              path={`${path}.${name}`}
              value={learner}
              onChange={(changed, control) => set(all.with(at, [name, changed!]), control)}
            />
            <Button variant="default" leftSection={<CopyPlus aria-hidden />} onClick={copy}>
              Add a copy
            </Button>
          </div>
        )}
      </li>
    );
  }
  return (
    <div role="group" aria-labelledby={id}>
      <div id={id} className="field-label">
        {labelled.label}
      </div>
      <ul className="learners plain-list">
        {[...kinds].flatMap((kind) => {
          const entries = all.filter(([, learner]) => learner.kind === kind);
          return entries.length ? entries.map((entry, place) => line(kind, entry, place)) : line(kind, undefined, 0);
        })}
      </ul>
      {path === 'learners' && (
        <ProjectModels onEnter={([name, learner]) => set([...all, [freeLearnerName(name, all), learner]])} />
      )}
      {labelled.error && <Input.Error size="xs">{labelled.error}</Input.Error>}
    </div>
  );
}
