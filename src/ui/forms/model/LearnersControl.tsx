import { Button, Input, TextInput } from '@mantine/core';
import { CopyPlus, Plus, SlidersHorizontal, X } from 'lucide-react';
import { useContext, useId, useState } from 'react';
import { learnerFor, learnerOptions } from '../../../learners/registry';
import { IconButton } from '../../common/IconButton';
import { Picker } from '../../common/Picker';
import { variantFor, type Values } from '../field';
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

/** The learners to compare, each under a name. */
export function LearnersControl({ value = {}, path, onChange, labelled }: ControlProps<Record<string, Values>>) {
  const id = useId();
  const [open, setOpen] = useState<string>();
  const all: Named[] = Object.entries(value);
  const set = (changed: Named[], control = '') => onChange(Object.fromEntries(changed), control);
  const offered = kindsFor(useModel().target, useContext(LearnerChoices)).map((kind) => {
    const { title, description } = variantFor(learnerOptions, kind);
    return { value: kind, title, description, keywords: `${kind} ${learnerFor({ kind }).keywords ?? ''}` };
  });

  function line([name, learner]: Named, at: number) {
    const isOpen = open === name;
    function rename(renamed: string) {
      set(all.with(at, [renamed, learner]), `${path} name`);
      setOpen(renamed);
    }
    function copy() {
      const copyName = freeLearnerName(name.replace(/ \d+$/, ''), all);
      set(all.toSpliced(at + 1, 0, [copyName, learner]));
      setOpen(copyName);
    }
    return (
      <li key={at}>
        <div className="learner-line">
          <span className="wrapped" title={name}>
            {name}
          </span>
          {learner.tune !== undefined && !name.includes('tuned') && <span className="soft">tuned</span>}
          <IconButton
            label={`Options of ${name}`}
            icon={SlidersHorizontal}
            aria-expanded={isOpen}
            onClick={() => setOpen(isOpen ? undefined : name)}
          />
          <IconButton label={`Remove ${name}`} icon={X} onClick={() => set(all.toSpliced(at, 1))} />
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
        {all.map(line)}
        <li>
          <Picker
            label="Add a model"
            side="left"
            choices={offered}
            onPick={(kind) => set([...all, [freeLearnerName(learnerTitle(kind), all), newLearner(kind)]])}
          >
            {(show) => (
              <Button variant="subtle" size="compact-sm" leftSection={<Plus aria-hidden />} onClick={show}>
                Add a model
              </Button>
            )}
          </Picker>
        </li>
      </ul>
      {path === 'learners' && (
        <ProjectModels onEnter={([name, learner]) => set([...all, [freeLearnerName(name, all), learner]])} />
      )}
      {labelled.error && <Input.Error size="xs">{labelled.error}</Input.Error>}
    </div>
  );
}
