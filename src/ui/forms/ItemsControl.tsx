import { TagsInput } from '@mantine/core';
import * as z from 'zod';
import { basketOptions } from '../../baskets/options';
import { useQuery } from '../engine/useQuery';
import { useScope, type ControlProps } from './scope';

const MOST_SHOWN = 100;
const basketsSchema = z.object(basketOptions);

/** Some items of the baskets that the sibling options describe. The commonest are offered first. */
export function ItemsControl({ value = [], onChange, siblings, labelled }: ControlProps<string[]>) {
  const { source } = useScope();
  const options = basketsSchema.safeParse(siblings).data;
  const { answer: items = [] } = useQuery('basketItems', options && { source, options });
  return (
    <TagsInput
      {...labelled}
      placeholder={value.length ? '' : labelled.placeholder}
      data={items}
      limit={MOST_SHOWN}
      splitChars={[]}
      acceptValueOnBlur={false}
      isDuplicate={(item, chosen) => chosen.includes(item)}
      value={value}
      onChange={(chosen) => onChange(chosen.length ? chosen : undefined)}
    />
  );
}
