import {
  Checkbox,
  ColorSwatch,
  Divider,
  Group,
  Select,
  Table,
  Text,
  useComputedColorScheme,
} from '@mantine/core';
import type { ReactNode } from 'react';
import { seriesColour } from '../../../plot/colours.ts';
import { NumberField } from '../../components/fields/NumberField.tsx';
import { adjustFile, useView } from '../view/store.ts';
import classes from './drawer.module.css';
import type { LabelledFile } from '../fileLabels.ts';

export function Comparison({ files }: { files: LabelledFile[] }): ReactNode {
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
        data={files.map((file) => ({ value: file.id, label: file.label }))}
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
                  <span className={classes.fileName}>{file.label}</span>
                </Group>
              </Table.Td>
              <Table.Td>
                <NumberField
                  size="xs"
                  aria-label={`Time shift of ${file.label}`}
                  placeholder="0"
                  value={adjustments[file.id]?.shift}
                  onChange={(shift) => adjustFile(file.id, { shift: shift || undefined })}
                  onClear={() => adjustFile(file.id, { shift: undefined })}
                />
              </Table.Td>
              <Table.Td>
                <Checkbox
                  aria-label={`Flip the sign of ${file.label}`}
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
