import { TextInput } from '@mantine/core';
import { useTyping } from '../forms/useTyping';

interface Props {
  label: string;
  automatic?: string;
  title?: string;
  autoFocus?: boolean;
  onChange: (title?: string) => void;
}

export function TitleField({ automatic, title = '', onChange, ...input }: Props) {
  const { text, type, handlers } = useTyping(title, (typed) => onChange(typed || undefined));
  return (
    <TextInput
      {...input}
      {...handlers}
      placeholder={automatic}
      value={text}
      onChange={({ target }) => type(target.value)}
    />
  );
}
