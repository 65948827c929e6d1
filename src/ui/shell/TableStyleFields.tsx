import { Checkbox, NativeSelect } from '@mantine/core';
import { MOST_DECIMALS, tableStyleSchema, type TableStyle } from '../../recipe/table-style';
import { changeRecipe, useProject } from '../state/project';

const DECIMALS = [
  { value: '', label: 'To suit each column' },
  ...Array.from({ length: MOST_DECIMALS + 1 }, (_, count) => String(count)),
];

function change(part: TableStyle) {
  changeRecipe(({ tableStyle }) => {
    const changed = { ...tableStyle, ...part };
    return { tableStyle: changed.apa || changed.decimals !== undefined ? changed : undefined };
  });
}

export function TableStyleFields() {
  const { decimals, apa = false } = useProject().recipe.tableStyle ?? {};
  return (
    <>
      <NativeSelect
        label="Decimals"
        data={DECIMALS}
        value={String(decimals ?? '')}
        onChange={({ target }) => change({ decimals: target.value ? Number(target.value) : undefined })}
      />
      <Checkbox
        label="APA style"
        description={tableStyleSchema.shape.apa.description}
        checked={apa}
        onChange={({ target }) => change({ apa: target.checked || undefined })}
      />
    </>
  );
}
