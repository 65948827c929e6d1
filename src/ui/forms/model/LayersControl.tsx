import { ActionIcon, TextInput } from '@mantine/core';
import { Minus, Plus } from 'lucide-react';
import { MOST_LAYERS, MOST_UNITS, USUAL_UNITS } from '../../../learners/network/options';
import type { ControlProps } from '../scope';
import { useTyping } from '../useTyping';

const sizesIn = (text: string) =>
  text
    .split(/[\s,;×x–-]+/)
    .filter(Boolean)
    .map(Number);

const RULE = `Give up to ${MOST_LAYERS} whole numbers from 1 to ${MOST_UNITS}, such as 64, 32.`;

/** A network's hidden layers, typed as a list of sizes, or added and removed a layer at a time. */
export function LayersControl({ field, value = [], onChange, labelled }: ControlProps<number[]>) {
  const allows = (sizes: number[]) => field.core.safeParse(sizes).success;
  const { text, type, handlers } = useTyping(value.join(', '), (typed) => {
    if (allows(sizesIn(typed))) onChange(sizesIn(typed));
  });
  const typed = sizesIn(text);
  const sizes = allows(typed) ? typed : value;
  const change = (next: number[]) => {
    type(next.join(', '));
    handlers.onBlur();
  };
  return (
    <TextInput
      {...labelled}
      {...handlers}
      value={text}
      error={allows(typed) ? labelled.error : RULE}
      onChange={(event) => type(event.currentTarget.value)}
      rightSectionWidth={56}
      rightSection={
        <>
          <ActionIcon
            size={24}
            aria-label="Remove the last layer"
            disabled={sizes.length === 0}
            onClick={() => change(sizes.slice(0, -1))}
          >
            <Minus aria-hidden />
          </ActionIcon>
          <ActionIcon
            size={24}
            aria-label="Add a layer"
            disabled={sizes.length === MOST_LAYERS}
            onClick={() => change([...sizes, sizes.at(-1) ?? USUAL_UNITS])}
          >
            <Plus aria-hidden />
          </ActionIcon>
        </>
      }
    />
  );
}
