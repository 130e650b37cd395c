import {
  Checkbox,
  ColorSwatch,
  Divider,
  Group,
  Select,
  Table,
  Text,
  TextInput,
  useComputedColorScheme,
} from '@mantine/core';
import { useState, type ReactNode } from 'react';
import type { DataFile } from '../../../model/api/files.ts';
import { seriesColour } from '../../../plot/colours.ts';
import { adjustFile, useView } from '../view/store.ts';
import classes from './drawer.module.css';

/** Takes exponents, as in 2e-6, and flags a decimal comma instead of dropping it. */
function ShiftInput({ file, shift }: { file: DataFile; shift?: number }): ReactNode {
  const [text, setText] = useState(shift ? String(shift) : '');
  return (
    <TextInput
      size="xs"
      aria-label={`Time shift of ${file.original_name}`}
      placeholder="0"
      value={text}
      error={!Number.isFinite(Number(text)) && 'Such as -0.25'}
      onChange={({ currentTarget: { value } }) => {
        setText(value);
        if (Number.isFinite(Number(value)))
          adjustFile(file.id, { shift: Number(value) || undefined });
      }}
    />
  );
}

export function Comparison({ files }: { files: DataFile[] }): ReactNode {
  const adjustments = useView((state) => state.adjustments);
  const referenceId = useView((state) => state.referenceId);
  const scheme = useComputedColorScheme('light', { getInitialValueInEffect: false });
  return (
    <>
      <Divider />
      <Select
        label="Reference file"
        description="Cards show each other file minus this one, with the RMS of the difference."
        placeholder={files.length < 2 ? 'Select a second file to compare' : 'None'}
        disabled={files.length < 2}
        clearable
        clearButtonProps={{ 'aria-label': 'Stop comparing' }}
        data={files.map((file) => ({ value: file.id, label: file.original_name }))}
        value={referenceId ?? null}
        onChange={(value) => useView.setState({ referenceId: value ?? undefined })}
      />
      <Table layout="fixed" horizontalSpacing={4} withRowBorders={false}>
        <Table.Thead fz="xs">
          <Table.Tr>
            <Table.Th>File</Table.Th>
            <Table.Th w={110}>Time shift (s)</Table.Th>
            <Table.Th w={64}>Flip sign</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {files.map((file, position) => (
            <Table.Tr key={file.id}>
              <Table.Td>
                <Group gap="sm" wrap="nowrap">
                  <ColorSwatch
                    color={seriesColour(position, scheme)}
                    size={10}
                    withShadow={false}
                  />
                  <span className={classes.fileName}>{file.original_name}</span>
                </Group>
              </Table.Td>
              <Table.Td>
                <ShiftInput file={file} shift={adjustments[file.id]?.shift} />
              </Table.Td>
              <Table.Td>
                <Checkbox
                  aria-label={`Flip the sign of ${file.original_name}`}
                  checked={adjustments[file.id]?.flip ?? false}
                  onChange={(event) => adjustFile(file.id, { flip: event.currentTarget.checked })}
                />
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      <Text size="xs" c="dimmed">
        A flip acts on currents, voltages, fields, fluxes, q and custom graphs.
      </Text>
    </>
  );
}
