import { Textarea, TextInput } from '@mantine/core';
import type { Wording } from '../../analyses/registry';

interface Props {
  wording: Wording;
  /** The title that stands while the user gives none. */
  automatic: string;
  /** `control` names the field that changed. */
  onChange: (change: Wording, control: string) => void;
}

/** The user's own title and remarks. */
export function WordingFields({ wording: { title = '', remarks = '' }, automatic, onChange }: Props) {
  const set =
    (key: keyof Wording) =>
    ({ target }: { target: { value: string } }) =>
      onChange({ [key]: target.value || undefined }, key);
  return (
    <>
      <TextInput label="Title" placeholder={automatic} value={title} onChange={set('title')} data-autofocus />
      <Textarea label="Remarks" rows={5} resize="vertical" value={remarks} onChange={set('remarks')} />
    </>
  );
}
